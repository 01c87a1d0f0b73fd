//! The server's one source of time.

use std::ops::{Add, Sub};
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use parking_lot::Mutex;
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

impl PlayTime {
    /// Later than any real time, and still exact as a JSON number.
    pub const NEVER: Self = Self(1 << 52);
}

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
    warrant: OnceLock<Mutex<Warrant>>,
}

/// In a cluster, play time passes only while every player could reach the node. Kept in real time.
#[derive(Debug)]
struct Warrant {
    until: std::time::Instant,
    lapsed_before: Duration,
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
            warrant: OnceLock::new(),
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
        self.started_play.store(time.0 - self.elapsed_ms() + self.unwarranted_ms(), Ordering::Release);
        self.frozen_at.store(NOT_FROZEN, Ordering::Release);
    }

    /// Lets play time run until then, and no further. Answers how long it had stood still, if this sets it going.
    pub fn warrant(&self, until: std::time::Instant) -> Duration {
        let mut warrant = self.warrant.get_or_init(|| Warrant { until, lapsed_before: Duration::ZERO }.into()).lock();
        let now = std::time::Instant::now();
        if until <= now.max(warrant.until) {
            return Duration::ZERO;
        }
        let lapse = now.saturating_duration_since(std::mem::replace(&mut warrant.until, until));
        warrant.lapsed_before += lapse;
        lapse
    }

    fn unwarranted_ms(&self) -> i64 {
        let Some(warrant) = self.warrant.get().map(Mutex::lock) else { return 0 };
        (warrant.lapsed_before + warrant.until.elapsed()).as_millis() as i64
    }

    pub fn hold(&self) -> ClockHold {
        ClockHold(self.holds.clone())
    }

    pub fn has_running_clocks(&self) -> bool {
        Arc::strong_count(&self.holds) > 1
    }

    fn play_after(&self, elapsed: i64) -> PlayTime {
        PlayTime(match self.frozen_at.load(Ordering::Acquire) {
            NOT_FROZEN => self.started_play.load(Ordering::Acquire) + elapsed - self.unwarranted_ms(),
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
