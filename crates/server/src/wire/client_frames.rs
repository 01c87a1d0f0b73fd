//! The frames that a client sends on a socket.

use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::moves::MoveText;
use crate::domain::{ClaimKind, OfferKind};

/// One text frame from a client. Any of them may carry an `id`, a string or a number.
// `Deserialize` is derived for the schema's sake: `parse_frame` reads frames by hand, so that errors name their field.
#[derive(Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientFrame {
    Auth(AuthFrame),
    /// Answered with a `snapshot`, and then every event.
    Watch(WatchFrame),
    Unwatch(MatchFrame),
    Move(MoveFrame),
    Chat(SayFrame),
    Resign(MatchFrame),
    Abort(MatchFrame),
    /// Offers, or accepts.
    Offer(OfferFrame),
    /// Declines, or withdraws.
    Decline(OfferFrame),
    Claim(ClaimFrame),
    /// Answered with a `lobby` frame, and then one after each change.
    WatchLobby,
    UnwatchLobby,
    /// Answered with a `tournament` frame, and then one after changes.
    WatchTournament(TournamentFrame),
    UnwatchTournament(TournamentFrame),
    /// For browsers, which cannot send protocol pings.
    Ping,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AuthFrame {
    pub token: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MatchFrame {
    pub match_id: Uuid,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveFrame {
    pub match_id: Uuid,
    #[serde(rename = "move")]
    pub text: MoveText,
    /// The number of moves that you have seen. With it, a move is safe to send twice.
    pub ply: Option<u32>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SayFrame {
    pub match_id: Uuid,
    pub text: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OfferFrame {
    pub match_id: Uuid,
    pub kind: OfferKind,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClaimFrame {
    pub match_id: Uuid,
    pub kind: ClaimKind,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WatchFrame {
    pub match_id: Uuid,
    /// Follows the match as a stranger would, and counts neither as being at the board nor as a spectator.
    pub passive: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TournamentFrame {
    pub tournament_id: Uuid,
}
