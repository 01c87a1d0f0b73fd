//! Requests to the server, which are sent again until it is there to answer.

use std::time::Duration;

use reqwest::{Client, Method, RequestBuilder, Url, header};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::domain::{Code, Error, Result};
use crate::http::API_PREFIX;
use crate::support::root_cause;

/// Longer than any poll that is asked for.
const TIMEOUT: Duration = Duration::from_secs(15);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);

pub struct Api {
    http: Client,
    base: String,
    token: String,
}

#[derive(Deserialize)]
struct Problem {
    code: Code,
    detail: String,
}

impl Api {
    pub fn new(url: &Url, token: String) -> reqwest::Result<Self> {
        let agent = concat!("boardhall-connect/", env!("CARGO_PKG_VERSION"));
        let http = Client::builder().user_agent(agent).connect_timeout(CONNECT_TIMEOUT).build()?;
        Ok(Self { http, base: format!("{}{API_PREFIX}", url.as_str().trim_end_matches('/')), token })
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.base)).bearer_auth(&self.token)
    }

    /// Every request that this command makes is safe to repeat.
    pub async fn call<T: DeserializeOwned>(&self, method: Method, path: &str, body: Option<&Value>) -> Result<T> {
        loop {
            match self.try_once(method.clone(), path, body).await {
                Err(error) if matches!(error.code, Code::Unavailable | Code::RateLimited) => pause().await,
                answer => return answer,
            }
        }
    }

    /// Anything but the server's own answer is `unavailable`.
    pub async fn try_once<T: DeserializeOwned>(&self, method: Method, path: &str, body: Option<&Value>) -> Result<T> {
        let mut request = self.request(method, path).timeout(TIMEOUT);
        if let Some(body) = body {
            request = request.header(header::CONTENT_TYPE, "application/json").body(body.to_string());
        }
        let unreachable = |error: reqwest::Error| Code::Unavailable.because(root_cause(&error));
        let response = request.send().await.map_err(unreachable)?;
        let (status, bytes) = (response.status(), response.bytes().await.map_err(unreachable)?);
        let foreign = |_| Code::Unavailable.because(format!("it answered {status}, but not as Boardhall does"));
        if status.is_success() {
            return serde_json::from_slice(if bytes.is_empty() { b"null" } else { &bytes }).map_err(foreign);
        }
        let Problem { code, detail } = serde_json::from_slice(&bytes).map_err(foreign)?;
        Err::<T, Error>(code.because(detail))
    }
}

/// Short, since a clock may be running, and random, so that a class's programs do not all come back at once.
pub async fn pause() {
    tokio::time::sleep(Duration::from_millis(rand::random_range(200..600))).await;
}
