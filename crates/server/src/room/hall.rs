//! The registry of rooms, and the only door to them. A room opens when a message needs it.
//!
//! In a cluster a second hall stands in front, and behind each of its doors is a task that passes
//! messages on to the room, wherever that is.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use boardhall_core::Seat;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};
use tokio_util::task::TaskTracker;

use super::live::LiveMatch;
use super::message::{Body, Message, Request, Responder, Viewer};
use super::presence::Seats;
use super::state::{Entrant, Setup};
use super::task::Room;
use super::{Services, Subscription};
use crate::error::{Code, Error, Result};
use crate::peers::Question;
use crate::record::{MatchId, Persona};
use crate::time::PlayTime;

/// Senders wait while a room has this many messages unread.
const MAILBOX: usize = 1_024;

pub(super) type Mailbox = mpsc::Sender<Box<Message>>;
pub type Inbox = mpsc::Receiver<Box<Message>>;
type StandIn = Box<dyn Fn(MatchId, Arc<Hall>, Inbox) -> BoxFuture<'static, ()> + Send + Sync>;

pub struct Hall {
    pub(super) services: Arc<Services>,
    /// For a front hall: the hall of this node's own rooms, and what stands in for a room.
    front_of: Option<(Arc<Hall>, StandIn)>,
    /// `None` once the hall has closed.
    rooms: Mutex<Option<HashMap<MatchId, Door>>>,
    tasks: TaskTracker,
    last_watcher: AtomicU64,
}

struct Door {
    mailbox: Mailbox,
    connected: Seats,
}

impl Hall {
    pub fn new(services: Services) -> Arc<Self> {
        Self::with(Arc::new(services), None)
    }

    pub fn with_front(self: Arc<Self>, stand_in: StandIn) -> Arc<Self> {
        Self::with(self.services.clone(), Some((self, stand_in)))
    }

    pub fn play_time(&self) -> PlayTime {
        self.services.timeline.play()
    }

    /// The hall of the rooms that are in this process.
    pub fn here(self: &Arc<Self>) -> &Arc<Self> {
        self.front_of.as_ref().map_or(self, |(hall, _)| hall)
    }

    fn with(services: Arc<Services>, front_of: Option<(Arc<Self>, StandIn)>) -> Arc<Self> {
        let rooms = Mutex::new(Some(HashMap::new()));
        Arc::new(Self { services, front_of, rooms, tasks: TaskTracker::new(), last_watcher: AtomicU64::new(0) })
    }

    /// Stores a new match, and answers it as JSON. After a failure, a second
    /// try with the same `id` and `again` set makes the match at most once.
    pub async fn create(
        self: &Arc<Self>,
        id: MatchId,
        setup: &Setup,
        entrants: &[(Seat, Entrant)],
        again: bool,
    ) -> Result<String> {
        let state = Box::new(setup.build(id, entrants, self.services.timeline.now()));
        let roster = entrants.iter().map(|(_, entrant)| &entrant.persona).chain(&setup.invitee).cloned().collect();
        self.call(&self.mailbox(id)?, Body::Create { state, roster, again }).await
    }

    pub async fn ask(self: &Arc<Self>, id: MatchId, request: Request) -> Result<String> {
        self.call(&self.mailbox(id)?, Body::Request(request)).await
    }

    /// Hands a request over without waiting for its answer.
    pub async fn send(self: &Arc<Self>, id: MatchId, request: Request, responder: Responder) {
        match self.mailbox(id) {
            Ok(mailbox) => self.post(&mailbox, Body::Request(request), responder).await,
            Err(error) => responder.fail(error),
        }
    }

