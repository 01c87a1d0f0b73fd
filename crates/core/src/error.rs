//! Why a move or a set of options is refused.

use std::fmt::Display;

use thiserror::Error;

use crate::chess::IllegalMove;

/// Why a move is refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The text is not a move in this game's notation.
    #[error("{text:?} is not a move: expected {expected}")]
    Unreadable {
        /// The start of what was sent.
        text: String,
        /// What a move looks like.
        expected: &'static str,
    },
    /// The text names a piece by a letter that is not this game's, as in another language's notation.
    #[error(
        "{0} names no piece that can make this move: use the English letters K, Q, R, B and N, and a small letter for a pawn's file"
    )]
    ForeignLetter(char),
    /// The text fits more than one legal move.
    #[error("{text:?} is ambiguous: it could be {}", candidates.join(" or "))]
    Ambiguous {
        /// What was sent.
        text: String,
        /// The moves that fit.
        candidates: Vec<String>,
    },
    /// The row or column does not exist.
    #[error("there is no {axis} {index}: {axis}s run from 0 to {last}")]
    OffBoard {
        /// `"row"` or `"column"`.
        axis: &'static str,
        /// The one asked for.
        index: i64,
        /// The highest that exists.
        last: u8,
    },
    /// The column has no room for another disc.
    #[error("column {0} is full")]
    ColumnFull(u8),
    /// The cell at (row, column) holds a mark.
    #[error("cell {0},{1} is already taken")]
    CellTaken(u8, u8),
    /// The move breaks a rule of chess.
    #[error(transparent)]
    Chess(#[from] IllegalMove),
    /// The move breaks a rule of a game defined outside this crate.
    #[error("{0}")]
    Other(String),
}

impl MoveError {
    /// Refuses text that is not a move, quoting no more than its start.
    pub fn unreadable(text: &str, expected: &'static str) -> Self {
        Self::Unreadable { text: shorten(text, 32), expected }
    }
}

/// Why a game cannot start from the options given.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum OptionsError {
    /// The options are neither an object nor null.
    #[error("options must be a JSON object")]
    NotAnObject,
    /// A number is too small or too large.
    #[error("{field}: must be from {min} to {max}, not {value}")]
    OutOfRange {
        /// The option's name.
        field: &'static str,
        /// The number given.
        value: i64,
        /// The least allowed.
        min: u8,
        /// The most allowed.
        max: u8,
    },
    /// An option is unknown, malformed or at odds with another.
    #[error("{field}: {cause}")]
    Invalid {
        /// The option's name.
        field: String,
        /// What is wrong with it.
        cause: String,
    },
}

impl OptionsError {
    /// Refuses one option. Long text is cut short, as it may quote the input.
    pub fn invalid(field: &str, cause: impl Display) -> Self {
        Self::Invalid { field: shorten(field, 64), cause: shorten(&cause.to_string(), 240) }
    }

    /// The option at fault, unless it is the options as a whole.
    pub fn field(&self) -> Option<&str> {
        match self {
            Self::NotAnObject => None,
            Self::OutOfRange { field, .. } => Some(field),
            Self::Invalid { field, .. } => Some(field),
        }
    }
}

pub(crate) fn shorten(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
