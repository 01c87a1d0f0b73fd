//! How long a program gets for a move.

use std::time::Duration;

use super::view::Match;
use crate::cli::programs::Pace;

/// The limit on a move, and a UCI engine's time for one, without a real-time clock or `--move-ms`.
const UNTIMED_LIMIT_MS: u64 = 60_000;
const UNTIMED_ENGINE_MS: u64 = 1_000;
/// Kept back from the clock, for the move or the resignation to reach the server.
const MARGIN_MS: u64 = 300;
/// More time for a program's first move, in which it starts up, as far as the clock allows.
const START_MS: u64 = 5_000;

pub struct Budget {
    /// What the program is told.
    pub remaining_ms: u64,
    /// When it has lost.
    pub limit: Duration,
    pub pace: Pace,
}

impl Budget {
    /// `move_ms` is the flag's.
    pub fn of(view: &Match, seat: u8, move_ms: Option<u64>, has_started: bool) -> Self {
        let start_ms = if has_started { 0 } else { START_MS };
        let Some(clock) = view.real_time_clock() else {
            let (remaining_ms, pace) = (move_ms.unwrap_or(UNTIMED_LIMIT_MS), move_ms.unwrap_or(UNTIMED_ENGINE_MS));
            return Self {
                remaining_ms,
                limit: Duration::from_millis(remaining_ms + start_ms),
                pace: Pace::Within(pace),
            };
        };
        let usable = |ms: i64| {
            let left = ms.max(0).unsigned_abs().saturating_sub(view.received_at.elapsed().as_millis() as u64);
            left - MARGIN_MS.min(left / 3)
        };
        let on_clock = |seat: u8| usable(clock.remaining_ms.get(usize::from(seat)).copied().unwrap_or(0));
        // Before its first move, a seat's clock stands still and another limit applies.
        let most = clock.first_move_in_ms.map_or_else(|| on_clock(seat), usable);
        let remaining_ms = on_clock(seat).min(most).min(move_ms.unwrap_or(u64::MAX));
        let pace = match move_ms {
            Some(move_ms) => Pace::Within(move_ms.min(on_clock(seat) / 10)),
            None => Pace::Clock {
                opponent_ms: on_clock(u8::from(seat == 0)),
                increment_ms: clock.increment_ms.unsigned_abs(),
            },
        };
        Self { remaining_ms, limit: Duration::from_millis(most.min(remaining_ms + start_ms)), pace }
    }
}
