//! Lets a client repeat a request whose reply was lost, without its being done twice.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::caller::Viewer;
use super::error::{Code, Result};
use super::time::DAY_MS;

const LONGEST_KEY: usize = 255;
/// With no token to scope it, a key is all that proves who made the first request, so it must be hard to guess.
const SHORTEST_ANONYMOUS_KEY: usize = 32;
const ANONYMOUS_KEY_MS: i64 = 600_000;

/// A key, and the request that it came with, as they are stored.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct IdempotencyKey {
    /// It covers the caller too.
    pub key_hash: [u8; 32],
    /// The key is hashed with it, so a request cannot be guessed from this without the key.
    pub request_hash: [u8; 32],
    pub lifetime_ms: i64,
}

/// What a request made, now or under the same key before.
pub struct Made<T> {
    pub value: T,
    pub is_repeat: bool,
}

impl IdempotencyKey {
    /// `request` is anything that differs between two requests that are not the same.
    pub fn new(caller: Viewer, key: &str, request: &str) -> Result<Self> {
        let (scope, least, lifetime_ms) = match caller {
            Viewer::Anonymous => (String::new(), SHORTEST_ANONYMOUS_KEY, ANONYMOUS_KEY_MS),
            Viewer::Player(id) => (id.to_string(), 1, DAY_MS),
            Viewer::Admin => ("admin".to_owned(), 1, DAY_MS),
        };
        if !(least..=LONGEST_KEY).contains(&key.len()) {
            let whose = if caller == Viewer::Anonymous { "without a token, " } else { "" };
            let cause = format!("Idempotency-Key: {whose}a key has {least} to {LONGEST_KEY} characters");
            return Err(Code::InvalidRequest.because(cause));
        }
        let scoped = Sha256::new().chain_update(scope).chain_update([0]).chain_update(key);
        let request_hash = scoped.clone().chain_update([0]).chain_update(request).finalize().into();
        Ok(Self { key_hash: scoped.finalize().into(), request_hash, lifetime_ms })
    }
}
