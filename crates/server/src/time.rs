//! The server's one source of time.

use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use tokio::time::Instant;

/// Milliseconds since 1970, UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Timestamp(pub i64);

impl Timestamp {
    pub fn to_date(self) -> jiff::Timestamp {
        jiff::Timestamp::from_millisecond(self.0).unwrap_or_default()
    }
}

/// One reading of the time, passed into whatever decides.
#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    pub wall: Timestamp,
}

/// Tells the time by the runtime's clock, so that tests can move it.
#[derive(Debug)]
pub struct Timeline {
    started: Instant,
    started_wall: i64,
}

impl Timeline {
    pub fn new() -> Self {
        Self { started: Instant::now(), started_wall: system_ms() }
    }

    pub fn now(&self) -> Now {
        let elapsed = self.started.elapsed().as_millis() as i64;
        // The system's date may be corrected forwards, but never runs backwards here.
        Now { wall: Timestamp(system_ms().max(self.started_wall + elapsed)) }
    }
}

fn system_ms() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}
