//! The receiving end of a session: hands each note to this node's rooms, queue or sockets.
//! Nothing here waits, so notes take effect in the order that they came.

use std::sync::{Arc, Weak};

use axum::extract::ws::Utf8Bytes;
use parking_lot::Mutex;
use tokio_util::task::AbortOnDropHandle;

use super::network::Network;
use super::protocol::{Call, CallId, Errand, Note};
use super::session::Session;
use crate::app::App;
use crate::capacity;
use crate::error::{Error, Result};
use crate::matchmaking::QueueCall;
use crate::peers::{News, Question};
use crate::record::{MatchId, Roster};
use crate::room::{Body, MatchState, Responder, Subscription};
use crate::sockets::Sink;
use crate::wire::json;

/// What lasts until the caller hangs up.
pub enum Visitor {
    Room { _subscription: Subscription, tap: Weak<Tap> },
    Queue { _poll: AbortOnDropHandle<()> },
}

impl Visitor {
    pub fn tap(&self) -> Option<Arc<Tap>> {
        if let Self::Room { tap, .. } = self { tap.upgrade() } else { None }
    }
}

/// A watcher on the other node, as a room sees it. When the room drops it, the watcher is told.
pub struct Tap {
    session: Arc<Session>,
    id: CallId,
    lag_ms: Mutex<Option<u16>>,
}

impl Tap {
    pub fn set_lag_ms(&self, lag_ms: u16) {
        *self.lag_ms.lock() = Some(lag_ms);
    }
}

impl Sink for Tap {
    fn send(&self, frame: Utf8Bytes) {
        self.session.send_frame(self.id, frame);
    }

    fn lag_ms(&self) -> Option<u16> {
        *self.lag_ms.lock()
    }
}

impl Drop for Tap {
    fn drop(&mut self) {
        self.session.send(Note::Dismissed(self.id));
        self.session.show_out(self.id);
    }
}

/// The duty to answer one call. Dropped unanswered, it says that the call was interrupted.
struct Reply {
    session: Arc<Session>,
    id: CallId,
    result: Option<Result<String>>,
    /// Whether the call's visitor leaves with the answer.
    ends_visit: bool,
}

impl Reply {
    fn give(mut self, result: Result<String>) {
        self.result = Some(result);
    }

    fn into_responder(self, wants_body: bool) -> Responder {
        Responder::Relay(Box::new(|result| self.give(result)), wants_body)
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        self.session.send(Note::Reply(self.id, self.result.take().unwrap_or_else(|| Err(Error::interrupted()))));
        if self.ends_visit {
            self.session.show_out(self.id);
        }
    }
}

pub fn hear(app: &Arc<App>, network: &Network, session: &Arc<Session>, note: Note) {
    match note {
        Note::Call(id, call) => {
            let reply = Reply { session: session.clone(), id, result: None, ends_visit: false };
            match call {
                // Without a lease, even a read might show what another node has since changed.
                Call::Room(..) if !app.store.holds_lease() => reply.give(Err(Error::misdirected())),
                Call::Room(match_id, errand) => run_errand(app, match_id, errand, reply),
                Call::Queue(call) => serve_queue(app.clone(), call, reply),
                Call::Question(question) => answer(app, question, reply),
            }
        }
        Note::Reply(id, result) => session.hear_reply(id, result),
        Note::HangUp(id) => session.show_out(id),
        Note::Frame(watches, frame) => session.hear_frame(&watches, &frame),
        Note::Dismissed(id) => session.hear_dismissal(id),
        Note::Lag(id, lag_ms) => session.hear_lag(id, lag_ms),
        Note::News(_, News::Tell(player, frame)) => app.switchboard.tell_here(player, &(*frame).into()),
        Note::News(_, News::Settle(player, name)) => {
            let aftermath = app.players.aftermath.clone();
            tokio::spawn(async move { aftermath.settle_here(player, name).await });
        }
        Note::ReadRoll => network.roll_changed.notify_one(),
    }
}

fn run_errand(app: &App, match_id: MatchId, errand: Errand, mut reply: Reply) {
    let rooms = app.hall.here();
    let (session, id) = (reply.session.clone(), reply.id);
    let visit = |tap| {
        let subscription = rooms.subscribe(match_id).map_err(|_| Error::misdirected())?;
        let watcher = subscription.watcher;
        session.admit(id, Visitor::Room { _subscription: subscription, tap });
        Ok(watcher)
    };
    let (mut wants_body, mut waited_ms) = (true, 0);
    let body = match errand {
        Errand::Request { request, wants_body: is_wanted, waited_ms: waited } => {
            (wants_body, waited_ms) = (is_wanted, waited);
            Ok(Body::Request(request))
        }
        Errand::Create { record, roster, again } => (if again { Ok(()) } else { check_capacity(app, &roster) })
            .and_then(|()| MatchState::restore(*record, &app.catalogue, app.timeline.play()))
            .map(|state| Body::Create { state: Box::new(state), roster, again }),
        Errand::Watch { viewer, lag_ms } => {
            let tap = Arc::new(Tap { session: session.clone(), id, lag_ms: lag_ms.into() });
            visit(Arc::downgrade(&tap)).map(|id| Body::Watch { id, viewer, outbox: tap })
        }
        Errand::Poll { viewer, after } => {
            reply.ends_visit = true;
            visit(Weak::new()).map(|id| Body::Poll { id, viewer, after })
        }
        Errand::Wake => Ok(Body::Wake),
    };
    match body {
        Ok(body) => rooms.deliver(match_id, body, reply.into_responder(wants_body), waited_ms),
        Err(error) => reply.give(Err(error)),
    }
}

/// The node that took the request has counted only its own rooms.
fn check_capacity(app: &App, roster: &Roster) -> Result<()> {
    capacity::check_rooms(app)?;
    if roster.has_computer() { capacity::check_bots(app) } else { Ok(()) }
}

fn serve_queue(app: Arc<App>, call: QueueCall, mut reply: Reply) {
    if let (QueueCall::Join { .. }, Err(full)) = (&call, capacity::check_rooms(&app)) {
        return reply.give(Err(full));
    }
    let (session, id) = (reply.session.clone(), reply.id);
    let is_poll = matches!(call, QueueCall::Poll { .. });
    reply.ends_visit = is_poll;
    let (admitted, admission) = tokio::sync::oneshot::channel::<()>();
    let task = tokio::spawn(async move {
        let _ = admission.await;
        reply.give(app.matchmaker.serve(call, &app.catalogue).await);
    });
    if is_poll {
        session.admit(id, Visitor::Queue { _poll: AbortOnDropHandle::new(task) });
    }
    // Only now may it answer, or it could be shown out before it had been let in.
    drop(admitted);
}

fn answer(app: &App, question: Question, reply: Reply) {
    let nothing = || "[]".to_owned();
    let list = match question {
        Question::Connected(ids) => json(&app.hall.connected_here(&ids)),
        Question::Online(players) => json(&app.switchboard.online_here(&players)),
        Question::Listening => json(&app.lichess.everyone_here()),
        Question::Notify(player, notice) => {
            app.lichess.tell_here(player, notice);
            nothing()
        }
        Question::StopListening(player) => {
            app.lichess.dismiss_here(player);
            nothing()
        }
        Question::Settle(player, name) => {
            let aftermath = app.players.aftermath.clone();
            tokio::spawn(async move { reply.give(aftermath.settle_here(player, name).await.map(|_| nothing())) });
            return;
        }
    };
    reply.give(Ok(list));
}
