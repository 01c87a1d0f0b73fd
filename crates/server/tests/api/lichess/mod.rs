//! The Lichess Bot API, over real HTTP streams.

mod accounts;
mod berserk;
mod challenges;
mod games;

use reqwest::{Method, Response};
use serde_json::Value;

use crate::harness::{Client, Reply, in_time, text};

async fn post(client: &Client, path: &str) -> Reply {
    Reply::to(client.request(Method::POST, path)).await
}

async fn post_form(client: &Client, path: &str, form: &[(&str, &str)]) -> Reply {
    Reply::to(client.request(Method::POST, path).form(form)).await
}

async fn post_json(client: &Client, path: &str, body: Value) -> Reply {
    Reply::to(client.request(Method::POST, path).json(&body)).await
}

/// Asserts an error in Lichess's shape, whose words hold `cause`.
#[track_caller]
fn assert_error(reply: Reply, status: u16, cause: &str) {
    assert_eq!(reply.expect_status(status).header("content-type"), "application/json");
    let body: Value = serde_json::from_str(&reply.body).unwrap();
    assert!(text(&body["error"]).contains(cause), "{body} does not name {cause:?}");
}

struct Stream {
    response: Response,
    unread: Vec<u8>,
}

impl Stream {
    async fn events(client: &Client) -> Self {
        Self::open(client, "/api/stream/event").await
    }

    async fn game(client: &Client, id: &str) -> Self {
        Self::open(client, &format!("/api/bot/game/stream/{id}")).await
    }

    async fn open(client: &Client, path: &str) -> Self {
        let response = in_time(path, client.request(Method::GET, path).send()).await.unwrap();
        assert_eq!(response.status(), 200);
        assert_eq!(response.headers()["content-type"], "application/x-ndjson");
        assert_eq!(response.headers()["transfer-encoding"], "chunked");
        Self { response, unread: Vec::new() }
    }

    /// `None` at a clean end.
    async fn line(&mut self) -> Option<String> {
        loop {
            if let Some(end) = self.unread.iter().position(|&byte| byte == b'\n') {
                return Some(String::from_utf8(self.unread.drain(..=end).collect()).unwrap());
            }
            self.unread.extend(self.response.chunk().await.unwrap()?);
        }
    }

    async fn event(&mut self) -> Option<Value> {
        in_time("an event", async {
            loop {
                let line = self.line().await?;
                if line != "\n" {
                    return Some(serde_json::from_str(&line).unwrap());
                }
            }
        })
        .await
    }

    async fn next(&mut self) -> Value {
        self.event().await.expect("the stream ended")
    }

    async fn assert_ends(mut self) {
        assert_eq!(self.event().await, None);
    }
}
