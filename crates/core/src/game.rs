//! What a game is.

use std::fmt::Debug;

use compact_str::CompactString;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Board, MoveError, OptionInfo, OptionsError};

/// A place at the table, counted from 0 in the order of [`Game::sides`].
pub type Seat = u8;

/// How a game ended by its own rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Who won, or `None` for a draw.
    pub winner: Option<Seat>,
    /// The rule that ended the game.
    pub reason: Reason,
    /// The winning cells as (row, column), row 0 being the top.
    pub line: Option<Vec<(u8, u8)>>,
}

impl Outcome {
    /// A win without a line to show.
    pub fn win(winner: Seat, reason: Reason) -> Self {
        Self { winner: Some(winner), reason, line: None }
    }

    /// A draw.
    pub fn draw(reason: Reason) -> Self {
        Self { winner: None, reason, line: None }
    }
}

/// A rule that ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// A seat completed a line.
    Line,
    /// No cell is left, and nobody has a line.
    BoardFull,
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side has the pieces to win.
    InsufficientMaterial,
    /// The same position came up too often.
    Repetition,
    /// Too many moves passed without a capture or a pawn move.
    MoveRule,
    /// A variant's own way to win.
    VariantEnd,
}

/// The rules of one game, and the state of one play of it.
///
/// A clone is an independent game, so a search copies and then calls [`Game::apply`].
pub trait Game: Clone + Debug + Send + Sync + 'static {
    /// The name in a [`Catalogue`](crate::Catalogue), in `snake_case`.
    const NAME: &'static str;

    /// Each field of [`Game::Options`], described.
    const OPTIONS: &'static [OptionInfo] = &[];

    /// What may be chosen before the start, as a JSON object. The default is the usual game.
    type Options: Default + PartialEq + Serialize + DeserializeOwned;

    /// A move, which has meaning in the position that it came from.
    type Move: Copy + Debug + Eq;

    /// Sets up a game, which may already be over. `seed` picks a random start if there is one.
    fn start(options: &Self::Options, seed: u64) -> Result<Self, OptionsError>;

    /// The options, with defaults filled in, that give this game's start under any seed.
    fn options(&self) -> Self::Options;

    /// The name of each seat.
    fn sides(&self) -> &'static [&'static str];

    /// The seat to move.
    fn turn(&self) -> Seat;

    /// Visits each legal move once. A finished game has none.
    fn for_each_move(&self, visit: impl FnMut(Self::Move));

    /// Plays a move that [`Game::for_each_move`] or [`Game::read_move`] gave for this position.
    ///
    /// The move is trusted: any other leaves the game in an unspecified state.
    fn apply(&mut self, legal: Self::Move);

    /// How the game ended, if it has.
    fn outcome(&self) -> Option<Outcome>;

    /// Reads a move as a person types it in an unfinished game, or says why it cannot be played.
    fn read_move(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// The canonical text of a legal move, which [`Game::read_move`] reads back.
    fn write_move(&self, legal: Self::Move) -> CompactString;

    /// The whole position as one string.
    fn position(&self) -> String;

    /// The cells of the board.
    fn board(&self) -> Board;

    /// Draws a board of this game as text, with the coordinates that moves use.
    fn draw(board: &Board) -> String {
        board.draw_numbered()
    }

    /// A hash of the position, for transposition tables.
    fn key(&self) -> u64 {
        crate::hash::of_text(&self.position())
    }

    /// A legal move as a score sheet shows it.
    fn notation(&self, legal: Self::Move) -> CompactString {
        self.write_move(legal)
    }

    /// The letter of the piece that a legal move would take.
    fn captured(&self, _legal: Self::Move) -> Option<char> {
        None
    }

    /// Whether the seat to move is in check.
    fn in_check(&self) -> bool {
        false
    }

    /// The name of the variant, or `None` for the standard game.
    fn variant(&self) -> Option<&'static str> {
        None
    }

    /// Whether results of this game are comparable enough to be rated.
    fn is_rateable(&self) -> bool {
        self.sides().len() == 2
            && Self::start(&Self::Options::default(), 0).is_ok_and(|usual| usual.options() == self.options())
    }

    /// Skips a seat from now on. It does nothing in a game of two seats.
    fn retire(&mut self, _seat: Seat) {}

    /// Whether a seat has the means to win, should an opponent run out of time.
    fn can_win(&self, seat: Seat) -> bool {
        usize::from(seat) < self.sides().len()
    }

    /// Whether the game is drawn, rather than lost, if this seat resigns now.
    fn resignation_draws(&self, _seat: Seat) -> bool {
        false
    }

    /// The rule under which a draw may be claimed now.
    fn claimable_draw(&self) -> Option<Reason> {
        None
    }
}
