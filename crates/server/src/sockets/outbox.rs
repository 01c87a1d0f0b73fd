//! A socket's queue of frames. Senders never wait: a reader that falls too far behind is closed.

use std::collections::VecDeque;
use std::sync::Arc;
use std::task::{Context, Waker};

use axum::extract::ws::Utf8Bytes;
use parking_lot::Mutex;

use crate::error::{Error, Result};
use crate::metrics::{Metrics, Transport};
use crate::wire::{RequestId, ServerFrame};

const MOST_BYTES: usize = 1 << 20;
/// A socket is not read while this many of its frames await their answers.
const MOST_UNANSWERED: u32 = 256;
/// A queue that grew past this in a burst gives its memory back.
const RESTING_CAPACITY: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseReason {
    TooLarge,
    ShuttingDown,
    CutOff,
    TooSlow,
    Silent,
    Revoked,
    Unverified,
}

impl CloseReason {
    pub fn code_and_text(self) -> (u16, &'static str) {
        match self {
            Self::TooLarge => (1009, "the frame is too large"),
            Self::ShuttingDown => (1012, "the server is shutting down"),
            Self::CutOff => (1012, "this node is cut off from its cluster"),
            Self::TooSlow => (1013, "the client reads too slowly"),
            Self::Silent => (1001, "the client has been silent for too long"),
            Self::Revoked => (1008, "the token is no longer valid"),
            Self::Unverified => (1011, "the token could not be checked"),
        }
    }
}

/// Where a room sends a watcher's frames: a socket's outbox, or the way to one.
pub trait Sink: Send + Sync {
    fn send(&self, frame: Utf8Bytes);

    /// The socket's round trip, once a ping has measured it.
    fn lag_ms(&self) -> Option<u16>;
}

pub struct Outbox {
    queue: Mutex<Queue>,
    metrics: Arc<Metrics>,
}

#[derive(Default)]
struct Queue {
    frames: VecDeque<Utf8Bytes>,
    bytes: usize,
    unanswered: u32,
    closing: Option<CloseReason>,
    waker: Option<Waker>,
    lag_ms: Option<u16>,
}

impl Outbox {
    pub fn new(metrics: Arc<Metrics>) -> Self {
        Self { queue: Mutex::default(), metrics }
    }

    /// Closes the socket once what is queued has been sent.
    pub fn close(&self, reason: CloseReason) {
        self.change(|queue| queue.closing = queue.closing.or(Some(reason)));
    }

    /// Wakes the task behind `context` at the next change.
    pub fn listen(&self, context: &Context<'_>) {
        self.queue.lock().waker = Some(context.waker().clone());
    }

    pub fn next(&self) -> Option<Utf8Bytes> {
        let mut queue = self.queue.lock();
        let frame = queue.frames.pop_front();
        match &frame {
            Some(frame) => queue.bytes -= frame.len(),
            None => queue.frames.shrink_to(RESTING_CAPACITY),
        }
        frame
    }

    pub fn set_lag_ms(&self, lag_ms: u16) {
        self.queue.lock().lag_ms = Some(lag_ms);
    }

    pub fn closing(&self) -> Option<CloseReason> {
        self.queue.lock().closing
    }

    pub fn takes_requests(&self) -> bool {
        let queue = self.queue.lock();
        queue.closing.is_none() && queue.unanswered < MOST_UNANSWERED
    }

    /// The duty to answer one frame.
    pub fn owe(self: &Arc<Self>, id: Option<RequestId>) -> Answer {
        self.queue.lock().unanswered += 1;
        Answer { outbox: Some(self.clone()), id }
    }

    fn change(&self, change: impl FnOnce(&mut Queue)) {
        let mut queue = self.queue.lock();
        change(&mut queue);
        let waker = queue.waker.take();
        drop(queue);
        if let Some(waker) = waker {
            waker.wake();
        }
    }
}

impl Sink for Outbox {
    fn send(&self, frame: Utf8Bytes) {
        self.change(|queue| queue.push(frame));
    }

    fn lag_ms(&self) -> Option<u16> {
        self.queue.lock().lag_ms
    }
}

impl Queue {
    fn push(&mut self, frame: Utf8Bytes) {
        if self.closing.is_some() {
            return;
        }
        if self.bytes > MOST_BYTES {
            self.frames = VecDeque::new();
            self.bytes = 0;
            self.closing = Some(CloseReason::TooSlow);
            return;
        }
        self.bytes += frame.len();
        self.frames.push_back(frame);
    }
}

/// Answers a frame exactly once: if it is dropped unanswered, with `unavailable`.
pub struct Answer {
    outbox: Option<Arc<Outbox>>,
    id: Option<RequestId>,
}

impl Answer {
    pub fn give(mut self, result: Result<()>) {
        self.send(result);
    }

    fn send(&mut self, result: Result<()>) {
        let Some(outbox) = self.outbox.take() else { return };
        let frame = match &result {
            Ok(()) => self.id.as_ref().map(|id| ServerFrame::Ok { id }.encode()),
            Err(error) => {
                outbox.metrics.refused(Transport::Socket, error.code);
                Some(ServerFrame::Error { id: self.id.as_ref(), code: error.code, detail: &error.detail }.encode())
            }
        };
        outbox.change(|queue| {
            queue.unanswered -= 1;
            if let Some(frame) = frame {
                queue.push(frame);
            }
        });
    }
}

impl Drop for Answer {
    fn drop(&mut self) {
        self.send(Err(Error::interrupted()));
    }
}
