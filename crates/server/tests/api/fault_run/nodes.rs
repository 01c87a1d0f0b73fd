//! A client for servers that may die at any moment, which the rest of the harness treats as a failure.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use reqwest::Method;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

const PATIENCE: Duration = Duration::from_secs(15);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(25);

/// Why a request did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// A broken connection or `unavailable`: it may or may not have been done.
    Unknown,
    /// With this error, which means that it was not done.
    Refused(Value),
}

impl Failure {
    async fn unknown() -> Self {
        sleep(PAUSE_AFTER_FAILURE).await;
        Self::Unknown
    }

    async fn from_error(error: Value) -> Self {
        if error["code"] == "unavailable" || error["code"] == "in_progress" {
            Self::unknown().await
        } else {
            Self::Refused(error)
        }
    }
}

/// The servers of one hall, taken in turn. Whoever stops and starts them keeps the list current.
#[derive(Clone)]
pub struct Nodes {
    base_urls: watch::Sender<Vec<String>>,
    turn: Arc<AtomicUsize>,
    http: reqwest::Client,
}

impl Nodes {
    pub fn new(base_urls: Vec<String>) -> Self {
        let http = reqwest::Client::builder().no_proxy().timeout(PATIENCE).build().unwrap();
        Self { base_urls: watch::Sender::new(base_urls), turn: Arc::default(), http }
    }

    /// While the list is empty, requests wait.
    pub fn replace(&self, base_urls: Vec<String>) {
        self.base_urls.send_replace(base_urls);
    }

    pub async fn post(&self, token: &str, path: &str, body: &Value) -> Result<Value, Failure> {
        self.request(Method::POST, token, path, Some((body, None))).await
    }

    pub async fn post_once(&self, token: &str, path: &str, key: &str, body: &Value) -> Result<Value, Failure> {
        self.request(Method::POST, token, path, Some((body, Some(key)))).await
    }

    /// Reads, as often as it takes to get an answer.
    pub async fn get(&self, token: &str, path: &str) -> Result<Value, Value> {
        loop {
            match self.request(Method::GET, token, path, None).await {
                Ok(body) => return Ok(body),
                Err(Failure::Refused(error)) => return Err(error),
                Err(Failure::Unknown) => {}
            }
        }
    }

    /// Opens a socket, as often as it takes.
    pub async fn socket(&self, token: &str) -> Line {
        loop {
            let base_url = self.next_base_url().await;
            let mut request = format!("{base_url}/api/v1/ws").replacen("http", "ws", 1).into_client_request().unwrap();
            request.headers_mut().insert("authorization", format!("Bearer {token}").parse().unwrap());
            if let Ok(Ok((stream, _))) = timeout(PATIENCE, connect_async_with_config(request, None, true)).await {
                return Line { stream, base_url };
            }
            sleep(PAUSE_AFTER_FAILURE).await;
        }
    }

    /// Whether new requests still go to the node that this socket is on.
    pub fn still_lists(&self, line: &Line) -> bool {
        self.base_urls.borrow().contains(&line.base_url)
    }

    /// An empty token is none. A body may come with an idempotency key.
    async fn request(
        &self,
        method: Method,
        token: &str,
        path: &str,
        body: Option<(&Value, Option<&str>)>,
    ) -> Result<Value, Failure> {
        let mut request = self.http.request(method, format!("{}/api/v1{path}", self.next_base_url().await));
        if !token.is_empty() {
            request = request.bearer_auth(token);
        }
        if let Some((body, key)) = body {
            request = key.into_iter().fold(request.json(body), |request, key| request.header("idempotency-key", key));
        }
        let Ok(response) = request.send().await else { return Err(Failure::unknown().await) };
        match (response.status().is_success(), response.json().await) {
            (true, Ok(body)) => Ok(body),
            (false, Ok(error)) => Err(Failure::from_error(error).await),
            (_, Err(_)) => Err(Failure::unknown().await),
        }
    }

    async fn next_base_url(&self) -> String {
        let mut base_urls = self.base_urls.subscribe();
        let base_urls = base_urls.wait_for(|urls| !urls.is_empty()).await.unwrap();
        base_urls[self.turn.fetch_add(1, Ordering::Relaxed) % base_urls.len()].clone()
    }
}

/// A WebSocket.
pub struct Line {
    stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    base_url: String,
}

impl Line {
    /// Sends a frame and awaits its answer, passing other frames to `on_event`. After a failure, open another.
    pub async fn ask(&mut self, mut frame: Value, mut on_event: impl FnMut(&Value)) -> Result<(), Failure> {
        frame["id"] = json!("asked");
        if self.stream.send(Message::text(frame.to_string())).await.is_ok() {
            while let Ok(Some(frame)) = timeout(PATIENCE, self.receive()).await {
                match frame["type"].as_str() {
                    Some("ok") => return Ok(()),
                    Some("error") => return Err(Failure::from_error(frame).await),
                    _ => on_event(&frame),
                }
            }
        }
        Err(Failure::unknown().await)
    }

    /// The next frame, or `None` once the connection is gone.
    pub async fn receive(&mut self) -> Option<Value> {
        loop {
            if let Message::Text(frame) = self.stream.next().await?.ok()? {
                return Some(serde_json::from_str(&frame).unwrap());
            }
        }
    }
}
