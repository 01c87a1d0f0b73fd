//! An event, as the feed lists it and a webhook is sent it.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::encoding::Time;
use super::matches::MatchItem;
use super::reports::ReportItem;
use super::tournaments::TournamentView;
use crate::domain::EventType;

#[derive(Serialize, ToSchema)]
#[schema(as = Event)]
pub struct EventView {
    pub id: Uuid,
    pub r#type: EventType,
    pub at: Time,
    /// The same as `at`, under the name that Standard Webhooks gives it.
    pub timestamp: Time,
    pub data: EventData,
}

/// What the event is about, as it stands when the event is read. The field is named by the start of the `type`.
#[derive(Default, Serialize, ToSchema)]
pub struct EventData {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub r#match: Option<MatchItem>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub player: Option<EventPlayer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub tournament: Option<TournamentView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub report: Option<ReportItem>,
}

#[derive(Serialize, ToSchema)]
pub struct EventPlayer {
    pub id: Uuid,
    pub name: String,
    pub bot: bool,
    /// Null unless an app made the player, and once the account is deleted.
    pub external_id: Option<String>,
}
