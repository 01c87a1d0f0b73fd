//! The registry of rooms, and the only door to them. A room opens when a message needs it.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use boardhall_core::{Catalogue, Seat};
use parking_lot::Mutex;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::chat::ChatMode;
use super::live::LiveMatch;
use super::message::{Body, Message, Request, Responder, Viewer, WatcherId};
use super::presence::Seats;
use super::state::{Action, Command, Entrant, Setup};
use super::task::Room;
use crate::error::{Error, Result};
use crate::limits::{Guard, Limits, Rate};
use crate::metrics::Metrics;
use crate::record::{MatchId, Persona, PlayerId};
use crate::sockets::{Outbox, Switchboard};
use crate::store::Store;
use crate::thinking::Thinkers;
use crate::time::Timeline;

/// Senders wait while a room has this many messages unread.
const MAILBOX: usize = 1_024;

type Mailbox = mpsc::Sender<Box<Message>>;

/// What every room works with.
pub struct Services {
    pub store: Store,
    pub catalogue: Catalogue,
    pub switchboard: Arc<Switchboard>,
    pub timeline: Arc<Timeline>,
    pub limits: Limits,
    pub metrics: Arc<Metrics>,
    pub guard: Arc<Guard>,
    pub thinkers: Thinkers,
    pub chat_mode: ChatMode,
    pub first_move_ms: i64,
    pub away_ms: i64,
    pub chat_rate: Rate<PlayerId>,
    /// Cancelled when the server starts to stop.
    pub stopping: CancellationToken,
}

impl Services {
    /// Other commands were counted as they came in; a move counts only if it is refused.
    pub(super) fn count_refused(&self, command: &Command) -> Result<()> {
        match command {
            Command::Act(player, Action::Move { .. }) => self.guard.commands.spend(*player),
            _ => Ok(()),
        }
    }
}

pub struct Hall {
    pub(super) services: Services,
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
        let rooms = Mutex::new(Some(HashMap::new()));
        Arc::new(Self { services, rooms, tasks: TaskTracker::new(), last_watcher: AtomicU64::new(0) })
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
        Ok(Subscription { hall: self.clone(), mailbox: self.mailbox(id)?, watcher, has_left: false })
    }

    pub fn rooms_in_memory(&self) -> usize {
        self.rooms.lock().as_ref().map_or(0, HashMap::len)
    }

    /// Which seats have someone there. A match that is not in memory has nobody.
    pub fn connected(&self, id: MatchId) -> impl Fn(Seat) -> bool + use<> {
        let seats = self.rooms.lock().as_ref().and_then(|rooms| Some(rooms.get(&id)?.connected)).unwrap_or_default();
        move |seat| seats.has(seat)
    }

    /// Asks these rooms to save their journalled moves. A busy one is asked again later.
    pub fn fold(&self, ids: &[MatchId]) {
        let rooms = self.rooms.lock();
        for door in ids.iter().filter_map(|id| rooms.as_ref()?.get(id)) {
            let _ = door.mailbox.try_send(self.message(Body::Fold, Responder::Nobody));
        }
    }

    /// Tells every room that the database is back.
    pub async fn resume(self: &Arc<Self>) {
        self.tell_every_room(|| Body::Recovered).await;
        self.sweep().await;
    }

    /// Shows a player's new name in every room from its next message on.
    pub async fn rename(&self, persona: &Persona) {
        self.tell_every_room(|| Body::Rename(persona.clone())).await;
    }

    async fn tell_every_room(&self, body: impl Fn() -> Body) {
        let mailboxes: Vec<_> =
            self.rooms.lock().iter().flat_map(HashMap::values).map(|door| door.mailbox.clone()).collect();
        for mailbox in mailboxes {
            self.post(&mailbox, body(), Responder::Nobody).await;
        }
    }

    /// Lets every room finish its messages and fold. Later ones are refused.
    pub async fn close(&self) {
        let rooms = self.rooms.lock().take().unwrap_or_default();
        for door in rooms.into_values() {
            self.post(&door.mailbox, Body::Close, Responder::Nobody).await;
        }
        self.tasks.close();
        self.tasks.wait().await;
    }

    pub(super) async fn wake(self: &Arc<Self>, id: MatchId) {
        if let Ok(mailbox) = self.mailbox(id) {
            let _ = self.call(&mailbox, Body::Wake).await;
        }
    }

    /// Opens a room for a match that has just been stored, without reading it back. A room that is open already knows better.
    pub(super) fn adopt(self: &Arc<Self>, live: Box<LiveMatch>) {
        if let Ok(mailbox) = self.open(live.id(), Some(live)) {
            let _ = mailbox.try_send(self.message(Body::Wake, Responder::Nobody));
        }
    }

    /// Nothing is waiting in the mailbox, and only the registry could add to it.
    pub(super) fn is_unused(mailbox: &mpsc::Receiver<Box<Message>>) -> bool {
        mailbox.sender_strong_count() == 1 && mailbox.is_empty()
    }

    /// Forgets a room if it is still unused. Senders are only ever cloned under this lock, so none can be missed.
    pub(super) fn release(&self, id: MatchId, mailbox: &mpsc::Receiver<Box<Message>>) -> bool {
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
            self.tasks.spawn(Box::new(Room::new(id, self.clone(), live.map(|live| *live))).run(inbox));
            Door { mailbox, connected: Seats::default() }
        });
        Ok(door.mailbox.clone())
    }

    fn message(&self, body: Body, responder: Responder) -> Box<Message> {
        Box::new(Message { body, responder, arrived: self.services.timeline.now(), posted: Instant::now() })
    }

    fn post<'a>(&self, mailbox: &'a Mailbox, body: Body, responder: Responder) -> impl Future<Output = ()> + use<'a> {
        let message = self.message(body, responder);
        async move {
            if let Err(unsent) = mailbox.send(message).await {
                unsent.0.responder.fail(Error::shutting_down());
            }
        }
    }

    async fn call(&self, mailbox: &Mailbox, body: Body) -> Result<String> {
        let (caller, answered) = oneshot::channel();
        self.post(mailbox, body, Responder::Caller(caller)).await;
        answered.await.unwrap_or_else(|_| Err(Error::interrupted()))
    }
}

/// Keeps a room in memory, and leaves its audience when dropped.
pub struct Subscription {
    hall: Arc<Hall>,
    mailbox: Mailbox,
    watcher: WatcherId,
    has_left: bool,
}

impl Subscription {
    /// Sends a snapshot to `outbox`, and from then on every event. Calling it again starts afresh.
    pub async fn watch(&self, viewer: Viewer, outbox: Arc<Outbox>) -> Result<()> {
        self.hall.call(&self.mailbox, Body::Watch { id: self.watcher, viewer, outbox }).await.map(drop)
    }

    /// No event follows the answer.
    pub async fn leave(mut self, responder: Responder) {
        self.hall.post(&self.mailbox, Body::Leave(self.watcher), responder).await;
        self.has_left = true;
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        if self.has_left {
            return;
        }
        let leave = self.hall.message(Body::Leave(self.watcher), Responder::Nobody);
        if let Err(TrySendError::Full(leave)) = self.mailbox.try_send(leave) {
            let mailbox = self.mailbox.clone();
            tokio::spawn(async move { mailbox.send(leave).await.is_ok() });
        }
    }
}
