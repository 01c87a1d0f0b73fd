//! The body of a request that makes something, with its `Idempotency-Key`.

use axum::extract::{FromRequest, Request};
use axum::http::HeaderMap;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::body::{Body, from_object};
use crate::domain::{Caller, Code, Error, IdempotencyKey, Result, Viewer};

pub struct Keyed<T>(pub T, pub Option<IdempotencyKey>);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Keyed<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let caller = request.extensions().get().map_or(Viewer::Anonymous, Caller::viewer);
        let sent = sent_key(request.headers())?.map(|key| (key.to_owned(), request.uri().path().to_owned()));
        let Body::<Map<String, Value>>(object) = Body::from_request(request, state).await?;
        let Some((key, path)) = sent else { return Ok(Self(from_object(object)?, None)) };
        // Spacing, order and nulls make no other request.
        let mut fields = object.clone();
        fields.retain(|_, value| !value.is_null());
        // A caller with a token may have a short key, and a quick hash of a password could then be cracked.
        if let Some(password) = fields.get_mut("password").filter(|_| caller != Viewer::Anonymous) {
            *password = true.into();
        }
        let mut body = Value::Object(fields);
        body.sort_all_objects();
        Ok(Self(from_object(object)?, Some(IdempotencyKey::new(caller, &key, &format!("{path} {body}"))?)))
    }
}

/// Quoted or bare.
fn sent_key(headers: &HeaderMap) -> Result<Option<&str>> {
    let Some(value) = headers.get("idempotency-key") else { return Ok(None) };
    let key = value.to_str().map_err(|_| Code::InvalidRequest.because("Idempotency-Key: a key is ASCII text"))?;
    Ok(Some(key.strip_prefix('"').and_then(|key| key.strip_suffix('"')).unwrap_or(key)))
}
