//! The way that the rest of the server talks to rooms, wherever they are.

use std::sync::Arc;
use std::time::Duration;

use boardhall_core::Seat;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::reply::Reply;
use super::request::{Envelope, LeaveCause, NewMatch, RoomRequest, RoomRouter, WatcherId};
use super::sink::Sink;
use crate::domain::{Command, Entrant, MatchId, MatchSetup, Now, Result, Viewer};
use crate::support::{ClientAddress, TimeSource};
use crate::wire::MatchView;

#[derive(Clone)]
pub struct Rooms(Arc<Shared>);

struct Shared {
    router: Arc<dyn RoomRouter>,
    time: Arc<TimeSource>,
    stopping: CancellationToken,
}

impl Rooms {
    pub fn new(router: Arc<dyn RoomRouter>, time: Arc<TimeSource>, stopping: CancellationToken) -> Self {
        Self(Arc::new(Shared { router, time, stopping }))
    }

    /// Hands a request over without waiting for its reply.
    pub fn send(&self, id: MatchId, request: RoomRequest) {
        self.send_delayed(id, request, 0);
    }

    /// As [`Self::send`], for a request that reached another node `waited_ms` of play time ago.
    pub fn send_delayed(&self, id: MatchId, request: RoomRequest, waited_ms: i64) {
        let now = self.0.time.now();
        self.0.router.send(id, Envelope::new(request, Now { play: now.play + -waited_ms, ..now }));
    }

    /// Sends the request that `request` builds around a reply, and waits for that reply.
    pub async fn call<T: Send + 'static>(
        &self,
        id: MatchId,
        request: impl FnOnce(Reply<T>) -> RoomRequest,
    ) -> Result<T> {
        let (reply, replied) = Reply::channel();
        self.send(id, request(reply));
        replied.await
    }

    /// Stores a new match. After a failure, a second try with the same `id` and `is_retry` makes it at most once.
    pub async fn create(
        &self,
        id: MatchId,
        setup: &MatchSetup,
        entrants: &[(Seat, Entrant)],
        origin: Option<ClientAddress>,
        is_retry: bool,
    ) -> Result<Arc<MatchView>> {
        let state = setup.build(id, entrants, self.0.time.now());
        let roster = entrants.iter().map(|(_, entrant)| &entrant.profile).chain(&setup.invitee).cloned().collect();
        let new = Box::new(NewMatch { state, roster, origin, is_retry, key: setup.key });
        self.call(id, |reply| RoomRequest::Create { new, reply }).await
    }

    pub async fn view(&self, id: MatchId, viewer: Viewer) -> Result<Arc<MatchView>> {
        self.call(id, |reply| RoomRequest::View { viewer, reply }).await
    }

    pub async fn command(&self, id: MatchId, command: Command) -> Result<Arc<MatchView>> {
        self.call(id, |reply| RoomRequest::Command { command, reply }).await
    }

    pub async fn load(&self, id: MatchId) -> Result<()> {
        self.call(id, |reply| RoomRequest::Load { reply }).await
    }

    /// The match, as soon as its `seq` is past `after`, or as it is when `wait` runs out.
    pub async fn poll(&self, id: MatchId, viewer: Viewer, after: u32, wait: Duration) -> Result<Arc<MatchView>> {
        let subscription = self.subscribe(id);
        let changed = self.call(id, |reply| RoomRequest::Poll { id: subscription.watcher, viewer, after, reply });
        let view = match self.0.stopping.run_until_cancelled(timeout(wait, changed)).await {
            Some(Ok(view)) => view,
            _ => self.view(id, viewer).await,
        };
        subscription.leave(LeaveCause::Client, Reply::Nobody);
        view
    }

    /// A place in a room's audience, to be taken up with a watch or a poll.
    pub fn subscribe(&self, id: MatchId) -> Subscription {
        Subscription { rooms: self.clone(), id, watcher: rand::random(), has_left: false }
    }
}

/// Leaves the room's audience when dropped.
pub struct Subscription {
    rooms: Rooms,
    pub id: MatchId,
    pub watcher: WatcherId,
    has_left: bool,
}

impl Subscription {
    /// Sends a snapshot to `sink`, and from then on every event. Calling it again starts afresh.
    pub async fn watch(&self, viewer: Viewer, sink: Arc<dyn Sink>) -> Result<()> {
        self.rooms.call(self.id, |reply| RoomRequest::Watch { id: self.watcher, viewer, sink, reply }).await
    }

    /// Unlike dropping, this takes effect before any request that is sent after it.
    pub fn leave(mut self, cause: LeaveCause, reply: Reply<()>) {
        self.has_left = true;
        self.rooms.send(self.id, RoomRequest::Leave { id: self.watcher, cause, reply });
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        if !self.has_left {
            let (shared, leave) = (
                &self.rooms.0,
                RoomRequest::Leave { id: self.watcher, cause: LeaveCause::Client, reply: Reply::Nobody },
            );
            shared.router.send_later(self.id, Envelope::new(leave, shared.time.now()));
        }
    }
}
