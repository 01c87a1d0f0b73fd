//! What both kinds of stream stand on: a player's frames coming in, and lines of JSON going out.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::response::Response;
use futures_util::stream;
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::Notify;
use tokio::time::timeout;

use super::reply::ndjson;
use crate::domain::{Result, SignedIn};
use crate::rooms::{ClientSink, CloseReason, Sink};
use crate::services::{Clients, ConnectedClient};
use crate::wire::SharedFrame;

/// lichess-bot gives up after 15 s of silence. Writing is also how a vanished client is noticed.
const KEEP_ALIVE: Duration = Duration::from_secs(6);
/// As for a socket, a stream that falls this far behind is closed.
const MOST_BYTES: usize = 1 << 20;

/// The frames that a socket of this player would get, until its token is revoked or the server stops.
pub struct Feed {
    pub inbox: Arc<Inbox>,
    _client: ConnectedClient,
}

#[derive(Default)]
pub struct Inbox {
    unread: Mutex<Unread>,
    changed: Notify,
}

#[derive(Default)]
struct Unread {
    frames: VecDeque<SharedFrame>,
    bytes: usize,
    is_closed: bool,
}

impl Feed {
    pub async fn open(clients: &Arc<Clients>, me: &SignedIn) -> Result<Self> {
        let inbox = Arc::<Inbox>::default();
        let mut client = clients.connect(inbox.clone());
        client.sign_in(me).await?;
        Ok(Self { inbox, _client: client })
    }

    /// The next frame, or `None` at the end. Nothing is lost if the future is dropped.
    pub async fn next(&self) -> Option<SharedFrame> {
        loop {
            {
                let mut unread = self.inbox.unread.lock();
                let frame = unread.frames.pop_front().inspect(|frame| unread.bytes -= frame.text().len());
                if frame.is_some() || unread.is_closed {
                    return frame;
                }
            }
            self.inbox.changed.notified().await;
        }
    }
}

impl Sink for Inbox {
    fn send(&self, frame: &SharedFrame) {
        let mut unread = self.unread.lock();
        if unread.bytes > MOST_BYTES {
            *unread = Unread { is_closed: true, ..Unread::default() };
        } else if !unread.is_closed {
            unread.bytes += frame.text().len();
            unread.frames.push_back(frame.clone());
        }
        self.changed.notify_one();
    }

    fn lag_ms(&self) -> Option<u16> {
        None
    }
}

impl ClientSink for Inbox {
    fn close(&self, _: CloseReason) {
        self.unread.lock().is_closed = true;
        self.changed.notify_one();
    }
}

pub trait LineSource: Send + 'static {
    /// The next line, or `None` at the end. Nothing is lost if the future is dropped.
    fn next(&mut self) -> impl Future<Output = Option<Value>> + Send;
}

pub fn stream_lines(source: impl LineSource) -> Response {
    ndjson(Body::from_stream(stream::unfold(source, |mut source| async {
        let line = match timeout(KEEP_ALIVE, source.next()).await {
            Ok(value) => format!("{}\n", value?),
            Err(_) => "\n".to_owned(),
        };
        Some((Ok::<_, Infallible>(line), source))
    })))
}
