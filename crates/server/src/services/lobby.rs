//! What a visitor sees first: open and live matches, the queue, and who is online.
//!
//! While anyone is watching, each node reads all that once a second and sends on what has changed. So the cost does not
//! grow with the rate of change, and no change on another node can be missed.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::task::yield_now;
use tokio::time::sleep;

use super::matches::{MatchLists, MatchSearch};
use super::queue::Queue;
use crate::domain::{Caller, Result, Status};
use crate::rooms::{Sink, WatcherId};
use crate::wire::{LobbyView, MatchItem, OnlinePlayers, OpenMatches, PlayerRef, ServerFrame, SharedFrame};

const OPEN_MATCHES: usize = 30;
const LIVE_MATCHES: u32 = 16;
const ONLINE_PLAYERS: usize = 50;
const READ_EVERY: Duration = Duration::from_secs(1);
/// Each watcher adds this much to the interval, which bounds the frames sent in a second.
const INTERVAL_PER_WATCHER: Duration = Duration::from_millis(2);
const WATCHERS_PER_YIELD: usize = 128;

pub struct Lobby {
    lists: Arc<MatchLists>,
    queue: Arc<dyn Queue>,
    watchers: Mutex<Watchers>,
    has_first_watcher: Notify,
}

#[derive(Default)]
struct Watchers {
    sinks: HashMap<WatcherId, Arc<dyn Sink>>,
    /// The whole lobby as it was last read, if anyone has been watching since.
    latest: Option<SharedFrame>,
}

/// Stops the frames when dropped.
pub struct LobbySubscription {
    lobby: Arc<Lobby>,
    id: WatcherId,
}

impl Lobby {
    pub fn new(lists: Arc<MatchLists>, queue: Arc<dyn Queue>) -> Self {
        Self { lists, queue, watchers: Mutex::default(), has_first_watcher: Notify::new() }
    }

    pub fn watch(self: &Arc<Self>, sink: Arc<dyn Sink>) -> LobbySubscription {
        let (id, mut watchers) = (rand::random(), self.watchers.lock());
        match &watchers.latest {
            Some(latest) => sink.send(latest),
            None => self.has_first_watcher.notify_one(),
        }
        watchers.sinks.insert(id, sink);
        LobbySubscription { lobby: self.clone(), id }
    }

    pub async fn run(self: Arc<Self>) {
        loop {
            self.has_first_watcher.notified().await;
            let mut shown = LobbyView::default();
            while let Some(count) = self.count_watchers() {
                // While the database is down, the last view stands.
                if let Ok(view) = self.read().await {
                    self.publish(view.changes_since(&shown), &view).await;
                    shown = view;
                }
                sleep(READ_EVERY + INTERVAL_PER_WATCHER * count).await;
            }
        }
    }

    /// With nobody left, it forgets the view, which would go stale.
    fn count_watchers(&self) -> Option<u32> {
        let mut watchers = self.watchers.lock();
        if watchers.sinks.is_empty() {
            watchers.latest = None;
        }
        Some(watchers.sinks.len() as u32).filter(|&count| count > 0)
    }

    async fn publish(&self, changes: Option<LobbyView>, whole: &LobbyView) {
        let frame_of = |view| SharedFrame::from(ServerFrame::Lobby(Box::new(view)));
        let Some(changes) = changes.map(frame_of) else { return };
        let ids: Vec<_> = {
            let mut watchers = self.watchers.lock();
            watchers.latest = Some(frame_of(whole.clone()));
            watchers.sinks.keys().copied().collect()
        };
        for some in ids.chunks(WATCHERS_PER_YIELD) {
            {
                let watchers = self.watchers.lock();
                some.iter().filter_map(|id| watchers.sinks.get(id)).for_each(|sink| sink.send(&changes));
            }
            yield_now().await;
        }
    }

    async fn read(&self) -> Result<LobbyView> {
        Ok(LobbyView {
            open: Some(self.open_matches().await?),
            live: Some(self.matches(Status::InProgress, LIVE_MATCHES).await?),
            // The queue's node may be changing.
            queues: Some(self.queue.summary().await.unwrap_or_default()),
            online: Some(self.online_players().await?),
        })
    }

    async fn matches(&self, status: Status, limit: u32) -> Result<Vec<MatchItem>> {
        let search = MatchSearch { status: Some(status), game: None, player: None, tag: None, before: None };
        self.lists.search(&Caller::Anonymous, search, limit).await
    }

    async fn open_matches(&self) -> Result<OpenMatches> {
        let mut items = self.matches(Status::Waiting, OPEN_MATCHES as u32 + 1).await?;
        let has_more = items.len() > OPEN_MATCHES;
        items.truncate(OPEN_MATCHES);
        let seats = items.iter().flat_map(|item| &item.seats);
        let mut online: Vec<_> = seats.filter_map(|seat| Some(seat.player.as_ref()?.id)).collect();
        let found = self.lists.presence.online(&online).await;
        online.retain(|player| found.contains(player));
        Ok(OpenMatches {
            next_cursor: items.last().filter(|_| has_more).map(|last| last.id.to_string()),
            items,
            online,
        })
    }

    async fn online_players(&self) -> Result<OnlinePlayers> {
        let mut ids = self.lists.presence.some_online(ONLINE_PLAYERS + 1).await;
        let has_more = ids.len() > ONLINE_PLAYERS;
        ids.truncate(ONLINE_PLAYERS);
        let roster = self.lists.store.roster(ids.clone()).await?;
        let mut players: Vec<_> = ids.into_iter().filter_map(|id| roster.get(id)).map(PlayerRef::from).collect();
        players.sort_by_cached_key(|player| player.name.to_lowercase());
        Ok(OnlinePlayers { players, has_more })
    }
}

impl Drop for LobbySubscription {
    fn drop(&mut self) {
        self.lobby.watchers.lock().sinks.remove(&self.id);
    }
}
