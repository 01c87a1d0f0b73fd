//! Makes one row's request, and keeps every byte of the answer.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async};

use super::scene::Scene;
use super::table::{FRAME, Role, Row};
use crate::harness::{Reply, Socket, in_time, text};

pub struct Outcome {
    /// `ok`, or the error code.
    pub code: String,
    pub heard: String,
}

impl Outcome {
    fn of(succeeded: bool, heard: String) -> Self {
        let error: Value = serde_json::from_str(&heard).unwrap_or_default();
        let code = if succeeded { "ok" } else { error["code"].as_str().unwrap_or("no code") };
        Self { code: code.to_owned(), heard }
    }
}

pub async fn attempt(scene: &Scene<'_>, row: &Row, role: Role) -> Outcome {
    let (target, body) = (scene.fill(&row.target, role), scene.fill(row.body, role).replace("\\n", "\n"));
    if row.method == FRAME {
        let mut frame: Value = serde_json::from_str(&body).unwrap();
        frame["type"] = target.into();
        return Line::open(scene, role).await.ask(frame).await;
    }
    if target == "/api/v1/ws" {
        return handshake(scene, role).await;
    }
    let reply = Reply::to(scene.client(role).request(row.method.parse().unwrap(), &target).body(body)).await;
    let outcome = Outcome::of((200..300).contains(&reply.status), reply.body.clone());
    if ["unauthorized", "forbidden"].contains(&&*outcome.code) {
        reply.refused(&outcome.code);
    }
    outcome
}

async fn handshake(scene: &Scene<'_>, role: Role) -> Outcome {
    match Socket::connect(scene.stage.server.address(), scene.token(role)).await {
        Ok(_) => Outcome::of(true, String::new()),
        Err(Error::Http(reply)) => Outcome::of(false, String::from_utf8(reply.into_body().unwrap()).unwrap()),
        Err(error) => panic!("the handshake broke: {error}"),
    }
}

/// A socket that, unlike the harness's, skips no frame.
pub struct Line {
    stream: WebSocketStream<TcpStream>,
    heard: String,
}

impl Line {
    /// Goes on whether or not the role's token is accepted.
    pub async fn open(scene: &Scene<'_>, role: Role) -> Self {
        let address = scene.stage.server.address();
        let connection = TcpStream::connect(address).await.unwrap();
        connection.set_nodelay(true).unwrap();
        let opening = client_async(format!("ws://{address}/api/v1/ws"), connection);
        let mut line = Self { stream: in_time("the handshake", opening).await.unwrap().0, heard: String::new() };
        if let Some(token) = scene.token(role) {
            line.ask(json!({"type": "auth", "token": token})).await;
        }
        line
    }

    /// The frame's answer, with all that the socket has heard since it opened.
    pub async fn ask(&mut self, mut frame: Value) -> Outcome {
        frame["id"] = "asked".into();
        self.stream.send(Message::text(frame.to_string())).await.unwrap();
        loop {
            let message = in_time("an answer", self.stream.next()).await.expect("the socket closed").unwrap();
            let Message::Text(received) = message else { continue };
            self.heard.push_str(&received);
            let received: Value = serde_json::from_str(&received).unwrap();
            if received["id"] == frame["id"] {
                let code = if received["type"] == "ok" { "ok" } else { text(&received["code"]) };
                return Outcome { code: code.to_owned(), heard: self.heard.clone() };
            }
        }
    }
}