    /// As [`Self::send`], for a caller that must not wait even for a full mailbox. The message counts
    /// as having arrived `waited_ms` of play time ago.
    pub fn deliver(self: &Arc<Self>, id: MatchId, body: Body, responder: Responder, waited_ms: i64) {
        let Ok(mailbox) = self.mailbox(id) else { return responder.fail(Error::misdirected()) };
        let mut message = self.message(body, responder);
        message.arrived.play = message.arrived.play + -waited_ms;
        if let Err(unsent) = mailbox.try_send(message) {
            unsent.into_inner().responder.fail(Code::Unavailable.because("this match is too busy just now"));
        }
    }

    /// The Match, as soon as its `seq` is past `after`, or as it is when `wait` runs out.
    pub async fn poll(self: &Arc<Self>, id: MatchId, viewer: Viewer, after: u32, wait: Duration) -> Result<String> {
        let subscription = self.subscribe(id)?;
        let changed = self.call(&subscription.mailbox, Body::Poll { id: subscription.watcher, viewer, after });
        tokio::select! {
            view = changed => return view,
            () = tokio::time::sleep(wait) => {}
            () = self.services.stopping.cancelled() => {}
        }
        self.call(&subscription.mailbox, Body::Request(Request::View(viewer))).await
    }

    /// A place among a room's watchers, to be taken up with [`Subscription::watch`].
    pub fn subscribe(self: &Arc<Self>, id: MatchId) -> Result<Subscription> {
        let watcher = self.last_watcher.fetch_add(1, Ordering::Relaxed);
        Ok(Subscription::new(self.clone(), self.mailbox(id)?, watcher))
    }

    pub fn rooms_in_memory(self: &Arc<Self>) -> usize {
        self.here().rooms.lock().as_ref().map_or(0, HashMap::len)
    }

    /// Which seats have someone there. A match that is not in memory has nobody.
    pub async fn connected(self: &Arc<Self>, ids: Vec<MatchId>) -> impl Fn(MatchId, Seat) -> bool + use<> {
        let mut found: HashMap<_, _> = self.connected_here(&ids).into_iter().collect();
        found.extend(self.services.peers.gather::<(MatchId, Seats)>(|| Question::Connected(ids)).await);
        move |id, seat| found.get(&id).is_some_and(|seats| seats.has(seat))
    }

    pub fn connected_here(self: &Arc<Self>, ids: &[MatchId]) -> Vec<(MatchId, Seats)> {
        let rooms = self.here().rooms.lock();
        let seats = ids.iter().filter_map(|&id| Some((id, rooms.as_ref()?.get(&id)?.connected)));
        seats.filter(|&(_, seats)| seats != Seats::default()).collect()
    }

    /// Asks these rooms to save their journalled moves. A busy one is asked again later.
    pub fn fold(self: &Arc<Self>, ids: &[MatchId]) {
        let rooms = self.here().rooms.lock();
        for door in ids.iter().filter_map(|id| rooms.as_ref()?.get(id)) {
            let _ = door.mailbox.try_send(self.message(Body::Fold, Responder::Nobody));
        }
    }

    /// Tells every room that play time is running again.
    pub async fn resume(self: &Arc<Self>) {
        self.tell_every_room(|| Body::Recovered).await;
        self.sweep().await;
    }

    /// Shows a player's new name in every room from its next message on.
    pub async fn rename(self: &Arc<Self>, persona: &Persona) {
        self.tell_every_room(|| Body::Rename(persona.clone())).await;
    }

    async fn tell_every_room(self: &Arc<Self>, body: impl Fn() -> Body) {
        let mailboxes: Vec<_> =
            self.here().rooms.lock().iter().flat_map(HashMap::values).map(|door| door.mailbox.clone()).collect();
        for mailbox in mailboxes {
            self.post(&mailbox, body(), Responder::Nobody).await;
        }
    }

    /// Lets every room finish its messages and fold. Later ones are refused.
    pub async fn close(self: &Arc<Self>) {
        self.close_doors().await;
        self.here().close_doors().await;
    }

    /// The matches that have a door here.
    pub fn open_doors(&self) -> Vec<MatchId> {
        self.rooms.lock().iter().flat_map(HashMap::keys).copied().collect()
    }

