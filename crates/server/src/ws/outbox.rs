//! A socket's queue of frames. Senders never wait: a reader that falls too far behind is closed.
//!
//! The socket's own task writes them, except that a player's are usually written by whoever flushes the outbox.

use std::sync::Arc;
use std::task::{Context, Waker};

use parking_lot::Mutex;

use super::writer::FrameWriter;
use crate::domain::{Error, Result};
use crate::rooms::{Avoided, ClientSink, CloseReason, FrameQueue, QueuedFrame, Reply, Sink};
use crate::support::{Meter, Metrics, Transport};
use crate::wire::{LeanFields, RequestId, ServerFrame, SharedFrame};

/// A socket is not read while this many of its frames await their answers.
const MOST_UNANSWERED: u32 = 256;

pub struct Outbox {
    queue: Mutex<State>,
    /// Senders never wait for this lock, which is held while frames are encoded and written.
    pub writer: Mutex<FrameWriter>,
    metrics: Arc<Metrics>,
}

struct State {
    frames: FrameQueue,
    unanswered: u32,
    closing: Option<CloseReason>,
    waker: Option<Waker>,
    lag_ms: Option<u16>,
    /// A flush is coming, so the task need not be woken.
    is_flush_due: bool,
    /// The task has stopped reading until there are fewer unanswered frames.
    is_input_paused: bool,
}

impl Outbox {
    pub fn new(metrics: Arc<Metrics>, meter: Meter, lean: Option<LeanFields>) -> Self {
        let writer = Mutex::new(FrameWriter::new(meter.clone(), lean));
        let state = State {
            frames: FrameQueue::new(meter),
            unanswered: 0,
            closing: None,
            waker: None,
            lag_ms: None,
            is_flush_due: false,
            is_input_paused: false,
        };
        Self { queue: Mutex::new(state), writer, metrics }
    }

    /// Wakes the task behind `context` at each change.
    pub fn listen(&self, context: &Context<'_>) {
        self.queue.lock().waker.get_or_insert_with(|| context.waker().clone()).clone_from(context.waker());
    }

    pub fn set_meter(&self, meter: Meter) {
        self.writer.lock().meter = meter.clone();
        self.queue.lock().frames.set_meter(meter);
    }

    pub fn next(&self) -> Option<QueuedFrame> {
        self.queue.lock().frames.pop()
    }

    /// Forgets what is queued, and takes no more, as the client has gone.
    pub fn discard(&self) {
        let mut queue = self.queue.lock();
        queue.closing = Some(CloseReason::Silent);
        queue.frames.clear();
    }

    /// Lets go of the connection and its task, since rooms may hold the outbox a little longer.
    pub fn detach(&self) {
        self.discard();
        self.queue.lock().waker = None;
        self.writer.lock().stream = None;
    }

    pub fn set_lag_ms(&self, lag_ms: u16) {
        self.queue.lock().lag_ms = Some(lag_ms);
    }

    pub fn avoids_anyone(&self) -> bool {
        self.queue.lock().frames.avoids_anyone()
    }

    pub fn closing(&self) -> Option<CloseReason> {
        self.queue.lock().closing
    }

    pub fn takes_requests(&self) -> bool {
        let mut queue = self.queue.lock();
        queue.is_input_paused = queue.unanswered >= MOST_UNANSWERED;
        queue.closing.is_none() && !queue.is_input_paused
    }

    /// Counts a frame as unanswered until the result is sent or dropped.
    pub fn expect_answer(self: &Arc<Self>, id: Option<RequestId>) -> PendingAnswer {
        self.queue.lock().unanswered += 1;
        PendingAnswer { outbox: Some(self.clone()), id }
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut queue = self.queue.lock();
        change(&mut queue);
        if !queue.is_flush_due || queue.is_input_paused || queue.closing.is_some() {
            queue.waker.iter().for_each(Waker::wake_by_ref);
        }
    }
}

impl Sink for Outbox {
    fn send(&self, frame: &SharedFrame) {
        self.change(|queue| queue.push(frame.clone()));
    }

    fn send_before_flush(&self, frame: &SharedFrame) {
        self.change(|queue| {
            queue.is_flush_due = true;
            queue.push(frame.clone());
        });
    }

    fn flush(&self) {
        self.queue.lock().is_flush_due = false;
        if !self.writer.try_lock().is_some_and(|mut writer| writer.try_write(&mut || self.next())) {
            self.change(|_| {});
        }
    }

    fn lag_ms(&self) -> Option<u16> {
        self.queue.lock().lag_ms
    }
}

impl ClientSink for Outbox {
    fn avoid(&self, avoided: &Avoided) {
        self.queue.lock().frames.avoid(avoided);
    }

    fn close(&self, reason: CloseReason) {
        self.change(|queue| queue.closing = queue.closing.or(Some(reason)));
    }
}

impl State {
    fn push(&mut self, frame: SharedFrame) {
        if self.closing.is_none() && !self.frames.push(frame) {
            self.closing = Some(CloseReason::TooSlow);
        }
    }
}

/// Sends a frame's one `ok` or `error`. If it is dropped before that, the error is `unavailable`.
pub struct PendingAnswer {
    outbox: Option<Arc<Outbox>>,
    id: Option<RequestId>,
}

impl PendingAnswer {
    pub fn send(mut self, result: Result<()>) {
        self.send_once(result);
    }

    /// A socket is told only of success, since the events say the rest.
    pub fn into_reply<T>(self) -> Reply<T> {
        Reply::Outcome(Box::new(|result| self.send(result)))
    }

    fn send_once(&mut self, result: Result<()>) {
        let Some(outbox) = self.outbox.take() else { return };
        let frame = match result {
            Ok(()) => self.id.take().map(|id| ServerFrame::Ok { id }.into()),
            Err(error) => {
                outbox.metrics.refused(Transport::Socket, error.code);
                Some(ServerFrame::Error { id: self.id.take(), code: error.code, detail: error.detail.into() }.into())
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

impl Drop for PendingAnswer {
    fn drop(&mut self) {
        self.send_once(Err(Error::interrupted()));
    }
}
