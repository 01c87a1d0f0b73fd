//! A clock's settings in a body.

use std::ops::RangeInclusive;

use serde::Deserialize;
use utoipa::ToSchema;

use crate::error::{Code, Result};
use crate::record::TimeControl;
use crate::time::DAY_MS;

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

impl ClockSettings {
    pub fn check(self) -> Result<TimeControl> {
        Ok(TimeControl {
            initial_ms: within("initial_ms", self.initial_ms, 1_000..=30 * DAY_MS)?,
            increment_ms: within("increment_ms", self.increment_ms.unwrap_or(0), 0..=DAY_MS)?,
        })
    }
}

fn within(field: &str, ms: i64, range: RangeInclusive<i64>) -> Result<i64> {
    if range.contains(&ms) {
        return Ok(ms);
    }
    let (least, most) = range.into_inner();
    Err(Code::InvalidRequest.because(format!("clock.{field}: it runs from {least} to {most} milliseconds, not {ms}")))
}
