//! Bearer tokens. Only their hashes are kept.

use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use uuid::{Builder, Uuid};

/// The SHA-256 of a token. Tokens are long and random, so a fast hash is enough.
pub type TokenHash = [u8; 32];

/// The prefix lets secret scanners, and people, tell what it is.
pub fn generate_token() -> String {
    format!("bh_{}", hex::encode(rand::random::<[u8; 24]>()))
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
