//! A match's clocks as they are stored, and their arithmetic.

use std::ops::RangeInclusive;

use boardhall_core::Seat;
use serde::{Deserialize, Serialize};

use crate::domain::error::{Code, Result};
use crate::domain::time::{DAY_MS, PlayTime};

const LONGEST_REAL_TIME_MS: i64 = 3 * 3_600_000;
/// The lag allowance starts at, and is capped at, this many moves' worth.
const FIRST_ALLOWANCE: i64 = 3;
const LARGEST_ALLOWANCE: i64 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    pub initial_ms: i64,
    pub increment_ms: i64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clock {
    pub control: TimeControl,
    pub seats: Vec<SeatClock>,
    pub running: Option<Turn>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SeatClock {
    /// For the running seat, at the start of its turn.
    pub remaining_ms: i64,
    /// The most lag that its next move can be refunded.
    pub allowance_ms: i64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Turn {
    pub seat: Seat,
    /// In the future while the clock is held.
    pub since: PlayTime,
}

/// What a move does to the clocks.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ClockUpdate {
    pub mover: SeatClock,
    pub next: Option<Turn>,
}

impl TimeControl {
    pub fn checked(self) -> Result<Self> {
        within("initial_ms", self.initial_ms, 1_000..=30 * DAY_MS)?;
        within("increment_ms", self.increment_ms, 0..=DAY_MS)?;
        Ok(self)
    }

    pub fn is_real_time(self) -> bool {
        self.initial_ms <= LONGEST_REAL_TIME_MS
    }

    /// What each move adds to the allowance: 0.39 s at 1+0, and at most a second.
    fn allowance_per_move(self) -> i64 {
        let forty_moves = self.initial_ms + 40 * self.increment_ms;
        (150 + forty_moves / 250).min(1_000)
    }
}

fn within(field: &str, ms: i64, range: RangeInclusive<i64>) -> Result<()> {
    if range.contains(&ms) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Code::InvalidRequest.because(format!("clock.{field}: it runs from {least} to {most} milliseconds, not {ms}")))
}

impl Clock {
    pub fn new(control: TimeControl, seats: usize) -> Self {
        let allowance_ms = FIRST_ALLOWANCE * control.allowance_per_move();
        Self {
            control,
            seats: vec![SeatClock { remaining_ms: control.initial_ms, allowance_ms }; seats],
            running: None,
        }
    }

    pub fn remaining_ms(&self, seat: Seat, now: PlayTime) -> i64 {
        (self.of(seat).remaining_ms - self.used_ms(seat, now).unwrap_or(0)).max(0)
    }

    /// When a move of the running seat, sent in time, can no longer be on its way.
    pub fn flag_at(&self, lag_ms: i64) -> Option<PlayTime> {
        let Turn { seat, since } = self.running?;
        Some(since + self.of(seat).remaining_ms + lag_ms.min(self.of(seat).allowance_ms))
    }

    /// A seat's clock once it has moved. One that was not running neither loses nor gains.
    pub fn after_move(&self, seat: Seat, now: PlayTime, lag_ms: i64) -> SeatClock {
        let before = self.of(seat);
        let Some(used) = self.used_ms(seat, now) else { return before };
        let refund = lag_ms.min(before.allowance_ms).min(used);
        let gain = self.control.allowance_per_move();
        SeatClock {
            remaining_ms: (before.remaining_ms - used + refund).max(0) + self.control.increment_ms,
            allowance_ms: (before.allowance_ms - refund + gain).min(LARGEST_ALLOWANCE * gain),
        }
    }

    /// Makes `seat` the one being charged, after charging any other for its turn so far.
    pub fn run(&mut self, seat: Option<Seat>, now: PlayTime) {
        let running = self.running.map(|turn| turn.seat);
        if running != seat {
            if let Some(running) = running {
                self.seats[usize::from(running)].remaining_ms = self.remaining_ms(running, now);
            }
            self.running = seat.map(|seat| Turn { seat, since: now });
        }
    }

    /// Charges the turn so far, and no more before `until`.
    pub fn hold(&mut self, now: PlayTime, until: PlayTime) {
        let running = self.running.map(|turn| turn.seat);
        self.run(None, now);
        self.run(running, until);
    }

    /// How long until the clock that should be running does, if it is held.
    pub fn held_ms(&self, now: PlayTime) -> Option<i64> {
        Some(self.running?.since - now).filter(|&ms| ms > 0)
    }

    /// Holds it until some room sets a new start. Returns whether that is a change.
    pub fn pause(&mut self, now: PlayTime) -> bool {
        let was_running = self.running.is_some() && !self.is_paused();
        self.hold(now, PlayTime::NEVER);
        was_running
    }

    pub fn is_paused(&self) -> bool {
        self.running.is_some_and(|turn| turn.since == PlayTime::NEVER)
    }

    fn of(&self, seat: Seat) -> SeatClock {
        self.seats[usize::from(seat)]
    }

    /// A move may arrive before its turn has begun, while the one before it is still on its way to disk.
    fn used_ms(&self, seat: Seat, now: PlayTime) -> Option<i64> {
        self.running.filter(|turn| turn.seat == seat).map(|turn| (now - turn.since).max(0))
    }
}
