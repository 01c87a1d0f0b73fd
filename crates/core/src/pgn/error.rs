//! Why a recorded game cannot be read.

use thiserror::Error;

use super::replay::RecordedGame;
use crate::MoveError;

/// The most plies in one game's main line.
pub(super) const MOST_PLIES: usize = 20_000;
/// The most distinct tags of one game.
pub(super) const MOST_TAGS: usize = 128;
/// The most bytes in a tag's name and value together.
pub(super) const LONGEST_TAG: usize = 4096;

/// Why one game of a file cannot be read. Its text names the line, and the move if one is at fault.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {line}: {fault}")]
pub struct PgnError {
    /// The game's tags, by which a person can find it.
    pub tags: Vec<(String, String)>,
    /// The line of the file at fault, counted from 1.
    pub line: usize,
    /// The game as far as the fault. It is absent if not even the first position could be set up.
    pub before: Option<Box<RecordedGame>>,
    pub(super) fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(super) enum Fault {
    #[error("this text holds no chess game: expected PGN tags, or moves such as 1. e4 e5")]
    NoGame,
    #[error("move {label}: {cause}")]
    Move { label: String, cause: MoveError },
    #[error("move {0}: a null move cannot be played in the main line")]
    NullMove(String),
    #[error("the variant {0:?} is not supported")]
    Variant(String),
    #[error("the {tag} tag is refused: {cause}")]
    Setup { tag: &'static str, cause: String },
    #[error("the comment that opens here with {{ is never closed")]
    OpenComment,
    #[error("the moves go on after the result")]
    MovesAfterResult,
    #[error("the variation that opens here with ( is never closed")]
    OpenVariation,
    #[error("a game may have at most {MOST_PLIES} plies")]
    TooManyPlies,
    #[error("a game may have at most {MOST_TAGS} tags")]
    TooManyTags,
    #[error("a tag may be at most {LONGEST_TAG} bytes long")]
    LongTag,
}
