//! A WebSocket client. It reads only when asked to, so one left alone is a silent, stalled client.

use std::collections::VecDeque;
use std::net::SocketAddr;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async};

use super::reply::Refusal;
use super::{in_time, text};

/// Frames with no fixed place among a match's events; skipped unless a test asks for them.
const NOTICES: [&str; 3] = ["presence", "match_started", "invited"];

pub struct Socket {
    stream: WebSocketStream<TcpStream>,
    /// Frames that arrived while an answer was awaited.
    unread: VecDeque<Value>,
    last_id: u64,
}

impl Socket {
    pub async fn connect(address: SocketAddr, token: Option<&str>) -> Result<Self, Error> {
        Self::connect_with("", address, token).await
    }

    pub async fn connect_with(query: &str, address: SocketAddr, token: Option<&str>) -> Result<Self, Error> {
        let mut request = format!("ws://{address}/api/v1/ws{query}").into_client_request()?;
        if let Some(token) = token {
            let bearer = format!("Bearer {token}").parse().unwrap();
            request.headers_mut().insert("authorization", bearer);
        }
        let connection = TcpStream::connect(address).await?;
        connection.set_nodelay(true)?;
        let (stream, _) = in_time("the handshake", client_async(request, connection)).await?;
        Ok(Self { stream, unread: VecDeque::new(), last_id: 0 })
    }

    /// Sends a frame as it is, and awaits nothing.
    pub async fn send(&mut self, frame: Value) {
        self.send_message(Message::text(frame.to_string())).await;
    }

    pub async fn send_message(&mut self, message: Message) {
        in_time("room to send", self.stream.send(message)).await.unwrap();
    }

    /// Sends a frame with a new `id`, and awaits its answer. Earlier frames stay to be read.
    pub async fn ask(&mut self, mut frame: Value) -> Answer {
        self.last_id += 1;
        frame["id"] = self.last_id.into();
        self.send(frame).await;
        loop {
            let frame = self.receive().await;
            if frame["id"] == self.last_id {
                return Answer(frame);
            }
            self.unread.push_back(frame);
        }
    }

    /// Watches a match, and returns the snapshot.
    pub async fn watch(&mut self, id: &str) -> Value {
        self.ask(json!({"type": "watch", "match_id": id})).await.ok();
        self.expect("snapshot").await
    }

    pub async fn play(&mut self, id: &str, played: &str) -> Answer {
        self.ask(json!({"type": "move", "match_id": id, "move": played})).await
    }

    pub async fn say(&mut self, id: &str, message: &str) -> Answer {
        self.ask(json!({"type": "chat", "match_id": id, "text": message})).await
    }

    pub async fn ping(&mut self) -> Answer {
        self.ask(json!({"type": "ping"})).await
    }

    /// The next frame, which must be of this type.
    pub async fn expect(&mut self, kind: &str) -> Value {
        loop {
            let frame = self.any().await;
            if frame["type"] == kind {
                return frame;
            }
            assert!(NOTICES.contains(&text(&frame["type"])), "expected {kind}, got {frame}");
        }
    }

    /// The next frame, whatever it is.
    pub async fn any(&mut self) -> Value {
        match self.unread.pop_front() {
            Some(frame) => frame,
            None => self.receive().await,
        }
    }

    /// Asserts that a round trip brings nothing but notices.
    pub async fn expect_nothing(&mut self) {
        self.ping().await.ok();
        self.unread.retain(|frame| !NOTICES.contains(&text(&frame["type"])));
        assert!(self.unread.is_empty(), "unexpected frames: {:?}", self.unread);
    }

    /// Reads up to the server's next protocol ping, and answers it.
    pub async fn answer_heartbeat(&mut self) {
        while !self.message().await.expect("closed before the heartbeat").is_ping() {}
        // Reading the ping has queued the pong.
        self.stream.flush().await.unwrap();
    }

    /// Reads to the end, and returns the close code if the server gave one.
    pub async fn closed(&mut self) -> Option<u16> {
        in_time("the socket to close", async {
            loop {
                if let Message::Close(frame) = self.message().await? {
                    return frame.map(|frame| frame.code.into());
                }
            }
        })
        .await
    }

    async fn receive(&mut self) -> Value {
        in_time("a text frame", async {
            loop {
                match self.message().await {
                    Some(Message::Text(frame)) => return serde_json::from_str(&frame).unwrap(),
                    Some(Message::Ping(_) | Message::Pong(_)) => {}
                    other => panic!("expected a text frame, got {other:?}"),
                }
            }
        })
        .await
    }

    async fn message(&mut self) -> Option<Message> {
        in_time("a frame", self.stream.next()).await?.ok()
    }
}

/// The `ok` or `error` for one frame.
#[must_use = "say what the answer should be"]
pub struct Answer(Value);

impl Answer {
    #[track_caller]
    pub fn ok(self) {
        assert_eq!(self.0["type"], "ok", "{}", self.0);
    }

    #[track_caller]
    pub fn refused(self, code: &str) -> Refusal {
        assert_eq!(self.0["type"], "error", "{}", self.0);
        assert_eq!(self.0["code"], code, "{}", self.0);
        Refusal::of(&self.0)
    }
}
