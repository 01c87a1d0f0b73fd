//! A clock's settings in a body.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::domain::TimeControl;

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClockSettings {
    /// From a second to 30 days. Up to three hours, the match is real-time.
    #[schema(example = 180_000)]
    initial_ms: i64,
    /// Added after each move: up to a day, and 0 by default.
    #[schema(example = 2_000)]
    increment_ms: Option<i64>,
}

impl From<ClockSettings> for TimeControl {
    fn from(clock: ClockSettings) -> Self {
        Self { initial_ms: clock.initial_ms, increment_ms: clock.increment_ms.unwrap_or(0) }
    }
}
