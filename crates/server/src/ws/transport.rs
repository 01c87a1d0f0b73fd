//! Reads and writes one socket from one task, and keeps its heartbeat.

use std::future::poll_fn;
use std::io::{self, Read, Write};
use std::mem;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, ReadBuf};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};
use tungstenite::error::ProtocolError;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig, WebSocketContext};
use tungstenite::{Message, Utf8Bytes};

use super::lag::LagMeter;
use super::outbox::Outbox;
use crate::domain::MatchId;
use crate::http::{ClientStream, FRAME_BYTES, ReadHalf};
use crate::rooms::{ClientSink, CloseReason};
use crate::support::{BYTES_PER_REQUEST, Meter};

const HEARTBEAT: Duration = Duration::from_secs(15);
/// Counted in beats rather than seconds, so a pause of the server's own is not blamed on its clients.
const MOST_MISSED_BEATS: u8 = 3;
/// How long a client has to take the closing frame, and answer it.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);
/// A slow reader gets longer, so that it can still learn why it was closed.
const SLOW_CLOSE_TIMEOUT: Duration = Duration::from_secs(30);

/// The default of 128 KiB is zeroed before every read, which costs more than the move does.
const READ_BUFFER: usize = 256;
/// A socket is not read while this much of its pongs is unsent.
const MOST_CONTROL_BYTES: usize = 1_024;

pub enum Incoming {
    Text(Utf8Bytes),
    Binary,
    /// A ping, a pong that was not asked for, or part of a long frame: nothing to act on, but not free.
    Other,
    /// A lean socket has been told that this match has this rematch.
    Rematch(MatchId, MatchId),
    /// The socket is finished; with a reason if the server is the one to close it.
    End(Option<CloseReason>),
}

pub struct SocketTransport {
    /// The other half is the outbox's.
    stream: ReadHalf,
    /// Reads frames, and answers control frames.
    protocol: WebSocketContext,

    outbox: Arc<Outbox>,
    pub meter: Meter,
    heartbeat: Interval,
    lag: LagMeter,
    /// Since the last that was reported.
    bytes_read: usize,
    silent_beats: u8,
    /// Beats since the client last took anything. A ping is due on each, so a healthy socket stays at 0.
    stalled_beats: u8,
}

/// The socket as tungstenite sees it. What that writes goes out between the outbox's frames.
struct ProtocolIo<'a, 'b> {
    stream: &'a mut ReadHalf,
    context: &'a mut Context<'b>,
    outbox: &'a Outbox,
    bytes_read: &'a mut usize,
}

impl SocketTransport {
    /// `unread` is what came behind the handshake.
    pub fn new(stream: ClientStream, unread: Vec<u8>, outbox: Arc<Outbox>, meter: Meter) -> Self {
        let (stream, write_half) = stream.into_split();
        outbox.writer.lock().stream = Some(write_half);
        let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .max_frame_size(Some(FRAME_BYTES))
            .max_message_size(Some(FRAME_BYTES));
        let protocol = WebSocketContext::from_partially_read(unread, Role::Server, Some(config));

        let mut transport = Self {
            stream,
            protocol,
            outbox,
            meter,
            heartbeat,
            lag: LagMeter::new(),
            bytes_read: 0,
            silent_beats: 0,
            stalled_beats: 0,
        };
        // At once, so that lag is known by the first move.
        transport.ping();
        transport
    }

    /// Sends whatever the outbox holds until the client says something.
    pub async fn next(&mut self) -> Incoming {
        poll_fn(|context| self.poll_next(context)).await
    }

    /// Awaits `work` without reading, while events still go out.
    pub async fn keep_writing_during(&mut self, mut work: Pin<&mut impl Future<Output = ()>>) {
        poll_fn(|context| {
            let progress = work.as_mut().poll(context);
            if progress.is_pending() {
                self.outbox.listen(context);
                // A failure shows again at the next read.
                let _ = self.poll_write(context);
            }
            progress
        })
        .await;
    }

    fn poll_next(&mut self, context: &mut Context<'_>) -> Poll<Incoming> {
        self.outbox.listen(context);
        while self.heartbeat.poll_tick(context).is_ready() {
            self.ping();
            self.silent_beats += 1;
            self.stalled_beats =
                if mem::take(&mut self.outbox.writer.lock().has_progressed) { 1 } else { self.stalled_beats + 1 };
            if self.silent_beats >= MOST_MISSED_BEATS {
                return Poll::Ready(Incoming::End(Some(CloseReason::Silent)));
            }
            if self.stalled_beats > MOST_MISSED_BEATS {
                return Poll::Ready(Incoming::End(Some(CloseReason::TooSlow)));
            }
        }
        let (mut writer, next) = (self.outbox.writer.lock(), &mut || self.outbox.next());
        // A rematch comes before the write, so that its snapshot shares a packet with the news of it.
        writer.gather(next);
        let has_failed = writer.rematches.is_empty() && matches!(writer.poll_write(context, next), Poll::Ready(Err(_)));
        if let Some((id, rematch)) = writer.rematches.pop() {
            return Poll::Ready(Incoming::Rematch(id, rematch));
        }
        if has_failed {
            return Poll::Ready(Incoming::End(None));
        }
        if !self.outbox.takes_requests() || writer.control.len() > MOST_CONTROL_BYTES {
            return self.outbox.closing().map_or(Poll::Pending, |reason| Poll::Ready(Incoming::End(Some(reason))));
        }
        drop(writer);
        let message = ready!(self.poll_read(context));
        self.silent_beats = 0;
        Poll::Ready(match message {
            Ok(Some(Message::Text(text))) => Incoming::Text(text),
            Ok(Some(Message::Binary(_))) => Incoming::Binary,
            Ok(Some(Message::Pong(payload))) if let Some(lag_ms) = self.lag.pong(&payload) => {
                self.outbox.set_lag_ms(lag_ms);
                context.waker().wake_by_ref();
                return Poll::Pending;
            }
            Ok(Some(Message::Close(_))) => Incoming::End(None),
            Ok(_) => Incoming::Other,
            Err(error) => Incoming::End(reason_for(&error)),
        })
    }

