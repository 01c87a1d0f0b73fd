//! A report as clients see it.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::chat::ChatView;
use super::encoding::Time;
use super::matches::PlayerRef;
use crate::domain::{Report, ReportStatus};

/// What names nobody, for events and for the player who made it.
#[derive(Clone, Serialize, ToSchema)]
pub struct ReportItem {
    pub id: Uuid,
    pub status: ReportStatus,
    pub player_id: Uuid,
    pub reporter_id: Uuid,
    pub match_id: Option<Uuid>,
    pub created_at: Time,
    pub closed_at: Option<Time>,
}

impl From<&Report> for ReportItem {
    fn from(report: &Report) -> Self {
        Self {
            id: report.id,
            status: report.status(),
            player_id: report.player,
            reporter_id: report.reporter,
            match_id: report.match_id,
            created_at: Time(report.created_at),
            closed_at: report.closed_at.map(Time),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Report)]
pub struct ReportView {
    #[serde(flatten)]
    pub item: ReportItem,
    /// Like the `reporter`, under the name that they had at the time.
    pub player: PlayerRef,
    pub reporter: PlayerRef,
    pub text: String,
    /// Both channels of the match, as they stood then, oldest first.
    pub chat: Vec<ChatView>,
}
