//! Talks to the issuer, and keeps its endpoints and keys.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::future::BoxFuture;
use http_body_util::{BodyExt, Limited};
use openidconnect::core::CoreProviderMetadata;
use openidconnect::{AccessToken, AsyncHttpClient, HttpRequest, HttpResponse, IssuerUrl, http};
use parking_lot::Mutex;
use serde_json::{Map, Value};
use tokio::time::Instant;

use crate::domain::{Code, Error, Result};
use crate::support::{LogThrottle, RateLimiter, http_client, root_cause};

const TIMEOUT: Duration = Duration::from_secs(5);
const LONGEST_REPLY: usize = 1 << 20;
/// After this long the keys are fetched again, so that one which the issuer has withdrawn stops working.
const KEYS_FRESH_FOR: Duration = Duration::from_secs(3_600);
/// Anyone can send a token with an unknown key, so those cause only so many fetches in a minute.
const FETCHES_PER_MINUTE: u32 = 12;

pub struct Issuer {
    url: IssuerUrl,
    /// Made at first use, since it reads the system's certificates.
    client: OnceLock<reqwest::Result<reqwest::Client>>,
    known: Mutex<Option<(Arc<CoreProviderMetadata>, Instant)>>,
    /// Held during a fetch, with when the last one ended.
    fetching: tokio::sync::Mutex<Option<Instant>>,
    fetches: RateLimiter<()>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RequestError(String);

impl Issuer {
    pub fn new(url: IssuerUrl) -> Self {
        let fetches = RateLimiter::new("fetches", FETCHES_PER_MINUTE, Duration::from_secs(60));
        Self { url, client: OnceLock::new(), known: Mutex::default(), fetching: tokio::sync::Mutex::default(), fetches }
    }

    pub async fn metadata(&self) -> Result<Arc<CoreProviderMetadata>> {
        let fresh = self.known.lock().clone().filter(|(_, fetched)| fetched.elapsed() < KEYS_FRESH_FOR);
        match fresh {
            Some((metadata, _)) => Ok(metadata),
            None => self.fetch_again().await,
        }
    }

    /// While the issuer is down, or has been asked too often, what it last said stands.
    pub async fn fetch_again(&self) -> Result<Arc<CoreProviderMetadata>> {
        let asked = Instant::now();
        let mut last_ended = self.fetching.lock().await;
        // Those who have waited for another's fetch share its outcome.
        if last_ended.is_none_or(|ended| ended <= asked) && self.fetches.spend(()).is_ok() {
            match CoreProviderMetadata::discover_async(self.url.clone(), self).await {
                Ok(metadata) => *self.known.lock() = Some((Arc::new(metadata), Instant::now())),
                Err(error) => drop(report_failure(&error)),
            }
            *last_ended = Some(Instant::now());
        }
        self.known.lock().clone().map(|(metadata, _)| metadata).ok_or_else(cannot_be_reached)
    }

    /// The claims at the issuer's UserInfo endpoint. There are none if it has no such thing, or will not give them as JSON.
    pub async fn user_info(&self, token: &AccessToken) -> Result<Map<String, Value>> {
        let metadata = self.metadata().await?;
        let Some(url) = metadata.userinfo_endpoint() else { return Ok(Map::new()) };
        let request =
            http::Request::get(url.as_str()).header(http::header::AUTHORIZATION, format!("Bearer {}", token.secret()));
        let request = request.body(Vec::new()).map_err(|error| report_failure(&error))?;
        let reply = self.send(request).await.map_err(|error| report_failure(&error))?;
        Ok(serde_json::from_slice(reply.body()).unwrap_or_default())
    }

    async fn send(&self, request: HttpRequest) -> Result<HttpResponse, RequestError> {
        let failed = |error: &(dyn std::error::Error + 'static)| RequestError(root_cause(error));
        let client =
            self.client.get_or_init(|| http_client(TIMEOUT).build()).as_ref().map_err(|error| failed(error))?;
        let request = request.try_into().map_err(|error| failed(&error))?;
        let (head, body) =
            http::Response::from(client.execute(request).await.map_err(|error| failed(&error))?).into_parts();
        let body = Limited::new(body, LONGEST_REPLY).collect().await.map_err(|error| failed(&*error))?;
        Ok(HttpResponse::from_parts(head, body.to_bytes().into()))
    }
}

impl<'c> AsyncHttpClient<'c> for Issuer {
    type Error = RequestError;
    type Future = BoxFuture<'c, Result<HttpResponse, RequestError>>;

    fn call(&'c self, request: HttpRequest) -> Self::Future {
        Box::pin(self.send(request))
    }
}

/// Logs the cause for the operator, and returns the error for the client.
pub fn report_failure(error: &(dyn std::error::Error + 'static)) -> Error {
    static FAILURES: LogThrottle = LogThrottle::new();
    if let Some(skipped) = FAILURES.admit() {
        tracing::warn!(%error, cause = root_cause(error), skipped, "the OpenID Connect issuer cannot be used; check the --oidc flags");
    }
    cannot_be_reached()
}

fn cannot_be_reached() -> Error {
    Code::Unavailable.because("the sign-in service cannot be reached just now")
}