    /// Has a room let go of its match. Answers whether it had one.
    pub async fn vacate(&self, id: MatchId) -> bool {
        let mailbox = self.rooms.lock().as_ref().and_then(|rooms| Some(rooms.get(&id)?.mailbox.clone()));
        let Some(mailbox) = mailbox else { return false };
        self.call(&mailbox, Body::Vacate).await.is_ok()
    }

    async fn close_doors(&self) {
        let rooms = self.rooms.lock().take().unwrap_or_default();
        for door in rooms.into_values() {
            self.post(&door.mailbox, Body::Close, Responder::Nobody).await;
        }
        self.tasks.close();
        self.tasks.wait().await;
    }

    pub async fn wake(self: &Arc<Self>, id: MatchId) -> Result<()> {
        self.call(&self.mailbox(id)?, Body::Wake).await.map(drop)
    }

    /// Opens a room for a match that has just been stored, without reading it back. A room that is open already knows better.
    pub(super) fn adopt(self: &Arc<Self>, live: Box<LiveMatch>) {
        if let Ok(mailbox) = self.open(live.id(), Some(live)) {
            let _ = mailbox.try_send(self.message(Body::Wake, Responder::Nobody));
        }
    }

    /// Nothing is waiting in the mailbox, and only the registry could add to it.
    pub(super) fn is_unused(mailbox: &Inbox) -> bool {
        mailbox.sender_strong_count() == 1 && mailbox.is_empty()
    }

    /// Forgets a room if it is still unused. Senders are only ever cloned under this lock, so none can be missed.
    pub fn release(&self, id: MatchId, mailbox: &Inbox) -> bool {
        let mut rooms = self.rooms.lock();
        Self::is_unused(mailbox) && rooms.as_mut().is_some_and(|rooms| rooms.remove(&id).is_some())
    }

    pub(super) fn set_connected(&self, id: MatchId, connected: Seats) {
        if let Some(door) = self.rooms.lock().as_mut().and_then(|rooms| rooms.get_mut(&id)) {
            door.connected = connected;
        }
    }

    fn mailbox(self: &Arc<Self>, id: MatchId) -> Result<Mailbox> {
        self.open(id, None)
    }

    fn open(self: &Arc<Self>, id: MatchId, live: Option<Box<LiveMatch>>) -> Result<Mailbox> {
        let mut rooms = self.rooms.lock();
        let door = rooms.as_mut().ok_or_else(Error::shutting_down)?.entry(id).or_insert_with(|| {
            let (mailbox, inbox) = mpsc::channel(MAILBOX);
            match &self.front_of {
                Some((_, stand_in)) => self.tasks.spawn(stand_in(id, self.clone(), inbox)),
                None => self.tasks.spawn(Box::new(Room::new(id, self.clone(), live.map(|live| *live))).run(inbox)),
            };
            Door { mailbox, connected: Seats::default() }
        });
        Ok(door.mailbox.clone())
    }

    pub(super) fn message(&self, body: Body, responder: Responder) -> Box<Message> {
        Box::new(Message { body, responder, arrived: self.services.timeline.now(), posted: Instant::now() })
    }

    pub(super) fn post<'a>(
        &self,
        mailbox: &'a Mailbox,
        body: Body,
        responder: Responder,
    ) -> impl Future<Output = ()> + use<'a> {
        let message = self.message(body, responder);
        async move {
            if let Err(unsent) = mailbox.send(message).await {
                unsent.0.responder.fail(Error::shutting_down());
            }
        }
    }

    pub(super) async fn call(&self, mailbox: &Mailbox, body: Body) -> Result<String> {
        let (caller, answered) = oneshot::channel();
        self.post(mailbox, body, Responder::Caller(caller)).await;
        answered.await.unwrap_or_else(|_| Err(Error::interrupted()))
    }
}
