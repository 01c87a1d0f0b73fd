//! The limit on wrong passwords.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::error::{Error, Result};
use crate::limits::Address;
use crate::record::PlayerId;

const WINDOW: Duration = Duration::from_secs(60);

/// What failures are counted against.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Target {
    /// Whether or not anyone has the name, so that the limit gives nothing away.
    SignIn { name_key: String, address: Address },
    /// Apart from sign-ins, so that a stranger's guesses cannot stop a change of password.
    CurrentPassword(PlayerId),
}

struct Tally {
    failures: u32,
    until: Instant,
}

/// A guess counts as a failure from its start, so sending many at once gains nothing.
pub struct Guesses {
    most_failures: Option<u32>,
    tallies: Mutex<HashMap<Target, Tally>>,
}

impl Guesses {
    pub fn new(most_failures: Option<u32>) -> Self {
        Self { most_failures, tallies: Mutex::default() }
    }

    pub fn count(&self, target: &Target) -> Result<()> {
        let Some(most_failures) = self.most_failures else { return Ok(()) };
        let now = Instant::now();
        let mut tallies = self.tallies.lock();
        if tallies.len() == tallies.capacity() {
            // Pruning only before growth keeps this O(1) on average.
            tallies.retain(|_, tally| tally.until > now);
            let live = tallies.len();
            tallies.shrink_to(live * 2);
            tallies.reserve(live);
        }
        let tally = tallies.entry(target.clone()).or_insert(Tally { failures: 0, until: now });
        if tally.until <= now {
            *tally = Tally { failures: 0, until: now + WINDOW };
        }
        if tally.failures == most_failures {
            return Err(Error::rate_limited("wrong passwords", tally.until - now));
        }
        tally.failures += 1;
        Ok(())
    }

    /// Lifts the lockout of a name whose password has been reset.
    pub fn clear(&self, key: &str) {
        self.tallies.lock().retain(|target, _| !matches!(target, Target::SignIn { name_key, .. } if name_key == key));
    }

    /// Takes back the count of a guess that was right.
    pub fn forgive(&self, target: &Target) {
        if let Some(tally) = self.tallies.lock().get_mut(target) {
            tally.failures = tally.failures.saturating_sub(1);
        }
    }
}
