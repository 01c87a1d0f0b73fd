//! Hashing passwords with Argon2id, away from the threads that serve games.

use std::ops::RangeInclusive;

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use unicode_normalization::UnicodeNormalization;

use crate::domain::{Code, Error, Result};
use crate::support::{BlockingPool, Payer};

pub const PASSWORD_CHARS: RangeInclusive<usize> = 8..=256;
/// Each hash takes a core and 19 MiB while it runs.
const MOST_AT_ONCE: usize = 4;

/// In one Unicode form, whichever keyboard typed it. It has no `Debug`, so it cannot be logged.
pub struct Password(String);

impl Password {
    /// A guess at an existing password, which may be anything.
    pub fn offered(typed: &str) -> Self {
        Self(typed.nfkc().collect())
    }

    pub fn chosen(typed: &str) -> Result<Self> {
        let password = Self::offered(typed);
        let length = password.0.chars().count();
        if !PASSWORD_CHARS.contains(&length) {
            let (least, most) = PASSWORD_CHARS.into_inner();
            let cause = format!("password: a password has {least} to {most} characters, not {length}");
            return Err(Code::InvalidRequest.because(cause));
        }
        Ok(password)
    }

    fn hash(&self) -> Option<String> {
        let salt: [u8; 16] = rand::random();
        Argon2::default().hash_password_with_salt(self.0.as_bytes(), &salt).ok().map(|hash| hash.to_string())
    }
}

const LONGEST_WAIT: std::time::Duration = std::time::Duration::from_secs(20);

/// Limits how many hashes run at once, and shares them fairly.
pub struct PasswordPool(BlockingPool);

impl PasswordPool {
    pub fn new() -> Self {
        Self(BlockingPool::new(MOST_AT_ONCE))
    }

    pub async fn hash(&self, payer: Payer, password: Option<Password>) -> Result<Option<String>> {
        let Some(password) = password else { return Ok(None) };
        self.run(payer, move || password.hash()).await?.map(Some).ok_or_else(Error::interrupted)
    }

    /// With no hash to match, does the same work and returns false.
    pub async fn verify(&self, payer: Payer, password: Password, hash: Option<String>) -> Result<bool> {
        self.run(payer, move || match hash {
            Some(hash) => Argon2::default().verify_password(password.0.as_bytes(), hash.as_str()).is_ok(),
            None => {
                std::hint::black_box(password.hash());
                false
            }
        })
        .await
    }

    async fn run<T: Send + 'static>(&self, payer: Payer, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let busy = |_| Code::Unavailable.because("the server is checking as many passwords as it can");
        tokio::time::timeout(LONGEST_WAIT, self.0.run(payer, work)).await.map_err(busy)?
    }
}
