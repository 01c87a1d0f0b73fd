//! Writes a socket's frames. Small ones gather into one write; a long one is sent from the text that its receivers
//! share, since a copy in each socket's buffer would be memory that nothing bounds.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_util::future::BoxFuture;
use tokio::io::AsyncWrite;
use tokio::net::TcpStream;
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use super::outbox::Outbox;
use crate::domain::MatchId;
use crate::rooms::QueuedFrame;
use crate::support::{LARGE_BYTES, Meter};
use crate::wire::{LeanFields, ServerFrame};

/// Frames gather up to this size before a write, and past it the outbox holds them.
const GATHERED_BYTES: usize = 4_096;
/// A buffer that grew past this gives its memory back.
const RESTING_CAPACITY: usize = 1_024;

#[derive(Default)]
pub struct FrameWriter {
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
    pub fn new(lean: Option<LeanFields>) -> Self {
        Self { lean, ..Self::default() }
    }

    /// Ready once the outbox is empty, and all that it held is written.
    pub fn poll_write(
        &mut self,
        context: &mut Context<'_>,
        stream: &mut TcpStream,
        outbox: &Outbox,
        meter: &Meter,
    ) -> Poll<io::Result<()>> {
        loop {
            self.gather(outbox, meter);
            let rest = match self.long.as_deref_mut() {
                _ if !self.buffer.is_empty() => &self.buffer[..],
                None => {
                    self.buffer.shrink_to(if self.buffer.capacity() > RESTING_CAPACITY { 0 } else { RESTING_CAPACITY });
                    return Poll::Ready(Ok(()));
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
            match ready!(Pin::new(&mut *stream).poll_write(context, rest))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                count => self.advance(count),
            }
        }
    }

    /// Takes frames from the outbox, without writing them yet.
    pub fn gather(&mut self, outbox: &Outbox, meter: &Meter) {
        if self.long.is_none() && self.buffer.len() < GATHERED_BYTES {
            self.buffer.append(&mut self.control);
        }
        while self.long.is_none()
            && self.buffer.len() < GATHERED_BYTES
            && let Some(queued) = outbox.next()
        {
            let frame = &queued.frame;
            if let Some(text) = self.lean.and_then(|fields| frame.lean_text(fields)) {
                write_header(text.len(), &mut self.buffer);
                self.buffer.extend_from_slice(text.as_bytes());
                self.rematches.extend(frame.value().and_then(ServerFrame::rematch));
            } else if frame.size() > GATHERED_BYTES {
                let turn = (frame.size() > LARGE_BYTES).then(|| pay(meter.clone(), frame.size()));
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
