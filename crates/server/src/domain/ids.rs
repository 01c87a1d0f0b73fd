//! The ids of stored things. Each is a version 7 UUID, so ids sort by time.

use uuid::Uuid;

pub type MatchId = Uuid;
pub type PlayerId = Uuid;

/// A rematch's id, for a client that must know it before it accepts. It sorts just after the first match's.
pub fn promised_rematch_id(id: MatchId) -> MatchId {
    Uuid::from_u128(id.as_u128().wrapping_add(1))
}

/// The reverse of [`promised_rematch_id`].
pub fn match_before_rematch(id: MatchId) -> MatchId {
    Uuid::from_u128(id.as_u128().wrapping_sub(1))
}
