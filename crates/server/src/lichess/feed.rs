//! What both kinds of stream stand on: a switchboard line coming in, and lines of JSON going out.

use std::convert::Infallible;
use std::future::poll_fn;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use axum::body::Body;
use axum::response::Response;
use futures_util::stream;
use serde_json::Value;
use tokio::time::timeout;

use super::game::Frame;
use super::reply::ndjson;
use crate::api::extract::{Bearer, SignedIn};
use crate::app::App;
use crate::error::Result;
use crate::record::PlayerId;
use crate::sockets::{Line, Outbox};

/// lichess-bot gives up after 15 s of silence. Writing is also how a vanished client is noticed.
const KEEP_ALIVE: Duration = Duration::from_secs(6);

/// The frames that a socket of this player would get, until its token is revoked or the server stops.
pub struct Feed {
    pub app: Arc<App>,
    pub player: PlayerId,
    line: Line,
}

impl Feed {
    pub async fn open(app: Arc<App>, me: &SignedIn, token: &Bearer) -> Result<Self> {
        let mut line = app.switchboard.open();
        line.sign_in(me.id(), token.hash()?);
        // A revocation since the first check may have looked for lines before this one was listed.
        app.players.authenticate(token.0.as_deref().unwrap_or_default()).await?;
        Ok(Self { app, player: me.id(), line })
    }

    pub fn outbox(&self) -> Arc<Outbox> {
        self.line.outbox.clone()
    }

    pub async fn frame(&self) -> Option<Frame> {
        let outbox = &self.line.outbox;
        let text = poll_fn(|context| {
            outbox.listen(context);
            let is_closing = outbox.closing().is_some();
            match outbox.next() {
                None if !is_closing => Poll::Pending,
                text => Poll::Ready(text),
            }
        });
        serde_json::from_str(&text.await?).inspect_err(|error| tracing::error!(%error, "unreadable frame")).ok()
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        // As for a socket, a queue ticket's grace starts when the line goes.
        self.app.matchmaker.attend(self.player);
    }
}

pub trait Source: Send + 'static {
    /// The next line, or `None` at the end. Nothing is lost if the future is dropped.
    fn next(&mut self) -> impl Future<Output = Option<Value>> + Send;
}

pub fn respond(source: impl Source) -> Response {
    ndjson(Body::from_stream(stream::unfold(source, |mut source| async {
        let line = match timeout(KEEP_ALIVE, source.next()).await {
            Ok(value) => format!("{}\n", value?),
            Err(_) => "\n".to_owned(),
        };
        Some((Ok::<_, Infallible>(line), source))
    })))
}
