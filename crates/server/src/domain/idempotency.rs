//! Lets a client repeat a request whose reply was lost, without its being done twice.

use std::ops::RangeInclusive;

use sha2::{Digest, Sha256};

use super::error::{Code, Result};

/// With no token to scope it, a key is all that proves who made the first request, so it must be hard to guess.
const ANONYMOUS_KEY_CHARS: RangeInclusive<usize> = 32..=255;
const ANONYMOUS_KEY_MS: i64 = 600_000;

/// A key, and the request that it came with, as they are stored.
#[derive(Clone, Copy)]
pub struct IdempotencyKey {
    pub key_hash: [u8; 32],
    /// The key is hashed with it, so a password in the request cannot be guessed from this.
    pub request_hash: [u8; 32],
    pub lifetime_ms: i64,
}

impl IdempotencyKey {
    /// `request` is anything that differs between two requests that are not the same.
    pub fn anonymous(key: &str, request: &str) -> Result<Self> {
        if !ANONYMOUS_KEY_CHARS.contains(&key.len()) {
            let (least, most) = ANONYMOUS_KEY_CHARS.into_inner();
            let cause = format!("Idempotency-Key: without a token, a key has {least} to {most} characters");
            return Err(Code::InvalidRequest.because(cause));
        }
        let request_hash = Sha256::new().chain_update(key).chain_update([0]).chain_update(request).finalize().into();
        Ok(Self { key_hash: Sha256::digest(key).into(), request_hash, lifetime_ms: ANONYMOUS_KEY_MS })
    }
}
