//! The two kinds of time: the date, and the play time on which game clocks run.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

pub const DAY_MS: i64 = 86_400_000;

/// Milliseconds since 1970, UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Timestamp(pub i64);

impl Timestamp {
    pub fn to_date(self) -> jiff::Timestamp {
        jiff::Timestamp::from_millisecond(self.0).unwrap_or_default()
    }
}

/// From `since`, up to but not including `until`.
#[derive(Clone, Copy)]
pub struct Period {
    pub since: Timestamp,
    pub until: Timestamp,
}

/// Milliseconds for which this database has been able to take moves. Game clocks run on it: it is
/// monotonic, and stands still while the server or the database is down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlayTime(pub i64);

impl PlayTime {
    /// Later than any real time, and still exact as a JSON number.
    pub const NEVER: Self = Self(1 << 52);
}

impl Add<i64> for PlayTime {
    type Output = Self;

    fn add(self, ms: i64) -> Self {
        Self(self.0 + ms)
    }
}

impl Sub for PlayTime {
    type Output = i64;

    fn sub(self, earlier: Self) -> i64 {
        self.0 - earlier.0
    }
}

/// One reading of the time, passed into whatever decides.
#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    pub wall: Timestamp,
    pub play: PlayTime,
}
