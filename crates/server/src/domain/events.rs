//! The changes that others are told of. An event holds only an id, so a deleted player's name is in none.

use std::fmt;
use std::str::FromStr;

use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::time::Timestamp;

/// What happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub enum EventType {
    #[serde(rename = "match.started")]
    MatchStarted,
    #[serde(rename = "match.ended")]
    MatchEnded,
    #[serde(rename = "match.voided")]
    MatchVoided,
    #[serde(rename = "player.created")]
    PlayerCreated,
    #[serde(rename = "player.deleted")]
    PlayerDeleted,
    #[serde(rename = "tournament.started")]
    TournamentStarted,
    #[serde(rename = "tournament.round_started")]
    TournamentRoundStarted,
    #[serde(rename = "tournament.finished")]
    TournamentFinished,
    #[serde(rename = "report.created")]
    ReportCreated,
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub id: Uuid,
    pub kind: EventType,
    pub at: Timestamp,
    /// The id of what it is about.
    pub subject: Uuid,
}

impl EventType {
    pub const ALL: &[Self] = &[
        Self::MatchStarted,
        Self::MatchEnded,
        Self::MatchVoided,
        Self::PlayerCreated,
        Self::PlayerDeleted,
        Self::TournamentStarted,
        Self::TournamentRoundStarted,
        Self::TournamentFinished,
        Self::ReportCreated,
    ];
}

impl Event {
    pub fn new(kind: EventType, subject: Uuid, at: Timestamp) -> Self {
        Self { id: Uuid::new_v4(), kind, at, subject }
    }
}

impl fmt::Display for EventType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for EventType {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(name.into_deserializer())
    }
}
