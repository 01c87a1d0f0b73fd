//! Where frames go.

use crate::wire::SharedFrame;

/// Receives a watcher's frames: a socket, a Lichess stream, or the way to one on another node.
///
/// It is called with a shard locked, so it must neither wait nor call back into the rooms.
pub trait Sink: Send + Sync {
    fn send(&self, frame: &SharedFrame);

    /// The client's round trip, once a ping has measured it.
    fn lag_ms(&self) -> Option<u16>;
}

/// A sink whose client is connected to this node.
pub trait ClientSink: Sink {
    /// Closes the connection once what is queued has been sent.
    fn close(&self, reason: CloseReason);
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