    /// The next message, or `None` if a request's worth of bytes has come without one.
    fn poll_read(&mut self, context: &mut Context<'_>) -> Poll<tungstenite::Result<Option<Message>>> {
        let Self { stream, protocol, outbox, bytes_read, .. } = self;
        let mut io = ProtocolIo { stream, context, outbox, bytes_read };
        let message = match protocol.read(&mut io) {
            Err(tungstenite::Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => {
                if *bytes_read < BYTES_PER_REQUEST {
                    return Poll::Pending;
                }
                Ok(None)
            }
            Ok(control @ (Message::Ping(_) | Message::Close(_))) => {
                // Its answer is only queued. After a close, the result says that the socket has ended.
                let _ = protocol.flush(&mut io);
                Ok(Some(control))
            }
            message => message.map(Some),
        };
        self.bytes_read = 0;
        Poll::Ready(message)
    }

    fn poll_write(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.outbox.writer.lock().poll_write(context, &mut || self.outbox.next())
    }

    fn ping(&mut self) {
        let frame = Frame::ping(self.lag.ping());
        self.queue_control(frame);
    }

    fn queue_control(&mut self, frame: Frame) {
        frame.format(&mut self.outbox.writer.lock().control).expect("a vector takes any write");
    }

    pub async fn close(mut self: Box<Self>, reason: Option<CloseReason>) {
        let limit = if reason == Some(CloseReason::TooSlow) { SLOW_CLOSE_TIMEOUT } else { CLOSE_TIMEOUT };
        let closing = async {
            let Some(reason) = reason else {
                self.outbox.discard();
                return poll_fn(|context| self.poll_write(context)).await;
            };
            self.outbox.close(reason);
            poll_fn(|context| self.poll_write(context)).await?;
            let (code, text) = close_code_and_text(reason);
            self.queue_control(Frame::close(Some(CloseFrame {
                code: code.into(),
                reason: Utf8Bytes::from_static(text),
            })));
            poll_fn(|context| self.poll_write(context)).await?;
            // Hanging up with input unread resets the connection, and the client may lose the closing frame.
            loop {
                match poll_fn(|context| self.poll_read(context)).await {
                    Ok(Some(Message::Close(_))) => return Ok(()),
                    Ok(_) => drop(self.meter.turn().await),
                    Err(_) => return self.discard_input().await,
                }
            }
        };
        let _ = timeout(limit, closing).await;
    }

    /// Reads until the client hangs up, for when its bytes can no longer be read as frames.
    async fn discard_input(&mut self) -> io::Result<()> {
        // Dropping the write half tells the client that nothing more is coming.
        self.outbox.detach();
        let mut discarded = vec![0; BYTES_PER_REQUEST];
        while self.stream.read(&mut discarded).await? > 0 {
            self.meter.turn().await;
        }
        Ok(())
    }
}

impl Drop for SocketTransport {
    fn drop(&mut self) {
        self.outbox.detach();
    }
}

impl Read for ProtocolIo<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut buffer = ReadBuf::new(buffer);
        if *self.bytes_read >= BYTES_PER_REQUEST
            || Pin::new(&mut *self.stream).poll_read(self.context, &mut buffer)?.is_pending()
        {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        *self.bytes_read += buffer.filled().len();
        Ok(buffer.filled().len())
    }
}

impl Write for ProtocolIo<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.outbox.writer.lock().control.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Nothing if the client is simply gone.
fn reason_for(error: &tungstenite::Error) -> Option<CloseReason> {
    match error {
        tungstenite::Error::Capacity(_) => Some(CloseReason::TooLarge),
        tungstenite::Error::Utf8(_) => Some(CloseReason::NotUtf8),
        tungstenite::Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => None,
        tungstenite::Error::Protocol(_) => Some(CloseReason::BadFrame),
        _ => None,
    }
}

fn close_code_and_text(reason: CloseReason) -> (u16, &'static str) {
    match reason {
        CloseReason::TooLarge => (1009, "the frame is too large"),
        CloseReason::NotUtf8 => (1007, "the text is not UTF-8"),
        CloseReason::BadFrame => (1002, "the frame breaks the WebSocket protocol"),
        CloseReason::ShuttingDown => (1012, "the server is shutting down"),
        CloseReason::CutOff => (1012, "this node is cut off from its cluster"),
        CloseReason::TooSlow => (1013, "the client reads too slowly"),
        CloseReason::Silent => (1001, "the client has been silent for too long"),
        CloseReason::Revoked => (1008, "the token is no longer valid"),
        CloseReason::Unverified => (1011, "the token could not be checked"),
    }
}
