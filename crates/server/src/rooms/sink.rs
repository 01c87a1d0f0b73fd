//! Where frames go.

use std::sync::Arc;

use super::avoided::Avoided;
use crate::domain::Viewer;
use crate::wire::SharedFrame;

/// Receives a watcher's frames: a socket, a Lichess stream, or the way to one on another node.
///
/// It is called with a shard locked, so it must neither wait nor call back into the rooms.
pub trait Sink: Send + Sync {
    fn send(&self, frame: &SharedFrame);

    /// As [`Self::send`], when [`Self::flush`] is sure to follow. Until then, frames may gather.
    fn send_before_flush(&self, frame: &SharedFrame) {
        self.send(frame);
    }

    /// Writes what has gathered on the caller's thread, which is cheaper than waking a task to do so.
    /// It is called with no shard locked.
    fn flush(&self) {}

    /// The client's round trip, once a ping has measured it.
    fn lag_ms(&self) -> Option<u16>;

    /// Whether it only follows the match from elsewhere, and so is not counted among the spectators.
    fn is_passive(&self) -> bool {
        false
    }
}

/// Makes a watch through another sink passive.
pub struct PassiveSink(pub Arc<dyn Sink>);

impl Sink for PassiveSink {
    fn send(&self, frame: &SharedFrame) {
        self.0.send(frame);
    }

    fn lag_ms(&self) -> Option<u16> {
        None
    }

    fn is_passive(&self) -> bool {
        true
    }
}

/// A sink whose client is connected to this node.
pub trait ClientSink: Sink {
    /// Closes the connection once what is queued has been sent.
    fn close(&self, reason: CloseReason);

    fn avoid(&self, avoided: &Avoided);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseReason {
    TooLarge,
    NotUtf8,
    BadFrame,
    ShuttingDown,
    CutOff,
    TooSlow,
    Silent,
    Revoked,
    Unverified,
}

pub struct Watcher {
    pub viewer: Viewer,
    pub sink: Arc<dyn Sink>,
}
