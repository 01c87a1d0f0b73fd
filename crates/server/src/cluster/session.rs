//! Everything under way between two nodes. When the session ends, so does all of it: calls are in
//! doubt, watches are dismissed, and visitors leave their rooms.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use parking_lot::Mutex;
use tokio::sync::{Notify, oneshot};

use super::host::Visitor;
use super::protocol::{Call, CallId, Note};
use crate::error::{Error, Result};
use crate::sockets::Sink;

/// With this many notes unsent, the other node is as good as gone.
const MOST_UNSENT: usize = 100_000;

pub struct Session {
    /// `None` once it has ended.
    state: Mutex<Option<State>>,
    has_notes: Arc<Notify>,
}

#[derive(Default)]
struct State {
    unsent: Vec<Note>,
    last_call: CallId,
    awaited: HashMap<CallId, oneshot::Sender<Result<String>>>,
    ears: HashMap<CallId, Ear>,
    /// What the other node's calls keep going here.
    visitors: HashMap<CallId, Visitor>,
}

/// Where a watch's frames go. `dismissed` is notified when they stop.
#[derive(Clone)]
pub struct Ear {
    pub sink: Arc<dyn Sink>,
    pub dismissed: Arc<Notify>,
}

/// A call that has been made. Dropping it hangs up, if the other node still holds anything for it.
pub struct Line {
    session: Arc<Session>,
    id: CallId,
    reply: oneshot::Receiver<Result<String>>,
}

impl Session {
    pub fn new(has_notes: Arc<Notify>) -> Arc<Self> {
        Arc::new(Self { state: Mutex::new(Some(State::default())), has_notes })
    }

    pub fn call(self: &Arc<Self>, call: Call, ear: Option<Ear>) -> Result<Line> {
        let (replying, reply) = oneshot::channel();
        let id = self.with(|state| {
            state.last_call += 1;
            state.awaited.insert(state.last_call, replying);
            state.ears.extend(ear.map(|ear| (state.last_call, ear)));
            state.last_call
        });
        let id = id.ok_or_else(Error::misdirected)?;
        self.send(Note::Call(id, call));
        Ok(Line { session: self.clone(), id, reply })
    }

    pub fn send(&self, note: Note) {
        self.queue(|unsent| unsent.push(note));
    }

    /// A frame that a room sends to many of the other node's watchers crosses once.
    pub fn send_frame(&self, watch: CallId, frame: Utf8Bytes) {
        self.queue(|unsent| match unsent.last_mut() {
            Some(Note::Frame(watches, last)) if std::ptr::eq(last.as_str(), frame.as_str()) => watches.push(watch),
            _ => unsent.push(Note::Frame(vec![watch], frame)),
        });
    }

    fn queue(&self, add: impl FnOnce(&mut Vec<Note>)) {
        let unsent = self.with(|state| {
            add(&mut state.unsent);
            state.unsent.len()
        });
        match unsent {
            Some(MOST_UNSENT..) => self.end(),
            _ => self.has_notes.notify_one(),
        }
    }

    /// `None` if the session has ended.
    pub fn take_unsent(&self) -> Option<Vec<Note>> {
        self.with(|state| std::mem::take(&mut state.unsent))
    }

    pub fn hear_reply(&self, id: CallId, result: Result<String>) {
        if let Some(Some(caller)) = self.with(|state| state.awaited.remove(&id)) {
            let _ = caller.send(result);
        }
    }

    pub fn hear_frame(&self, watches: &[CallId], frame: &Utf8Bytes) {
        self.with(|state| {
            for ear in watches.iter().filter_map(|id| state.ears.get(id)) {
                ear.sink.send(frame.clone());
            }
        });
    }

    pub fn hear_dismissal(&self, id: CallId) {
        if let Some(Some(ear)) = self.with(|state| state.ears.remove(&id)) {
            ear.dismissed.notify_one();
        }
    }

    pub fn admit(&self, id: CallId, visitor: Visitor) {
        // A visitor is never dropped under the lock, since leaving sends notes.
        let mut visitor = Some(visitor);
        self.with(|state| state.visitors.extend(visitor.take().map(|visitor| (id, visitor))));
    }

    pub fn show_out(&self, id: CallId) {
        drop(self.with(|state| state.visitors.remove(&id)));
    }

    pub fn hear_lag(&self, id: CallId, lag_ms: u16) {
        let tap = self.with(|state| state.visitors.get(&id)?.tap()).flatten();
        tap.inspect(|tap| tap.set_lag_ms(lag_ms));
    }

    pub fn end(&self) {
        let state = self.state.lock().take();
        for ear in state.iter().flat_map(|state| state.ears.values()) {
            ear.dismissed.notify_one();
        }
        self.has_notes.notify_one();
    }

    fn with<T>(&self, work: impl FnOnce(&mut State) -> T) -> Option<T> {
        self.state.lock().as_mut().map(work)
    }
}

impl Line {
    /// `None` if the session ended first, so that the call may or may not have been carried out.
    pub async fn reply(&mut self) -> Option<Result<String>> {
        (&mut self.reply).await.ok()
    }

    pub fn is_watching(&self) -> bool {
        self.session.with(|state| state.ears.contains_key(&self.id)) == Some(true)
    }

    /// Ends a watch as though the room had.
    pub fn hang_up(&self) {
        self.close().inspect(|ear| ear.dismissed.notify_one());
    }

    fn close(&self) -> Option<Ear> {
        let (caller, ear) = self.session.with(|state| (state.awaited.remove(&self.id), state.ears.remove(&self.id)))?;
        if caller.is_some() || ear.is_some() {
            self.session.send(Note::HangUp(self.id));
        }
        ear
    }

    pub fn report_lag(&self, lag_ms: u16) {
        self.session.send(Note::Lag(self.id, lag_ms));
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.close();
    }
}
