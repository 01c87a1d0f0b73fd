//! The server's one source of time.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::domain::{Now, PlayTime, Timestamp};

const NOT_FROZEN: i64 = -1;

/// Reads the date and the play time from the runtime's clock, so that tests can move them.
#[derive(Debug)]
pub struct TimeSource {
    started: Instant,
    started_wall: i64,
    started_play: AtomicI64,
    frozen_at: AtomicI64,
    running_clocks: Arc<()>,
    lease: OnceLock<Mutex<ClockLease>>,
}

/// In a cluster, play time passes only while every player could reach the node. The lease says until when that is
/// known, in real time.
#[derive(Debug)]
struct ClockLease {
    until: std::time::Instant,
    lapsed_before: Duration,
}

/// While one exists, play time is stored every second.
pub struct RunningClock(#[expect(dead_code, reason = "it is counted")] Arc<()>);

impl TimeSource {
    /// Play time stands at zero until [`Self::resume_at`].
    pub fn new() -> Self {
        Self {
            started: Instant::now(),
            started_wall: system_ms(),
            started_play: AtomicI64::new(0),
            frozen_at: AtomicI64::new(0),
            running_clocks: Arc::default(),
            lease: OnceLock::new(),
        }
    }

    pub fn now(&self) -> Now {
        self.read().0
    }

    /// The time, and the reading of the runtime's clock that it was worked out from.
    pub fn read(&self) -> (Now, Instant) {
        let instant = Instant::now();
        let elapsed = (instant - self.started).as_millis() as i64;
        // The system's date may be corrected forwards, but never runs backwards here.
        (Now { wall: Timestamp(system_ms().max(self.started_wall + elapsed)), play: self.play_after(elapsed) }, instant)
    }

    pub fn play(&self) -> PlayTime {
        self.play_after(self.elapsed_ms())
    }

    pub fn freeze_at(&self, time: PlayTime) {
        self.frozen_at.store(time.0, Ordering::Release);
    }

    pub fn resume_at(&self, time: PlayTime) {
        self.started_play.store(time.0 - self.elapsed_ms() + self.unleased_ms(), Ordering::Release);
        self.frozen_at.store(NOT_FROZEN, Ordering::Release);
    }

    /// Lets play time run until then, and no further. Returns how long it had stood still, if this restarts it.
    pub fn extend_clock_lease(&self, until: std::time::Instant) -> Duration {
        let mut lease = self.lease.get_or_init(|| ClockLease { until, lapsed_before: Duration::ZERO }.into()).lock();
        let now = std::time::Instant::now();
        if until <= now.max(lease.until) {
            return Duration::ZERO;
        }
        let lapse = now.saturating_duration_since(std::mem::replace(&mut lease.until, until));
        lease.lapsed_before += lapse;
        lapse
    }

    fn unleased_ms(&self) -> i64 {
        let Some(lease) = self.lease.get().map(Mutex::lock) else { return 0 };
        (lease.lapsed_before + lease.until.elapsed()).as_millis() as i64
    }

    pub fn track_running_clock(&self) -> RunningClock {
        RunningClock(self.running_clocks.clone())
    }

    pub fn has_running_clocks(&self) -> bool {
        Arc::strong_count(&self.running_clocks) > 1
    }

    fn play_after(&self, elapsed: i64) -> PlayTime {
        PlayTime(match self.frozen_at.load(Ordering::Acquire) {
            NOT_FROZEN => self.started_play.load(Ordering::Acquire) + elapsed - self.unleased_ms(),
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
