//! The ways back to a node that has called this one: its one reply, and the frames of a watch.

use std::sync::Arc;

use parking_lot::Mutex;
use serde::Serialize;

use super::payload::Payload;
use super::protocol::{CallId, NodeMessage};
use super::session::PeerSession;
use crate::domain::{Error, Result};
use crate::rooms::{Reply, Sink};
use crate::wire::SharedFrame;

/// The duty to reply to one call. Dropped without a result, it says that the call was interrupted.
pub struct IncomingCall {
    pub session: Arc<PeerSession>,
    pub id: CallId,
    result: Option<Result<Payload>>,
    /// Whether the call's subscription ends with the reply, as a poll's does.
    pub ends_subscription: bool,
}

impl IncomingCall {
    pub fn new(session: Arc<PeerSession>, id: CallId) -> Self {
        Self { session, id, result: None, ends_subscription: false }
    }

    pub fn reply(mut self, result: Result<Payload>) {
        self.result = Some(result);
    }

    /// A room's reply, whose value goes back as `wrap` makes it.
    pub fn with_value<T: 'static>(self, wrap: fn(T) -> Payload) -> Reply<T> {
        Reply::Value(Box::new(move |result| self.reply(result.map(wrap))))
    }

    pub fn without_value<T>(self) -> Reply<T> {
        Reply::Outcome(Box::new(|result| self.reply(result.map(|()| Payload::NOTHING))))
    }

    pub fn with_value_if<T: Serialize + Send + 'static>(self, is_wanted: bool) -> Reply<T> {
        if is_wanted { self.with_value(Payload::of) } else { self.without_value() }
    }
}

impl Drop for IncomingCall {
    fn drop(&mut self) {
        let result = self.result.take().unwrap_or_else(|| Err(Error::interrupted()));
        self.session.send(NodeMessage::Reply(self.id, result));
        if self.ends_subscription {
            self.session.take_subscription(self.id);
        }
    }
}

/// A watcher on the other node, as a room sees it. When the room drops it, the watcher is told.
pub struct RemoteSink {
    pub session: Arc<PeerSession>,
    pub id: CallId,
    pub lag_ms: Arc<Mutex<Option<u16>>>,
    pub is_passive: bool,
}

impl Sink for RemoteSink {
    fn send(&self, frame: &SharedFrame) {
        self.session.send_frame(self.id, frame);
    }

    fn lag_ms(&self) -> Option<u16> {
        *self.lag_ms.lock()
    }

    fn is_passive(&self) -> bool {
        self.is_passive
    }
}

impl Drop for RemoteSink {
    fn drop(&mut self) {
        self.session.send(NodeMessage::Dismissed(self.id));
        self.session.take_subscription(self.id);
    }
}
