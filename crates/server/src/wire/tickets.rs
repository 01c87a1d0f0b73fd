//! A queue ticket as clients see it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TicketStatus {
    Waiting,
    Matched,
    Cancelled,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Ticket)]
pub struct TicketView {
    pub id: Uuid,
    pub status: TicketStatus,
    /// Null until the ticket is matched.
    pub match_id: Option<Uuid>,
}
