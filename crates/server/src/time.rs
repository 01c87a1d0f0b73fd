//! The server's one source of time.

use std::ops::{Add, Sub};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use tokio::time::Instant;

pub const DAY_MS: i64 = 86_400_000;
const NOT_FROZEN: i64 = -1;

/// Milliseconds since 1970, UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Timestamp(pub i64);

impl Timestamp {
    pub fn to_date(self) -> jiff::Timestamp {
        jiff::Timestamp::from_millisecond(self.0).unwrap_or_default()
    }
}

/// Milliseconds for which this database has been able to take moves. Game clocks run on it: it is
/// monotonic, and stands still while the server or the database is down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlayTime(pub i64);

impl Add<i64> for PlayTime {
    type Output = Self;

    fn add(self, ms: i64) -> Self {
        Self(self.0 + ms)
    }
}

impl Sub for PlayTime {
    type Output = i64;

    fn sub(self, earlier: Self) -> i64 {
        self.0 - earlier.0
    }
}

/// One reading of the time, passed into whatever decides.
#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    pub wall: Timestamp,
    pub play: PlayTime,
}

/// Tells the time by the runtime's clock, so that tests can move it.
#[derive(Debug)]
pub struct Timeline {
    started: Instant,
    started_wall: i64,
    started_play: AtomicI64,
    frozen_at: AtomicI64,
    holds: Arc<()>,
}

/// While one exists, play time is stored every second.
pub struct ClockHold(#[expect(dead_code, reason = "it is counted")] Arc<()>);

impl Timeline {
    /// Play time stands at zero until [`Self::resume_at`].
    pub fn new() -> Self {
        Self {
            started: Instant::now(),
            started_wall: system_ms(),
            started_play: AtomicI64::new(0),
            frozen_at: AtomicI64::new(0),
            holds: Arc::default(),
        }
    }

    pub fn now(&self) -> Now {
        let elapsed = self.elapsed_ms();
        // The system's date may be corrected forwards, but never runs backwards here.
        Now { wall: Timestamp(system_ms().max(self.started_wall + elapsed)), play: self.play_after(elapsed) }
    }

    pub fn play(&self) -> PlayTime {
        self.play_after(self.elapsed_ms())
    }

    pub fn freeze_at(&self, time: PlayTime) {
        self.frozen_at.store(time.0, Ordering::Release);
    }

    pub fn resume_at(&self, time: PlayTime) {
        self.started_play.store(time.0 - self.elapsed_ms(), Ordering::Release);
        self.frozen_at.store(NOT_FROZEN, Ordering::Release);
    }

    pub fn hold(&self) -> ClockHold {
        ClockHold(self.holds.clone())
    }

    pub fn has_running_clocks(&self) -> bool {
        Arc::strong_count(&self.holds) > 1
    }

    fn play_after(&self, elapsed: i64) -> PlayTime {
        PlayTime(match self.frozen_at.load(Ordering::Acquire) {
            NOT_FROZEN => self.started_play.load(Ordering::Acquire) + elapsed,
            frozen => frozen,
        })
    }

    fn elapsed_ms(&self) -> i64 {
        self.started.elapsed().as_millis() as i64
    }
}

fn system_ms() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}
