//! The frames that wait for one client. Senders never wait, so a client that falls too far behind is closed.

use std::collections::VecDeque;

use super::avoided::Avoided;
use crate::support::{LARGE_BYTES, Meter, Reservation};
use crate::wire::SharedFrame;

const MOST_BYTES: usize = 1 << 20;
/// A queue that grew past this in a burst gives its memory back.
const RESTING_CAPACITY: usize = 8;

pub struct FrameQueue {
    frames: VecDeque<QueuedFrame>,
    bytes: usize,
    meter: Meter,
    avoided: Option<Box<Avoided>>,
}

/// A frame, and the memory that it is charged as until it has been written.
pub struct QueuedFrame {
    pub frame: SharedFrame,
    _reservation: Option<Reservation>,
}

impl FrameQueue {
    /// For a socket that has signed in.
    pub fn set_meter(&mut self, meter: Meter) {
        self.meter = meter;
    }

    pub fn new(meter: Meter) -> Self {
        Self { frames: VecDeque::new(), bytes: 0, meter, avoided: None }
    }

    pub fn avoid(&mut self, avoided: &Avoided) {
        if self.avoided.as_ref().is_none_or(|known| known.read_at <= avoided.read_at) {
            self.avoided = Some(Box::new(avoided.clone()));
        }
    }

    pub fn avoids_anyone(&self) -> bool {
        self.avoided.as_ref().is_some_and(|avoided| !avoided.players.is_empty())
    }

    /// Returns false, and forgets every frame, if the client or its address has too much unread.
    #[must_use]
    pub fn push(&mut self, frame: SharedFrame) -> bool {
        let frame = match self.avoided.as_ref().filter(|_| self.avoids_anyone()) {
            Some(avoided) => avoided.filter(frame),
            None => Some(frame),
        };
        let Some(frame) = frame else { return true };
        let size = frame.size();
        let is_charged = self.bytes + size > LARGE_BYTES;
        let reservation = is_charged.then(|| self.meter.reserve_shared(size, frame.attachment()?).ok()).flatten();
        if self.bytes > MOST_BYTES || (is_charged && reservation.is_none()) {
            self.clear();
            return false;
        }
        self.bytes += size;
        self.frames.push_back(QueuedFrame { frame, _reservation: reservation });
        true
    }

    pub fn clear(&mut self) {
        (self.frames, self.bytes) = (VecDeque::new(), 0);
    }

    pub fn pop(&mut self) -> Option<QueuedFrame> {
        let queued = self.frames.pop_front()?;
        self.bytes -= queued.frame.size();
        if self.frames.is_empty() {
            self.frames.shrink_to(RESTING_CAPACITY);
        }
        Some(queued)
    }
}
