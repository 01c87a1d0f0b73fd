//! The Lichess Bot API, over real HTTP streams.

mod accounts;
mod berserk;
mod board;
mod challenges;
mod exports;
mod games;
mod kinds_of_challenge;
mod lost_streams;
mod required_fields;

use reqwest::{Method, RequestBuilder, Response};
use serde_json::{Value, json};

use crate::harness::{Client, Reply, Table, TestServer, in_time, text};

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
        Self::of(client.request(Method::GET, path)).await
    }

    async fn of(request: RequestBuilder) -> Self {
        let response = in_time("a stream to open", request.send()).await.unwrap();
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

    async fn assert_breaks_off(mut self) {
        in_time("the stream to break off", async {
            while let Ok(chunk) = self.response.chunk().await {
                assert!(chunk.is_some(), "it ended cleanly");
            }
        })
        .await;
    }

    async fn assert_ends(mut self) {
        assert_eq!(self.event().await, None);
    }
}

/// A game of chess at 5+2.
async fn blitz(server: &TestServer) -> Table {
    server.table_with(json!({"game": "chess", "clock": {"initial_ms": 300_000, "increment_ms": 2_000}})).await
}

async fn get_json(client: &Client, path: &str) -> Value {
    Reply::to(client.request(Method::GET, path).header("accept", "application/json")).await.ok()
}
