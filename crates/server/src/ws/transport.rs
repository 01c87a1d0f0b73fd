//! Reads and writes one socket from one task, and keeps its heartbeat.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket};
use futures_util::{SinkExt, StreamExt};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, timeout};

use super::lag::LagMeter;
use super::outbox::Outbox;
use crate::rooms::{ClientSink, CloseReason};

const HEARTBEAT: Duration = Duration::from_secs(15);
/// Counted in beats rather than seconds, so a pause of the server's own is not blamed on its clients.
const MOST_MISSED_BEATS: u8 = 3;
/// How long a client has to take the closing frame, and answer it.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);
/// A slow reader gets longer, so that it can still learn why it was closed.
const SLOW_CLOSE_TIMEOUT: Duration = Duration::from_secs(30);

pub enum Incoming {
    Text(Utf8Bytes),
    Binary,
    /// The socket is finished; with a reason if the server is the one to close it.
    End(Option<CloseReason>),
}

pub struct SocketTransport {
    socket: WebSocket,
    outbox: Arc<Outbox>,
    heartbeat: Interval,
    lag: LagMeter,
    ping_due: bool,
    unflushed: bool,
    silent_beats: u8,
    /// Beats since a frame was last accepted for writing. A ping is due on each, so a healthy socket stays at 0.
    stalled_beats: u8,
}

impl SocketTransport {
    pub fn new(socket: WebSocket, outbox: Arc<Outbox>) -> Self {
        let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        // The first ping goes at once, so that lag is known by the first move.
        Self {
            socket,
            outbox,
            heartbeat,
            lag: LagMeter::new(),
            ping_due: true,
            unflushed: false,
            silent_beats: 0,
            stalled_beats: 0,
        }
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
            self.ping_due = true;
            self.silent_beats += 1;
            self.stalled_beats += 1;
            if self.silent_beats >= MOST_MISSED_BEATS {
                return Poll::Ready(Incoming::End(Some(CloseReason::Silent)));
            }
            if self.stalled_beats > MOST_MISSED_BEATS {
                return Poll::Ready(Incoming::End(Some(CloseReason::TooSlow)));
            }
        }
        match self.poll_write(context) {
            Poll::Ready(Err(_)) => return Poll::Ready(Incoming::End(None)),
            _ if self.outbox.closing().is_some() => return Poll::Ready(Incoming::End(self.outbox.closing())),
            _ if !self.outbox.takes_requests() => return Poll::Pending,
            _ => {}
        }
        let message = ready!(self.socket.poll_next_unpin(context));
        self.silent_beats = 0;
        Poll::Ready(match message {
            Some(Ok(Message::Text(text))) => Incoming::Text(text),
            Some(Ok(Message::Binary(_))) => Incoming::Binary,
            Some(Ok(control @ (Message::Ping(_) | Message::Pong(_)))) => {
                if let Message::Pong(payload) = control
                    && let Some(lag_ms) = self.lag.pong(&payload)
                {
                    self.outbox.set_lag_ms(lag_ms);
                }
                context.waker().wake_by_ref();
                return Poll::Pending;
            }
            Some(Err(error)) => Incoming::End(is_too_large(error).then_some(CloseReason::TooLarge)),
            Some(Ok(Message::Close(_))) | None => Incoming::End(None),
        })
    }

    /// Ready once the outbox is empty and flushed. Frames that are queued together leave in one write.
    fn poll_write(&mut self, context: &mut Context<'_>) -> Poll<Result<(), axum::Error>> {
        loop {
            ready!(self.socket.poll_ready_unpin(context))?;
            let message = if std::mem::take(&mut self.ping_due) {
                Message::Ping(self.lag.ping())
            } else if let Some(frame) = self.outbox.next() {
                Message::Text(frame)
            } else {
                break;
            };
            self.socket.start_send_unpin(message)?;
            self.unflushed = true;
            self.stalled_beats = 0;
        }
        if self.unflushed {
            ready!(self.socket.poll_flush_unpin(context))?;
            self.unflushed = false;
        }
        Poll::Ready(Ok(()))
    }

    pub async fn close(mut self: Box<Self>, reason: Option<CloseReason>) {
        let limit = if reason == Some(CloseReason::TooSlow) { SLOW_CLOSE_TIMEOUT } else { CLOSE_TIMEOUT };
        let closing = async {
            let Some(reason) = reason else { return self.socket.close().await };
            self.outbox.close(reason);
            poll_fn(|context| self.poll_write(context)).await?;
            let (code, text) = close_code_and_text(reason);
            self.socket.send(Message::Close(Some(CloseFrame { code, reason: Utf8Bytes::from_static(text) }))).await?;
            // Hanging up with input unread resets the connection, and the client may lose the closing frame.
            while self.socket.next().await.is_some_and(|message| message.is_ok()) {}
            if reason == CloseReason::TooLarge {
                tokio::time::sleep(CLOSE_TIMEOUT / 8).await;
            }
            Ok(())
        };
        let _ = timeout(limit, closing).await;
    }
}

fn is_too_large(error: axum::Error) -> bool {
    matches!(error.into_inner().downcast_ref(), Some(tungstenite::Error::Capacity(_)))
}

fn close_code_and_text(reason: CloseReason) -> (u16, &'static str) {
    match reason {
        CloseReason::TooLarge => (1009, "the frame is too large"),
        CloseReason::ShuttingDown => (1012, "the server is shutting down"),
        CloseReason::CutOff => (1012, "this node is cut off from its cluster"),
        CloseReason::TooSlow => (1013, "the client reads too slowly"),
        CloseReason::Silent => (1001, "the client has been silent for too long"),
        CloseReason::Revoked => (1008, "the token is no longer valid"),
        CloseReason::Unverified => (1011, "the token could not be checked"),
    }
}
