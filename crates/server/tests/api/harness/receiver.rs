//! A webhook's receiver, on loopback.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio_util::task::AbortOnDropHandle;

use super::{Client, eventually};

pub const PRIVATE_HOOKS: &str = "--webhook-private-addresses";

#[derive(Clone)]
pub struct Received {
    pub headers: HeaderMap,
    pub body: String,
}

pub struct Receiver {
    pub url: String,
    shared: Arc<Mutex<Shared>>,
    _serving: AbortOnDropHandle<std::io::Result<()>>,
}

struct Shared {
    received: Vec<Received>,
    /// Without one, it never replies.
    status: Option<u16>,
}

impl Receiver {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/hook", listener.local_addr().unwrap());
        let shared = Arc::new(Mutex::new(Shared { received: Vec::new(), status: Some(204) }));
        let own = shared.clone();
        let receive = async move |headers: HeaderMap, body: String| {
            let status = {
                let mut shared = own.lock().unwrap();
                shared.received.push(Received { headers, body });
                shared.status
            };
            let Some(status) = status else { return std::future::pending().await };
            (StatusCode::from_u16(status).unwrap(), [("location", "/hook")])
        };
        let serving = axum::serve(listener, Router::new().route("/hook", post(receive))).into_future();
        Self { url, shared, _serving: AbortOnDropHandle::new(tokio::spawn(serving)) }
    }

    /// Makes a hook that leads here.
    pub async fn subscribe(&self, server: &Client, types: Value) -> Value {
        server.admin().post("/admin/webhooks", json!({"url": self.url, "types": types})).await.created()
    }

    pub fn reply_with(&self, status: Option<u16>) {
        self.shared.lock().unwrap().status = status;
    }

    pub fn received(&self) -> Vec<Received> {
        self.shared.lock().unwrap().received.clone()
    }

    pub async fn wait_for(&self, count: usize) -> Vec<Received> {
        eventually("deliveries", async || self.shared.lock().unwrap().received.len() >= count).await;
        self.received()
    }
}

impl Received {
    pub fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }

    pub fn event(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}
