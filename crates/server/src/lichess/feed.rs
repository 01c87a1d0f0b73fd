//! What both kinds of stream stand on: a player's frames coming in, and lines of JSON going out.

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
use crate::rooms::{Avoided, ClientSink, CloseReason, FrameQueue, Sink};
use crate::services::{Clients, ConnectedClient};
use crate::support::Meter;
use crate::wire::SharedFrame;

/// lichess-bot gives up after 15 s of silence. Writing is also how a vanished client is noticed.
const KEEP_ALIVE: Duration = Duration::from_secs(6);

/// The frames that a socket of this player would get, until its token is revoked or the server stops.
pub struct Feed {
    pub inbox: Arc<Inbox>,
    _client: ConnectedClient,
}

pub struct Inbox {
    unread: Mutex<Unread>,
    changed: Notify,
}

struct Unread {
    frames: FrameQueue,
    is_closed: bool,
}

impl Feed {
    pub async fn open(clients: &Arc<Clients>, me: &SignedIn, meter: Meter) -> Result<Self> {
        let unread = Mutex::new(Unread { frames: FrameQueue::new(meter), is_closed: false });
        let inbox = Arc::new(Inbox { unread, changed: Notify::new() });
        let mut client = clients.connect(inbox.clone());
        client.sign_in(me).await?;
        Ok(Self { inbox, _client: client })
    }

    /// The next frame, or `None` at the end. Nothing is lost if the future is dropped.
    pub async fn next(&self) -> Option<SharedFrame> {
        loop {
            {
                let mut unread = self.inbox.unread.lock();
                let frame = unread.frames.pop().map(|queued| queued.frame);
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
        unread.is_closed = unread.is_closed || !unread.frames.push(frame.clone());
        self.changed.notify_one();
    }

    fn lag_ms(&self) -> Option<u16> {
        None
    }
}

impl ClientSink for Inbox {
    fn avoid(&self, avoided: &Avoided) {
        self.unread.lock().frames.avoid(avoided);
    }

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
