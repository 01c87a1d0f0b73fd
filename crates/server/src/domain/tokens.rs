//! Bearer tokens. Only their hashes are kept.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use utoipa::ToSchema;
use uuid::{Builder, Uuid};

use super::error::{Code, Result};
use super::limits::LABEL_CHARS;

/// The SHA-256 of a token. Tokens are long and random, so a fast hash is enough.
pub type TokenHash = [u8; 32];

/// The prefix lets secret scanners, and people, tell what it is.
pub fn generate_token() -> String {
    format!("bh_{}", hex::encode(rand::random::<[u8; 24]>()))
}

/// Three short words and a number, for a child to type. There are over a billion.
pub fn generate_password() -> String {
    let words: Vec<_> = include_str!("password_words.txt").split_whitespace().collect();
    let word = || words[rand::random_range(..words.len())];
    format!("{}-{}-{}-{}", word(), word(), word(), rand::random_range(10..100))
}

pub fn hash_token(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}

/// The first half of the hash, which names a token and gives no way to use it.
pub fn token_id(hash: &TokenHash) -> Uuid {
    Builder::from_custom_bytes(std::array::from_fn(|index| hash[index])).into_uuid()
}

/// Takes the same time wherever the two differ, and whatever their lengths.
pub fn same_secret(offered: &str, expected: &str) -> bool {
    hash_token(offered).ct_eq(&hash_token(expected)).into()
}

/// Why a token stopped working.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Revocation {
    SignedOut,
    /// Its player revoked it, with another token.
    Revoked,
    /// It was the oldest when its player signed in once too often.
    Displaced,
    PasswordChanged,
    /// An admin set a new password.
    PasswordReset,
    Banned,
    Deleted,
    Expired,
}

/// A token's label as it will be stored.
pub fn clean_label(label: &str) -> Result<String> {
    let label = label.trim();
    if label.chars().count() > LABEL_CHARS || label.contains(char::is_control) {
        return Err(
            Code::InvalidRequest.because(format!("label: a label has at most {LABEL_CHARS} characters, on one line"))
        );
    }
    Ok(label.to_owned())
}
