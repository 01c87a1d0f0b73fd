//! HTTP clients: anonymous, admin, or a player.

use std::net::SocketAddr;
use std::ops::Deref;
use std::sync::{Arc, Mutex};

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use super::{ADMIN_TOKEN, Reply, Socket, array, text};

/// Talks to one server. Paths are under `/api/v1`, except in [`Self::fetch`] and [`Self::request`].
#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    /// Shared by all clients of a server, whose port changes at each restart.
    address: Arc<Mutex<SocketAddr>>,
    token: Option<String>,
}

impl Client {
    pub(super) fn new(address: SocketAddr) -> Self {
        // No idle connections: a jump in time would close them under the next request.
        let http = reqwest::Client::builder().tls_built_in_root_certs(false).no_proxy().pool_max_idle_per_host(0);
        Self { http: http.build().unwrap(), address: Arc::new(Mutex::new(address)), token: None }
    }

    pub(super) fn follow(&self, address: SocketAddr) {
        *self.address.lock().unwrap() = address;
    }

    pub fn address(&self) -> SocketAddr {
        *self.address.lock().unwrap()
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { token: Some(token.to_owned()), ..self.clone() }
    }

    pub fn admin(&self) -> Self {
        self.with_token(ADMIN_TOKEN)
    }

    /// A request to adjust by hand, and to send with [`Reply::to`].
    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("http://{}{path}", self.address()));
        match &self.token {
            Some(token) => request.bearer_auth(token),
            None => request,
        }
    }

    fn api(&self, method: Method, path: &str) -> RequestBuilder {
        self.request(method, &format!("/api/v1{path}"))
    }

    /// Gets a path outside the API.
    pub async fn fetch(&self, path: &str) -> Reply {
        Reply::to(self.request(Method::GET, path)).await
    }

    pub async fn get(&self, path: &str) -> Reply {
        Reply::to(self.api(Method::GET, path)).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        Reply::to(self.api(Method::DELETE, path)).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Reply {
        Reply::to(self.api(Method::PUT, path).json(&body)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        Reply::to(self.api(Method::POST, path).json(&body)).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Reply {
        Reply::to(self.api(Method::PATCH, path).json(&body)).await
    }

    /// Posts with an `Idempotency-Key`.
    pub async fn post_once(&self, path: &str, key: &str, body: Value) -> Reply {
        Reply::to(self.api(Method::POST, path).header("idempotency-key", key).json(&body)).await
    }

    /// Posts these very bytes, with no content type.
    pub async fn post_bytes(&self, path: &str, body: impl Into<Vec<u8>>) -> Reply {
        Reply::to(self.api(Method::POST, path).body(body.into())).await
    }

    /// The items of a list, page by page. `path` already has a query.
    pub async fn pages(&self, path: &str) -> Vec<Vec<Value>> {
        let mut pages = Vec::new();
        let mut request = self.api(Method::GET, path);
        loop {
            let page = Reply::to(request).await.ok();
            pages.push(array(&page["items"]).to_vec());
            assert!(pages.len() < 100, "{path} never reaches a last page");
            let Some(cursor) = page["next_cursor"].as_str() else {
                return pages;
            };
            request = self.api(Method::GET, path).query(&[("cursor", cursor)]);
        }
    }

    /// Opens a socket, signed in by header when this client has a token.
    pub async fn socket(&self) -> Socket {
        Socket::connect(self.address(), self.token.as_deref()).await.unwrap()
    }

    /// Signs up.
    pub async fn player(&self, name: &str) -> Player {
        let session = self.post("/players", json!({"name": name})).await.created();
        let token = text(&session["token"]).to_owned();
        let id = text(&session["player"]["id"]).to_owned();
        Player { client: self.with_token(&token), id, token }
    }

    /// Signs up, and has the admin set a chess rating.
    pub async fn rated_player(&self, name: &str, rating: i64) -> Player {
        let player = self.player(name).await;
        let path = format!("/admin/players/{}/ratings/chess", player.id);
        self.admin().put(&path, json!({"rating": rating})).await.ok();
        player
    }
}

/// A client with an account.
#[derive(Clone)]
pub struct Player {
    client: Client,
    pub id: String,
    pub token: String,
}

impl Player {
    /// The same player, at another node.
    pub fn at(&self, node: &Client) -> Self {
        Self { client: node.with_token(&self.token), ..self.clone() }
    }

    /// Creates a match, and returns its id.
    pub async fn create_match(&self, settings: Value) -> String {
        text(&self.post("/matches", settings).await.created()["id"]).to_owned()
    }

    pub async fn join(&self, id: &str) -> Reply {
        self.post_bytes(&format!("/matches/{id}/join"), "").await
    }

    pub async fn play(&self, id: &str, played: &str) -> Reply {
        self.post(&format!("/matches/{id}/moves"), json!({"move": played})).await
    }

    /// Plays, having seen `ply` moves.
    pub async fn play_at(&self, id: &str, played: &str, ply: usize) -> Reply {
        self.post(&format!("/matches/{id}/moves"), json!({"move": played, "ply": ply})).await
    }

    pub async fn resign(&self, id: &str) -> Reply {
        self.post_bytes(&format!("/matches/{id}/resign"), "").await
    }

    pub async fn abort(&self, id: &str) -> Reply {
        self.post_bytes(&format!("/matches/{id}/abort"), "").await
    }

    pub async fn say(&self, id: &str, message: &str) -> Reply {
        self.post(&format!("/matches/{id}/chat"), json!({"text": message})).await
    }

    /// The rating and record in one game.
    pub async fn record(&self, game: &str) -> Value {
        self.get("/me").await.ok()["ratings"][game].take()
    }
}

impl Deref for Player {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Client {
    /// A player with this role.
    pub async fn staff(&self, name: &str, role: &str) -> Player {
        let player = self.player(name).await;
        self.admin().patch(&format!("/admin/players/{}", player.id), json!({"role": role})).await.ok();
        player
    }
}
