//! JSON bodies, read as people really send them.

use std::{fmt, mem};

use axum::body::{Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderMap, header};
use encoding_rs::{Encoding, UTF_8};
use http_body_util::BodyExt;
use mime::Mime;
use serde::Deserialize;
use serde::de::{self, DeserializeOwned, Deserializer};
use serde_json::{Map, Value};
use tokio::time::timeout;

use crate::domain::{Code, Error, Result, quoted};
use crate::http::limits::{BODY_BYTES, READ_TIMEOUT};
use crate::support::{BYTES_PER_REQUEST, LARGE_BYTES, Meter};

/// Longer causes quote a client's own input at length.
const LONGEST_CAUSE: usize = 300;
const MOST_DISCARDED: usize = 2 << 20;
/// A body that comes a byte at a time costs more than its length says.
const LEAST_CHUNK_BYTES: usize = 128;

/// A JSON object, whatever the `Content-Type` says. An empty body is `{}`.
pub struct Body<T>(pub T);

/// The body of a command that takes nothing.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoFields {}

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let bytes = read_bytes(request, BODY_BYTES).await?;
        let (encoding, bom) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
        let text = (encoding.decode_without_bom_handling_and_without_replacement(&bytes[bom..]))
            .ok_or_else(|| Code::InvalidRequest.because(format!("the body is not valid {}", encoding.name())))?;
        let object = if text.trim().is_empty() { Map::new() } else { parse_object(&text)? };
        from_object(object).map(Self)
    }
}

pub async fn read_bytes(request: Request, most: usize) -> Result<Bytes> {
    let meter = request.extensions().get::<Meter>().ok_or_else(Error::interrupted)?.clone();
    let (mut bytes, mut memory) = (Vec::new(), None);
    let reading = async {
        // A client that is still sending cannot hear a refusal, so a body only a little too long is read to its end.
        let (mut length, mut unpaid, mut body) = (0, 0, request.into_body());
        while body.size_hint().lower().saturating_add(length) <= (most + MOST_DISCARDED) as u64 {
            let Some(frame) = body.frame().await else { return Ok(length <= most as u64) };
            let cut_short = |_| Code::InvalidRequest.because("the body did not arrive whole");
            let chunk = frame.map_err(cut_short)?.into_data().unwrap_or_default();
            length += chunk.len() as u64;
            if length > LARGE_BYTES as u64 && memory.is_none() {
                // A PGN file has reserved the rest for itself.
                memory = Some(meter.reserve(BODY_BYTES)?);
            }
            if length <= most as u64 {
                bytes.extend_from_slice(&chunk);
            }
            unpaid += chunk.len().max(LEAST_CHUNK_BYTES);
            if unpaid > BYTES_PER_REQUEST {
                meter.charge_bytes(mem::take(&mut unpaid));
                meter.turn().await;
            }
        }
        Ok(false)
    };
    match timeout(READ_TIMEOUT, reading).await {
        Ok(Ok(true)) => {
            // Parsing this much can take a millisecond.
            if bytes.len() > LARGE_BYTES {
                meter.yield_in_line().await;
            }
            Ok(bytes.into())
        }
        Ok(Ok(false)) => Err(Code::TooLarge.because(format!("the body is larger than {} KiB", most / 1024))),
        Ok(Err(error)) => Err(error),
        Err(_) => {
            Err(Code::InvalidRequest.because(format!("the body did not arrive within {} s", READ_TIMEOUT.as_secs())))
        }
    }
}

/// The length that a body says it has, up to `most`, which it is taken to have if it does not say.
pub fn declared_length(request: &Request, most: usize) -> usize {
    request.body().size_hint().upper().map_or(most, |length| length.min(most as u64) as usize)
}

pub fn parse_object(text: &str) -> Result<Map<String, Value>> {
    match serde_json::from_str::<Option<Object>>(text.trim_start_matches('\u{FEFF}')) {
        Ok(object) => Ok(object.map(|Object(fields)| fields).unwrap_or_default()),
        Err(error) if error.is_data() => Err(invalid_request(error)),
        Err(error) => Err(Code::InvalidRequest.because(format!("malformed JSON: {error}"))),
    }
}

/// Unlike a plain map, refuses a field that is given twice.
#[derive(Default)]
struct Object(Map<String, Value>);

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> de::Visitor<'de> for Object {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = fields.next_entry::<String, Value>()? {
            if self.0.contains_key(&name) {
                return Err(de::Error::custom(format!("duplicate field `{name}`")));
            }
            self.0.insert(name, value);
        }
        Ok(self)
    }
}

pub fn from_object<T: DeserializeOwned>(object: Map<String, Value>) -> Result<T> {
    serde_path_to_error::deserialize(Value::Object(object)).map_err(invalid_request)
}

pub(super) fn invalid_request(error: impl fmt::Display) -> Error {
    let mut cause = error.to_string();
    if cause.len() > LONGEST_CAUSE {
        cause.truncate(cause.floor_char_boundary(LONGEST_CAUSE));
        cause.push('…');
    }
    Code::InvalidRequest.because(cause)
}

/// The encoding that a file's `Content-Type` names, if it names one.
pub fn declared_charset(headers: &HeaderMap) -> Result<Option<&'static Encoding>> {
    let media_type = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok()?.parse::<Mime>().ok());
    let Some(label) = media_type.as_ref().and_then(|it| it.get_param(mime::CHARSET)) else { return Ok(None) };
    let unknown =
        || Code::InvalidRequest.because(format!("Content-Type: the charset {} is unknown", quoted(label.as_str())));
    Encoding::for_label_no_replacement(label.as_str().as_bytes()).map(Some).ok_or_else(unknown)
}
