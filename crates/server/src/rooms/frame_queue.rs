//! The frames that wait for one client. Senders never wait, so a client that falls too far behind is closed.

use std::collections::VecDeque;

use crate::support::{LARGE_BYTES, Meter};
use crate::wire::SharedFrame;

const MOST_BYTES: usize = 1 << 20;
/// A queue that grew past this in a burst gives its memory back.
const RESTING_CAPACITY: usize = 8;

pub struct FrameQueue {
    frames: VecDeque<SharedFrame>,
    bytes: usize,
    meter: Meter,
}

impl FrameQueue {
    pub fn new(meter: Meter) -> Self {
        Self { frames: VecDeque::new(), bytes: 0, meter }
    }

    /// Returns false, and forgets every frame, if the client or its address has too much unread.
    #[must_use]
    pub fn push(&mut self, frame: SharedFrame) -> bool {
        let size = frame.size();
        // A frame that many clients share takes its memory once.
        let reserve = || self.meter.reserve(size).ok();
        if self.bytes > MOST_BYTES || (self.bytes + size > LARGE_BYTES && !frame.keep_with(reserve)) {
            self.clear();
            return false;
        }
        self.bytes += size;
        self.frames.push_back(frame);
        true
    }

    pub fn clear(&mut self) {
        (self.frames, self.bytes) = (VecDeque::new(), 0);
    }

    pub fn pop(&mut self) -> Option<SharedFrame> {
        let frame = self.frames.pop_front()?;
        self.bytes -= frame.size();
        if self.frames.is_empty() {
            self.frames.shrink_to(RESTING_CAPACITY);
        }
        Some(frame)
    }
}
