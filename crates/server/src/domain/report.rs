//! A player's complaint about another.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::ids::{MatchId, PlayerId};
use super::time::Timestamp;

#[derive(Clone)]
pub struct Report {
    pub id: Uuid,
    pub reporter: PlayerId,
    pub player: PlayerId,
    /// Both as they were at the time.
    pub player_name: String,
    pub reporter_name: String,
    pub match_id: Option<MatchId>,
    pub text: String,
    pub created_at: Timestamp,
    pub closed_at: Option<Timestamp>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReportStatus {
    Open,
    Closed,
}

impl Report {
    pub fn status(&self) -> ReportStatus {
        if self.closed_at.is_some() { ReportStatus::Closed } else { ReportStatus::Open }
    }
}
