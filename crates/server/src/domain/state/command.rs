//! What goes into a decision. Commands also travel between nodes, so their serialised form is fixed.

use boardhall_core::{AnyGame, Catalogue, Seat};
use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::ids::{MatchId, PlayerId};
use crate::domain::ratings::PlayerRatings;
use crate::domain::record::{Departure, OfferKind, Profile, ProgramFault};
use crate::domain::time::Now;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Command {
    Join(Entrant),
    Act(PlayerId, Action),
    /// An admin's abort.
    Stop,
    /// Strikes a result out.
    Void,
    Withdraw(PlayerId, Departure),
}

/// What a player who has a seat can do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Action {
    Move {
        text: CompactString,
        ply: Option<u32>,
    },
    Resign,
    /// Resigns for a program that has failed.
    ResignAfter(ProgramFault),
    Abort,
    /// Gives up a seat while the match waits.
    Leave,
    /// Offers, or accepts.
    Agree(OfferKind),
    /// Declines, or withdraws.
    Decline(OfferKind),
    Claim(ClaimKind),
    /// Accepts a standing offer of a rematch, which gets the id that `promised_rematch_id` gives.
    AcceptRematch,
}

/// All that a decision depends on, beyond the match itself.
#[derive(Clone, Copy)]
pub struct DecisionContext<'a> {
    /// When the command arrived.
    pub now: Now,
    pub catalogue: &'a Catalogue,
    pub first_move_ms: i64,
    /// While the match waits, whether everyone who has a seat so far is at the board.
    pub is_everyone_here: bool,
    /// The measured lag of the seat to move.
    pub lag_ms: i64,
    /// How long before the seat to move counts as away; zero once it does.
    pub away_in_ms: i64,
    /// How long before a pending offer of a rematch lapses, if it is going to.
    pub rematch_lapses_in_ms: Option<i64>,
    /// The outcome of [`MatchState::replay_for`](super::MatchState::replay_for), if that has been run already.
    pub replayed: Option<&'a AnyGame>,
    /// Makes the id of a rematch.
    pub new_id: fn() -> MatchId,
}

/// A player about to sit down.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    #[serde(rename = "persona")]
    pub profile: Profile,
    #[serde(rename = "standings")]
    pub ratings: PlayerRatings,
    /// For joining. Without it, the first free seat is taken.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wanted_seat: Option<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ClaimKind {
    Win,
    Draw,
}
