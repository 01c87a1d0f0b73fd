//! The server's one source of time.

use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::domain::{Now, PlayTime, Timestamp};

/// A shorter lapse of the lease is charged to nobody, but loses no client, and so earns no grace.
const VISIBLE_LAPSE: Duration = Duration::from_millis(500);

/// Reads the date and the play time from the runtime's clock, so that tests can move them.
///
/// Play time stands while it is frozen, as when the database is down, and whenever its lease has lapsed.
#[derive(Debug)]
pub struct TimeSource {
    started: Instant,
    started_wall: i64,
    play: Mutex<PlayClock>,
    running_clocks: Arc<()>,
}

#[derive(Debug)]
struct PlayClock {
    /// Play time, less the time since the start. Each lapse lowers it.
    offset_ms: i64,
    frozen_at: Option<PlayTime>,
    lease: Option<PlayTimeLease>,
    resumptions: u32,
    resumed_at: PlayTime,
}

/// Until when the server is known to be able to take moves.
#[derive(Debug)]
struct PlayTimeLease {
    until: Instant,
    /// The same moment in real time. A jump of the runtime's clock alone is a test's, and no lapse.
    until_real: std::time::Instant,
}

/// Whether play time is running. It differs from any earlier status if play time has stood still since.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockStatus {
    pub is_stopped: bool,
    /// Where play time last went on from.
    pub resumed_at: PlayTime,
    resumptions: u32,
}

/// One look at every kind of time.
pub struct TimeReading {
    pub now: Now,
    pub instant: Instant,
    pub status: ClockStatus,
}

/// While one exists, play time is stored every second.
pub struct RunningClock(#[expect(dead_code, reason = "it is counted")] Arc<()>);

impl TimeSource {
    /// Play time stands at zero until [`Self::resume_at`].
    pub fn new() -> Self {
        let play = PlayClock {
            offset_ms: 0,
            frozen_at: Some(PlayTime(0)),
            lease: None,
            resumptions: 0,
            resumed_at: PlayTime(0),
        };
        Self {
            started: Instant::now(),
            started_wall: system_ms(),
            play: Mutex::new(play),
            running_clocks: Arc::default(),
        }
    }

    pub fn now(&self) -> Now {
        self.read().now
    }

    pub fn play(&self) -> PlayTime {
        self.read().now.play
    }

    pub fn read(&self) -> TimeReading {
        let clock = self.play.lock();
        let instant = Instant::now();
        let lapse = clock.lapse(instant);
        let play = clock.frozen_at.unwrap_or_else(|| PlayTime(clock.offset_ms + self.elapsed_ms(instant - lapse)));
        let is_stopped = clock.frozen_at.is_some() || lapse >= VISIBLE_LAPSE;
        let status = ClockStatus { is_stopped, resumed_at: clock.resumed_at, resumptions: clock.resumptions };
        drop(clock);
        // The system's date may be corrected forwards, but never runs backwards here.
        let wall = Timestamp(system_ms().max(self.started_wall + self.elapsed_ms(instant)));
        TimeReading { now: Now { wall, play }, instant, status }
    }

    pub async fn sleep_until(&self, date: Timestamp) {
        // The system's date may be corrected meanwhile.
        while let ms @ 1.. = date.0 - self.now().wall.0 {
            tokio::time::sleep(Duration::from_millis(ms.min(60_000).unsigned_abs())).await;
        }
    }

    pub fn freeze_at(&self, time: PlayTime) {
        self.play.lock().frozen_at = Some(time);
    }

    pub fn resume_at(&self, time: PlayTime) {
        let mut clock = self.play.lock();
        self.set(&mut clock, time);
        clock.frozen_at = None;
        clock.note_resumption(time);
    }

    /// Catches up with other nodes. It is only for when no clock is running here.
    pub fn skip_to(&self, time: PlayTime) {
        self.set(&mut self.play.lock(), time);
    }

    /// Lets play time run for this much longer, and no further.
    pub fn extend_lease(&self, by: Duration) {
        let mut clock = self.play.lock();
        let now = Instant::now();
        let lapse = clock.lapse(now);
        clock.offset_ms -= self.elapsed_ms(now) - self.elapsed_ms(now - lapse);
        clock.lease = Some(PlayTimeLease { until: now + by, until_real: std::time::Instant::now() + by });
        if lapse >= VISIBLE_LAPSE && clock.frozen_at.is_none() {
            let time = PlayTime(clock.offset_ms + self.elapsed_ms(now));
            clock.note_resumption(time);
        }
    }

    pub fn track_running_clock(&self) -> RunningClock {
        RunningClock(self.running_clocks.clone())
    }

    pub fn has_running_clocks(&self) -> bool {
        Arc::strong_count(&self.running_clocks) > 1
    }

    fn set(&self, clock: &mut PlayClock, time: PlayTime) {
        let now = Instant::now();
        clock.offset_ms = time.0 - self.elapsed_ms(now - clock.lapse(now));
    }

    fn elapsed_ms(&self, instant: Instant) -> i64 {
        (instant - self.started).as_millis() as i64
    }
}

impl PlayClock {
    fn lapse(&self, now: Instant) -> Duration {
        let lapsed = self.lease.as_ref().filter(|lease| lease.until < now);
        lapsed.map_or(Duration::ZERO, |lease| (now - lease.until).min(lease.until_real.elapsed()))
    }

    fn note_resumption(&mut self, time: PlayTime) {
        (self.resumptions, self.resumed_at) = (self.resumptions.wrapping_add(1), time);
    }
}

fn system_ms() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}
