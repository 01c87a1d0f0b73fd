//! JSON over HTTP, with errors that say what to do.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use reqwest::{Client, RequestBuilder, StatusCode, Url};
use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) const RATE_LIMIT_ADVICE: &str = "start the server with `--rate-limits off`";

/// A pool of HTTP connections.
#[derive(Clone)]
pub struct Http(Client);

impl Http {
    /// A pool that goes straight to the server, since a proxy would be measured with it.
    pub fn new() -> Result<Self> {
        // Idle connections go before a server would close them, and so stay out of its memory figure.
        Ok(Self(Client::builder().no_proxy().pool_idle_timeout(Duration::from_secs(1)).build()?))
    }

    /// Posts `body` to `path` on `server`, and reads the reply.
    pub async fn post<T: DeserializeOwned>(
        &self,
        server: &Url,
        path: &str,
        token: Option<&str>,
        body: &Value,
    ) -> Result<T> {
        let mut request = self.0.post(server.join(path)?).json(body);
        if let Some(token) = token {
            request = request.bearer_auth(token);
        }
        read_reply(server, "POST", path, request).await
    }

    pub(crate) async fn get<T: DeserializeOwned>(&self, server: &Url, path: &str, token: &str) -> Result<T> {
        read_reply(server, "GET", path, self.0.get(server.join(path)?).bearer_auth(token)).await
    }
}

async fn read_reply<T: DeserializeOwned>(server: &Url, method: &str, path: &str, request: RequestBuilder) -> Result<T> {
    let reply = request.send().await.map_err(|error| connect_error(server, error.into()))?;
    let status = reply.status();
    let body = reply.bytes().await?;
    if !status.is_success() {
        return Err(status_error(&format!("{method} {path}"), status, &body));
    }
    serde_json::from_slice(&body).with_context(|| format!("{method} {path} got an unexpected reply from {server}"))
}

/// Reads the value of a `--url` flag.
pub fn parse_server_url(text: &str) -> Result<Url, String> {
    let url = Url::parse(text).ok().filter(|url| url.scheme() == "http" && url.path() == "/");
    url.ok_or_else(|| "expected the server's own address, without TLS or a path, such as http://127.0.0.1:8080".into())
}

pub(crate) fn connect_error(server: &Url, error: anyhow::Error) -> anyhow::Error {
    anyhow!("cannot reach {server}: {}; is the server running there?", error.root_cause())
}

pub(crate) fn status_error(request: &str, status: StatusCode, body: &[u8]) -> anyhow::Error {
    let problem: Value = serde_json::from_slice(body).unwrap_or_default();
    let detail = problem["detail"].as_str().map(|detail| format!(": {detail}")).unwrap_or_default();
    let advice = if status == StatusCode::TOO_MANY_REQUESTS { format!("; {RATE_LIMIT_ADVICE}") } else { String::new() };
    anyhow!("{request} was refused with {status}{detail}{advice}")
}
