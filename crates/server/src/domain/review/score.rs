//! How a position stands in a game of two seats.

use boardhall_bots::Assessment;
use boardhall_core::{Outcome, Seat};
use serde::{Deserialize, Serialize};

/// All but an estimate are proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Score {
    /// Seat 0's lead, in hundredths of a pawn.
    Estimate(i32),
    Draw,
    /// `moves` is how many the winner needs at most, if that is known.
    Win {
        seat: Seat,
        moves: Option<u16>,
    },
}

impl Score {
    pub fn of_assessment(assessment: Assessment, mover: Seat) -> Self {
        match assessment {
            Assessment::Estimate(lead) => Self::Estimate(if mover == 0 { lead } else { lead.saturating_neg() }),
            Assessment::Win { moves } => Self::Win { seat: mover, moves },
            Assessment::Draw => Self::Draw,
            Assessment::Loss { moves } => Self::Win { seat: 1 - mover, moves },
        }
    }

    pub fn of_outcome(outcome: &Outcome) -> Self {
        outcome.winner.map_or(Self::Draw, |seat| Self::Win { seat, moves: Some(0) })
    }

    pub fn is_exact(self) -> bool {
        !matches!(self, Self::Estimate(_))
    }

    pub fn winner(self) -> Option<Seat> {
        if let Self::Win { seat, .. } = self { Some(seat) } else { None }
    }

    /// A seat's estimated lead. It is 0 where the result is proved.
    pub fn lead(self, seat: Seat) -> f64 {
        let Self::Estimate(lead) = self else { return 0.0 };
        f64::from(lead) * if seat == 0 { 1.0 } else { -1.0 }
    }

    pub fn win_percent(self, seat: Seat) -> f64 {
        match self.winner() {
            Some(winner) => 100.0 * f64::from(winner == seat),
            None => 100.0 / (1.0 + (-0.003_682_08 * self.lead(seat)).exp()),
        }
    }
}
