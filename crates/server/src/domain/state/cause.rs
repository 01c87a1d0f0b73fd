//! The kinds of change to a match, other than a move.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// What an `updated` frame reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Joined,
    Resigned,
    Aborted,
    Timeout,
    Abandoned,
    /// An offer was made, agreed to, declined or withdrawn.
    Offer,
    Draw,
    Takeback,
    Rematch,
    Claim,
    Forfeit,
    /// A player gave up a seat while the match waited.
    Left,
    /// The last player came to a match that waits for its players.
    Started,
    /// An organiser struck the result out.
    Voided,
}
