//! Bounds on everything that a client can grow.

use std::hash::Hash;
use std::time::Duration;

use clap::Args;
use parking_lot::Mutex;
use std::collections::HashMap;
use tokio::time::Instant;

use crate::config::Switch;
use crate::error::{Error, Result};

pub const BODY_BYTES: usize = 64 * 1024;
pub const PGN_BYTES: usize = 5 * 1024 * 1024;
pub const FRAME_BYTES: usize = 16 * 1024;
pub const NAME_CHARS: usize = 32;
pub const CHAT_CHARS: usize = 500;
pub const MOVES_PER_MATCH: usize = 3_000;

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// "off" lifts the rates, for load tests; size limits stay
    #[arg(long, env = "BOARDHALL_RATE_LIMITS", value_enum, ignore_case = true, default_value = "on")]
    pub rate_limits: Switch,

    /// Queue tickets that one player may hold
    #[arg(long, env = "BOARDHALL_MAX_TICKETS", value_name = "N", default_value_t = 10)]
    pub max_tickets: usize,

    /// Matches that one socket may watch
    #[arg(long, env = "BOARDHALL_MAX_WATCHES", value_name = "N", default_value_t = 200)]
    pub max_watches: usize,

    /// Messages in each chat channel of a match
    #[arg(long, env = "BOARDHALL_MAX_CHAT_MESSAGES", value_name = "N", default_value_t = 2_000)]
    pub max_chat_messages: u32,

    /// Chat messages that one player may send in 10 seconds
    #[arg(long, env = "BOARDHALL_CHAT_RATE", value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    pub chat_rate: u32,
}

impl Limits {
    /// A limit of `burst` at once, refilled over `period`.
    pub fn rate<K>(&self, what: &'static str, burst: u32, period: Duration) -> Rate<K> {
        Rate {
            what,
            step: (self.rate_limits == Switch::On).then(|| period / burst),
            period,
            full_again: Mutex::default(),
        }
    }
}

/// A token bucket for each key, kept as the time at which it is full again.
///
/// It reads the runtime's clock, like every other timer here, so tests can move time.
pub struct Rate<K> {
    what: &'static str,
    step: Option<Duration>,
    period: Duration,
    full_again: Mutex<HashMap<K, Instant>>,
}

impl<K: Hash + Eq> Rate<K> {
    pub fn spend(&self, key: K) -> Result<()> {
        let Some(step) = self.step else { return Ok(()) };
        let now = Instant::now();
        let mut buckets = self.full_again.lock();
        if buckets.len() == buckets.capacity() {
            // A full bucket is the same as none. Pruning only before growth keeps this O(1) on average.
            buckets.retain(|_, full_again| *full_again > now);
            let live = buckets.len();
            buckets.shrink_to(live * 2);
            buckets.reserve(live);
        }
        let full_again = buckets.entry(key).or_insert(now);
        let next = (*full_again).max(now) + step;
        let wait = next.saturating_duration_since(now + self.period);
        if !wait.is_zero() {
            return Err(Error::rate_limited(self.what, wait));
        }
        *full_again = next;
        Ok(())
    }
}
