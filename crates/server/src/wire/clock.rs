//! Clocks as clients see them.

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use crate::domain::{Clock, PlayTime, Result, TimeControl};

/// In a list of matches, only the settings.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Clock)]
pub struct ClockView {
    pub initial_ms: i64,
    pub increment_ms: i64,
    /// By seat, at the moment of this reply or event.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub remaining_ms: Option<Vec<i64>>,
    /// The seat being charged. Null before the clocks start, after the end, and while one is held.
    #[serde(default, deserialize_with = "even_if_null", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<u8>)]
    pub running: Option<Option<u8>>,
    /// Null unless the mover's clock is held, after a fault of the server's. It then runs again once that seat is
    /// back, or after this long. While the fault lasts, this does not go down.
    #[serde(default, deserialize_with = "even_if_null", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i64>)]
    pub held_ms: Option<Option<i64>>,
    /// Present before a real-time match's clocks start: how long the seat to move has left for its first move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub first_move_in_ms: Option<i64>,
}

impl ClockView {
    pub fn control(&self) -> TimeControl {
        TimeControl { initial_ms: self.initial_ms, increment_ms: self.increment_ms }
    }

    pub fn settings(control: TimeControl) -> Self {
        Self {
            initial_ms: control.initial_ms,
            increment_ms: control.increment_ms,
            remaining_ms: None,
            running: None,
            held_ms: None,
            first_move_in_ms: None,
        }
    }

    pub fn at(clock: &Clock, now: PlayTime, first_move_in_ms: Option<i64>) -> Self {
        let held_ms = clock.held_ms(now);
        Self {
            remaining_ms: Some((0..).zip(&clock.seats).map(|(seat, _)| clock.remaining_ms(seat, now)).collect()),
            running: Some(clock.running.filter(|_| held_ms.is_none()).map(|turn| turn.seat)),
            held_ms: Some(held_ms),
            first_move_in_ms: first_move_in_ms.map(|ms| ms.max(0)),
            ..Self::settings(clock.control)
        }
    }
}

/// Tells a null field from a missing one.
fn even_if_null<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<Option<T>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}
