//! The limit on wrong passwords.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::domain::{Error, PlayerId, Result};
use crate::support::{ClientAddress, prune_if_full};

const WINDOW: Duration = Duration::from_secs(60);

/// What failures are counted against.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum GuessTarget {
    /// Whether or not anyone has the name, so that the limit gives nothing away.
    SignIn { name_key: String, address: ClientAddress },
    /// Apart from sign-ins, so that a stranger's guesses cannot stop a change of password.
    CurrentPassword(PlayerId),
}

struct Failures {
    count: u32,
    until: Instant,
}

/// A guess counts as a failure from its start, so sending many at once gains nothing.
pub struct PasswordThrottle {
    most_failures: Option<u32>,
    failures: Mutex<HashMap<GuessTarget, Failures>>,
}

impl PasswordThrottle {
    pub fn new(most_failures: Option<u32>) -> Self {
        Self { most_failures, failures: Mutex::default() }
    }

    pub fn count(&self, target: &GuessTarget) -> Result<()> {
        let Some(most_failures) = self.most_failures else { return Ok(()) };
        let now = Instant::now();
        let mut failures = self.failures.lock();
        prune_if_full(&mut failures, |entry| entry.until > now);
        let entry = failures.entry(target.clone()).or_insert(Failures { count: 0, until: now });
        if entry.until <= now {
            *entry = Failures { count: 0, until: now + WINDOW };
        }
        if entry.count == most_failures {
            return Err(Error::rate_limited("wrong passwords", entry.until - now));
        }
        entry.count += 1;
        Ok(())
    }

    /// Lifts the lockout of a name whose password has been reset.
    pub fn clear(&self, key: &str) {
        self.failures
            .lock()
            .retain(|target, _| !matches!(target, GuessTarget::SignIn { name_key, .. } if name_key == key));
    }

    /// Takes back the count of a guess that was right.
    pub fn forgive(&self, target: &GuessTarget) {
        if let Some(entry) = self.failures.lock().get_mut(target) {
            entry.count = entry.count.saturating_sub(1);
        }
    }
}
