//! Writes a socket's frames. Small ones gather into one write; a long one is sent from the text that its receivers
//! share, since a copy in each socket's buffer would be memory that nothing bounds.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_util::future::BoxFuture;
use tokio::io::AsyncWrite;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::domain::MatchId;
use crate::http::WriteHalf;
use crate::rooms::QueuedFrame;
use crate::support::{LARGE_BYTES, Meter};
use crate::wire::{LeanFields, ServerFrame};

/// Frames gather up to this size before a write, and past it the outbox holds them.
const GATHERED_BYTES: usize = 4_096;
/// Most writes fit in this. The buffer is freed once written, so an idle socket has none and others reuse its memory.
const USUAL_WRITE_BYTES: usize = 512;

/// Gives the next frame that is waiting, if there is one.
pub trait NextFrame: FnMut() -> Option<QueuedFrame> {}

impl<F: FnMut() -> Option<QueuedFrame>> NextFrame for F {}

pub struct FrameWriter {
    /// Absent before the handshake has ended, and once the socket has.
    pub stream: Option<WriteHalf>,
    pub meter: Meter,
    /// Whole control frames, to go out between two others.
    pub control: Vec<u8>,
    buffer: Vec<u8>,
    /// It follows `buffer`.
    long: Option<Box<LongFrame>>,
    /// Set whenever the client takes some bytes.
    pub has_progressed: bool,
    /// Present in lean mode.
    lean: Option<LeanFields>,
    /// In lean mode, each match whose rematch the client has just been told of, and that rematch.
    pub rematches: Vec<(MatchId, MatchId)>,
}

struct LongFrame {
    queued: QueuedFrame,
    /// A frame that is large enough to be charged for waits for its address's turn.
    turn: Option<BoxFuture<'static, ()>>,
    /// How much of the text is written, once its header is in the buffer.
    written: Option<usize>,
}

impl FrameWriter {
    pub fn new(meter: Meter, lean: Option<LeanFields>) -> Self {
        let (control, buffer, rematches) = Default::default();
        Self { stream: None, meter, control, buffer, long: None, has_progressed: false, lean, rematches }
    }

    /// Makes one write of small frames, without waiting. Returns whether that left nothing for the socket's task.
    pub fn try_write(&mut self, next: &mut impl NextFrame) -> bool {
        self.gather(next);
        let is_all = self.long.is_none() && self.buffer.len() < GATHERED_BYTES && self.rematches.is_empty();
        if is_all
            && !self.buffer.is_empty()
            // TLS may keep some of a write back, which only the task can see through.
            && let Some(WriteHalf::Left(plain)) = &self.stream
            && let Ok(count @ 1..) = plain.try_write(&self.buffer)
        {
            self.advance(count);
        }
        is_all && self.buffer.is_empty()
    }

    /// Ready once no frame is waiting, and all are written.
    pub fn poll_write(&mut self, context: &mut Context<'_>, next: &mut impl NextFrame) -> Poll<io::Result<()>> {
        loop {
            self.gather(next);
            let rest = match self.long.as_deref_mut() {
                _ if !self.buffer.is_empty() => &self.buffer[..],
                None => {
                    return self
                        .stream
                        .as_mut()
                        .map_or(Poll::Ready(Ok(())), |stream| Pin::new(stream).poll_flush(context));
                }
                Some(LongFrame { queued, written: Some(written), .. }) => &queued.frame.text().as_bytes()[*written..],
                Some(long) => {
                    if let Some(turn) = &mut long.turn {
                        ready!(turn.as_mut().poll(context));
                    }
                    (long.turn, long.written) = (None, Some(0));
                    write_header(long.queued.frame.text().len(), &mut self.buffer);
                    continue;
                }
            };
            let stream = self.stream.as_mut().ok_or(io::ErrorKind::NotConnected)?;
            match ready!(Pin::new(stream).poll_write(context, rest))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                count => self.advance(count),
            }
        }
    }

    /// Takes waiting frames, without writing them yet.
    pub fn gather(&mut self, next: &mut impl NextFrame) {
        if self.long.is_none() && self.buffer.len() < GATHERED_BYTES {
            self.buffer.append(&mut self.control);
        }
        while self.long.is_none()
            && self.buffer.len() < GATHERED_BYTES
            && let Some(queued) = next()
        {
            let frame = &queued.frame;
            self.buffer.reserve(USUAL_WRITE_BYTES.saturating_sub(self.buffer.len()));

            if let Some(text) = self.lean.and_then(|fields| frame.lean_text(fields)) {
                write_header(text.len(), &mut self.buffer);
                self.buffer.extend_from_slice(text.as_bytes());
                self.rematches.extend(frame.value().and_then(ServerFrame::rematch));
            } else if frame.size() > GATHERED_BYTES {
                let turn = (frame.size() > LARGE_BYTES).then(|| pay(self.meter.clone(), frame.size()));
                self.long = Some(Box::new(LongFrame { queued, turn, written: None }));
            } else {
                write_header(frame.text().len(), &mut self.buffer);
                self.buffer.extend_from_slice(frame.text().as_bytes());
            }
        }
    }

    fn advance(&mut self, count: usize) {
        self.has_progressed = true;
        if !self.buffer.is_empty() {
            self.buffer.drain(..count);
            if self.buffer.is_empty() {
                self.buffer = Vec::new();
            }
        } else if let Some(LongFrame { queued, written: Some(written), .. }) = self.long.as_deref_mut() {
            *written += count;
            if *written == queued.frame.text().len() {
                self.long = None;
            }
        }
    }
}

fn pay(meter: Meter, bytes: usize) -> BoxFuture<'static, ()> {
    Box::pin(async move {
        meter.turn().await;
        meter.charge_bytes(bytes);
    })
}

fn write_header(length: usize, buffer: &mut Vec<u8>) {
    let header = FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() };
    header.format(length as u64, buffer).expect("a vector takes any write");
}
