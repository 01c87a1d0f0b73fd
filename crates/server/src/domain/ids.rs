//! The ids of stored things. Each is a version 7 UUID, so ids sort by time.

use uuid::Uuid;

pub type MatchId = Uuid;
pub type PlayerId = Uuid;
