//! Sends a tournament's changes to the sockets that watch it. Each node makes one frame for all of its own.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use super::reader::TournamentReader;
use super::snapshot::Snapshot;
use crate::domain::Result;
use crate::rooms::{Sink, WatcherId};
use crate::wire::{ServerFrame, SharedFrame};

const LINES: usize = 10;
/// Changes gather for this long.
const GAP: Duration = Duration::from_millis(250);
/// A frame goes to a crowd this slowly, so that no move waits behind a burst of them.
const TIME_PER_WATCHER: Duration = Duration::from_millis(1);
const WATCHERS_AT_A_TIME: usize = 8;

pub struct TournamentWatchers {
    reader: Arc<TournamentReader>,
    audiences: Mutex<HashMap<Uuid, Audience>>,
}

struct Audience {
    /// Each with the `seq` of its first frame.
    sinks: HashMap<WatcherId, (Arc<dyn Sink>, u32)>,
    /// The highest `seq` that has been sent to them all.
    published: u32,
    _publishing: AbortOnDropHandle<Option<()>>,
}

/// Stops the frames when dropped.
pub struct TournamentSubscription {
    watchers: Arc<TournamentWatchers>,
    pub id: Uuid,
    watcher: WatcherId,
}

impl TournamentWatchers {
    pub fn new(reader: Arc<TournamentReader>) -> Self {
        Self { reader, audiences: Mutex::default() }
    }

    pub async fn watch(self: &Arc<Self>, id: Uuid, sink: Arc<dyn Sink>) -> Result<TournamentSubscription> {
        loop {
            let snapshot = self.reader.cache.current(id).await?;
            let (frame, seq, watcher) = (self.frame(&snapshot).await?, snapshot.state.head.seq, rand::random());
            let mut audiences = self.audiences.lock();
            let audience = audiences.entry(id).or_insert_with(|| {
                let publishing = self.reader.stopping.clone().run_until_cancelled_owned(self.clone().publish(id, seq));
                Audience {
                    sinks: HashMap::new(),
                    published: seq,
                    _publishing: AbortOnDropHandle::new(tokio::spawn(publishing)),
                }
            });
            // Otherwise a later frame has gone out meanwhile, which this watcher would never get.
            if audience.published <= seq {
                sink.send(&frame);
                audience.sinks.insert(watcher, (sink, seq));
                return Ok(TournamentSubscription { watchers: self.clone(), id, watcher });
            }
        }
    }

    async fn publish(self: Arc<Self>, id: Uuid, mut seq: u32) {
        loop {
            // While the database is down, the last frame stands.
            if let Ok(snapshot) = self.reader.cache.changed(id, seq).await
                && let Ok(frame) = self.frame(&snapshot).await
            {
                seq = snapshot.state.head.seq;
                self.send(id, seq, &frame).await;
            }
            sleep(GAP).await;
        }
    }

    async fn send(&self, id: Uuid, seq: u32, frame: &SharedFrame) {
        let watchers: Vec<_> = self.audiences.lock().get_mut(&id).map_or_else(Vec::new, |audience| {
            audience.published = seq;
            audience.sinks.keys().copied().collect()
        });
        for some in watchers.chunks(WATCHERS_AT_A_TIME) {
            if let Some(audience) = self.audiences.lock().get(&id) {
                let behind =
                    some.iter().filter_map(|watcher| audience.sinks.get(watcher)).filter(|(_, first)| *first < seq);
                behind.for_each(|(sink, _)| sink.send(frame));
            }
            sleep(TIME_PER_WATCHER * some.len() as u32).await;
        }
    }

    async fn frame(&self, snapshot: &Snapshot) -> Result<SharedFrame> {
        let tournament = Box::new(self.reader.view(snapshot).await?);
        let standings = self.reader.lines(snapshot, snapshot.standings.iter().take(LINES).collect()).await?;
        Ok(ServerFrame::Tournament { tournament_id: tournament.id, seq: tournament.seq, tournament, standings }.into())
    }
}

impl Drop for TournamentSubscription {
    fn drop(&mut self) {
        let mut audiences = self.watchers.audiences.lock();
        if audiences
            .get_mut(&self.id)
            .is_some_and(|audience| audience.sinks.remove(&self.watcher).is_some() && audience.sinks.is_empty())
        {
            audiences.remove(&self.id);
        }
    }
}
