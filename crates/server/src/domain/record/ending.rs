//! How a match ended. It is stored whole, so that a later rule fix cannot change history.

use boardhall_core::{AnyGame, Board, Outcome, Seat};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::time::Timestamp;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ending {
    pub at: Timestamp,
    pub verdict: Verdict,
    pub last: FinalPosition,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Completed {
        winner: Option<Seat>,
        reason: Reason,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        line: Option<Vec<(u8, u8)>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        cause: Option<ResultCause>,
    },
    Aborted {
        reason: AbortReason,
        seat: Option<Seat>,
    },
}

/// What decided a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Line,
    BoardFull,
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    Repetition,
    MoveRule,
    VariantEnd,
    Resignation,
    Agreement,
    Timeout,
    Abandoned,
    Forfeit,
}

/// Why a seat forfeited or resigned, where that was not its player's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ResultCause {
    NoFirstMove,
    Banned,
    Deleted,
    Crashed,
    TimedOut,
    IllegalMove,
}

/// How a program failed, as whatever runs it reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ProgramFault {
    Crashed,
    TimedOut,
    IllegalMove,
}

impl From<ProgramFault> for ResultCause {
    fn from(fault: ProgramFault) -> Self {
        match fault {
            ProgramFault::Crashed => Self::Crashed,
            ProgramFault::TimedOut => Self::TimedOut,
            ProgramFault::IllegalMove => Self::IllegalMove,
        }
    }
}

/// Why a match stopped with no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AbortReason {
    Player,
    Declined,
    NoFirstMove,
    Expired,
    Admin,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FinalPosition {
    pub position: String,
    /// Rows, top first, with a dot for an empty cell.
    pub rows: Vec<String>,
    pub in_check: bool,
}

const EMPTY: char = '.';

impl FinalPosition {
    pub fn of(game: &AnyGame) -> Self {
        let row_text = |row: &Vec<Option<char>>| row.iter().map(|cell| cell.unwrap_or(EMPTY)).collect();
        Self {
            position: game.position(),
            rows: game.board().rows().iter().map(row_text).collect(),
            in_check: game.in_check(),
        }
    }

    pub fn board(&self) -> Board {
        let cells = |row: &String| row.chars().map(|cell| (cell != EMPTY).then_some(cell)).collect();
        Board::from_rows(self.rows.iter().map(cells).collect())
    }
}

impl Verdict {
    pub fn draw(reason: Reason) -> Self {
        Self::Completed { winner: None, reason, line: None, cause: None }
    }
}

impl From<Outcome> for Verdict {
    fn from(outcome: Outcome) -> Self {
        Self::Completed { winner: outcome.winner, reason: outcome.reason.into(), line: outcome.line, cause: None }
    }
}

impl From<boardhall_core::Reason> for Reason {
    fn from(reason: boardhall_core::Reason) -> Self {
        use boardhall_core::Reason as Rule;
        match reason {
            Rule::Line => Self::Line,
            Rule::BoardFull => Self::BoardFull,
            Rule::Checkmate => Self::Checkmate,
            Rule::Stalemate => Self::Stalemate,
            Rule::InsufficientMaterial => Self::InsufficientMaterial,
            Rule::Repetition => Self::Repetition,
            Rule::MoveRule => Self::MoveRule,
            Rule::VariantEnd => Self::VariantEnd,
        }
    }
}
