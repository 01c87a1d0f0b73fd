//! Paths and query strings.

use std::time::Duration;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use serde::Deserialize;
use serde::de::{self, DeserializeOwned, Deserializer};
use uuid::Uuid;

use super::body::invalid_request;
use crate::domain::{Code, Error, Result};

const LONGEST_WAIT_SECONDS: f64 = 50.0;

/// The variable parts of the path. One that cannot be read names nothing, so it is `not_found`.
pub struct Segments<T>(pub T);

/// The one id in the path.
pub struct Id(pub Uuid);

/// The query string. An empty value is absent, and an unknown name is refused.
pub struct Params<T>(pub T);

/// How long a poll may wait.
#[derive(Clone, Copy, Default)]
pub struct Wait(pub Duration);

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Segments<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        match Path::from_request_parts(parts, state).await {
            Ok(Path(segments)) => Ok(Self(segments)),
            Err(_) => Err(Code::NotFound.because("nothing has this path: an id or a name in it is malformed")),
        }
    }
}

impl<S: Send + Sync> FromRequestParts<S> for Id {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        Segments::from_request_parts(parts, state).await.map(|Segments(id)| Self(id))
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Params<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let mut given = form_urlencoded::Serializer::new(String::new());
        for (name, value) in form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes()) {
            if value.contains('\0') {
                return Err(Code::InvalidRequest.because("the query holds a NUL character"));
            }
            // `_` is how browsers' libraries get past caches.
            if name != "_" && !value.trim().is_empty() {
                given.append_pair(&name, value.trim());
            }
        }
        let query = given.finish();
        let pairs = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
        serde_path_to_error::deserialize(pairs).map(Self).map_err(invalid_request)
    }
}

impl<'de> Deserialize<'de> for Wait {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match f64::deserialize(deserializer)? {
            seconds if seconds >= 0.0 => Ok(Self(Duration::from_secs_f64(seconds.min(LONGEST_WAIT_SECONDS)))),
            _ => Err(de::Error::custom("expected a number of seconds, 0 or more")),
        }
    }
}
