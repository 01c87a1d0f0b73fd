//! What both kinds of stream stand on: a player's frames coming in, and lines of JSON going out.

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
use crate::domain::{Error, Result, SignedIn};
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
    closed: Option<CloseReason>,
}

impl Feed {
    pub async fn open(clients: &Arc<Clients>, me: &SignedIn, meter: Meter) -> Result<Self> {
        let unread = Mutex::new(Unread { frames: FrameQueue::new(meter), closed: None });
        let inbox = Arc::new(Inbox { unread, changed: Notify::new() });
        let mut client = clients.connect(inbox.clone());
        client.sign_in(me).await?;
        Ok(Self { inbox, _client: client })
    }

    /// Nothing is lost if the future is dropped.
    pub async fn next(&self) -> Result<SharedFrame, End> {
        loop {
            {
                let mut unread = self.inbox.unread.lock();
                match (unread.frames.pop(), unread.closed) {
                    (Some(queued), _) => return Ok(queued.frame),
                    (None, Some(CloseReason::Revoked)) => return Err(End::Finished),
                    (None, Some(_)) => return Err(End::BrokenOff),
                    (None, None) => {}
                }
            }
            self.inbox.changed.notified().await;
        }
    }

    /// Runs `work` for a stream that needs no frames, but ends when the others do.
    pub async fn unless_closed<T>(&self, work: impl Future<Output = T>) -> Result<T, End> {
        let closed = async {
            loop {
                self.next().await?;
            }
        };
        tokio::select! {
            biased;
            end = closed => end,
            value = work => Ok(value),
        }
    }
}

impl Sink for Inbox {
    fn send(&self, frame: &SharedFrame) {
        let mut unread = self.unread.lock();
        if unread.closed.is_none() && !unread.frames.push(frame.clone()) {
            unread.closed = Some(CloseReason::TooSlow);
        }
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

    fn close(&self, reason: CloseReason) {
        self.unread.lock().closed.get_or_insert(reason);
        self.changed.notify_one();
    }
}

pub enum End {
    Finished,
    /// The body is left unfinished, since clients reconnect only after an error.
    BrokenOff,
}

impl From<Error> for End {
    fn from(_: Error) -> Self {
        Self::BrokenOff
    }
}

pub trait LineSource: Send + 'static {
    /// Nothing is lost if the future is dropped.
    fn next(&mut self) -> impl Future<Output = Result<Value, End>> + Send;
}

pub fn stream_lines(source: impl LineSource) -> Response {
    ndjson(Body::from_stream(stream::try_unfold(source, |mut source| async {
        match timeout(KEEP_ALIVE, source.next()).await {
            Ok(Ok(value)) => Ok(Some((format!("{value}\n"), source))),
            Ok(Err(End::Finished)) => Ok(None),
            Ok(Err(End::BrokenOff)) => {
                // An error discards what has not been flushed.
                tokio::task::yield_now().await;
                Err(Error::interrupted())
            }
            Err(_) => Ok(Some(("\n".to_owned(), source))),
        }
    })))
}
