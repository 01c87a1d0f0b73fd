//! Limits on how often.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::pruning::prune_if_full;
use crate::domain::{Error, Result};

/// A token bucket for each key, kept as the time at which it is full again.
///
/// It reads the runtime's clock, like every other timer here, so tests can move time.
pub struct RateLimiter<K> {
    what: &'static str,
    /// The time in which one token is refilled.
    step: Option<Duration>,
    period: Duration,
    full_again: Mutex<HashMap<K, Instant>>,
}

impl<K> RateLimiter<K> {
    /// Allows `burst` at once, refilled over `period`. `what` names the thing in a refusal.
    pub fn new(what: &'static str, burst: u32, period: Duration) -> Self {
        Self { what, step: Some(period / burst), period, full_again: Mutex::default() }
    }

    /// A limiter that is not enabled refuses nothing.
    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { step: self.step.filter(|_| is_enabled), ..self }
    }
}

impl<K: Hash + Eq> RateLimiter<K> {
    pub fn spend(&self, key: K) -> Result<()> {
        self.spend_some(key, 1.0)
    }

    pub fn spend_some(&self, key: K, tokens: f64) -> Result<()> {
        self.step.map_or(Ok(()), |step| self.take(key, step.mul_f64(tokens)))
    }

    /// On top of a token already spent. The two never cost more than a full bucket, so waiting always helps.
    pub fn surcharge(&self, key: K, tokens: f64) -> Result<()> {
        self.step.map_or(Ok(()), |step| self.take(key, step.mul_f64(tokens).min(self.period - step)))
    }

    fn take(&self, key: K, cost: Duration) -> Result<()> {
        let now = Instant::now();
        let mut buckets = self.full_again.lock();
        // A full bucket is the same as none.
        prune_if_full(&mut buckets, |full_again| *full_again > now);
        let full_again = buckets.entry(key).or_insert(now);
        let next = (*full_again).max(now) + cost;
        let wait = next.saturating_duration_since(now + self.period);
        if !wait.is_zero() {
            return Err(Error::rate_limited(self.what, wait));
        }
        *full_again = next;
        Ok(())
    }
}
