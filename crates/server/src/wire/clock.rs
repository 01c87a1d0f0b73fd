//! Clocks as clients see them.

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use crate::domain::{Clock, PlayTime};

/// In a list of matches, only the settings.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Clock)]
pub struct ClockView {
    pub initial_ms: i64,
    pub increment_ms: i64,
    /// By seat, at the moment of this reply or event.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub remaining_ms: Option<Vec<i64>>,
    /// The seat being charged.
    #[serde(default, deserialize_with = "even_if_null", skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<u8>)]
    pub running: Option<Option<u8>>,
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

/// Tells a null field from a missing one.
fn even_if_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<u8>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}
