//! Clocks as clients see them.

use serde::Serialize;
use utoipa::ToSchema;

use crate::record::Clock;
use crate::time::PlayTime;

/// In a list of matches, only the settings.
#[derive(Serialize, ToSchema)]
#[schema(as = Clock)]
pub struct ClockView {
    initial_ms: i64,
    increment_ms: i64,
    /// By seat, at the moment of this reply or event.
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining_ms: Option<Vec<i64>>,
    /// The seat being charged.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<u8>)]
    running: Option<Option<u8>>,
}

impl ClockView {
    pub fn settings(clock: &Clock) -> Self {
        let control = clock.control;
        Self { initial_ms: control.initial_ms, increment_ms: control.increment_ms, remaining_ms: None, running: None }
    }

    pub fn at(clock: &Clock, now: PlayTime) -> Self {
        Self {
            remaining_ms: Some((0..).zip(&clock.seats).map(|(seat, _)| clock.remaining_ms(seat, now)).collect()),
            running: Some(clock.running.map(|turn| turn.seat)),
            ..Self::settings(clock)
        }
    }
}
