//! A whole game of chess: a position, its history, and the ways that it ends.

use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::fen::START;
use super::moves::Move;
use super::position::Position;
use super::rules::{Rules, STANDARD};
use super::square::{Color, Square};
use crate::options::same_name;
use crate::{Board, Game, MoveError, OptionsError, Outcome, Reason, Seat};

/// The options of [`Chess`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ChessOptions {
    /// `standard`, which is the default.
    pub variant: Option<String>,
    /// Whether repetition and the move rule end the game or must be claimed.
    pub draws: Draws,
    /// A FEN to start from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
}

/// When repetition and the move rule draw a game. Checkmate outranks both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Draws {
    /// Threefold repetition and fifty moves end the game.
    #[default]
    Automatic,
    /// As in FIDE's laws: those may be claimed, and fivefold and seventy-five moves end it.
    Claim,
}

/// How many occurrences of a position, or how many quiet plies, make a draw.
#[derive(Clone, Copy)]
struct DrawLimits {
    occurrences: usize,
    quiet_plies: u16,
}

const CLAIMABLE: DrawLimits = DrawLimits { occurrences: 3, quiet_plies: 100 };
const FORCED: DrawLimits = DrawLimits { occurrences: 5, quiet_plies: 150 };

/// A game of chess.
#[derive(Clone, Debug)]
pub struct Chess {
    position: Position,
    /// Keys of the earlier positions that could still recur, which the move rule keeps few.
    earlier: Vec<u64>,
    ending: Option<Reason>,
    draws: Draws,
    /// The start as a FEN, unless it is the usual one.
    start: Option<Arc<str>>,
}

impl Chess {
    /// The rules in play.
    pub fn rules(&self) -> &Rules {
        &STANDARD
    }

    /// The board as it stands, which a search can copy cheaply.
    pub fn current(&self) -> &Position {
        &self.position
    }

    fn judge(&self) -> Option<Reason> {
        if self.position.count_moves(self.rules()) == 0 {
            Some(if self.in_check() { Reason::Checkmate } else { Reason::Stalemate })
        } else if !self.can_win(0) && !self.can_win(1) {
            Some(Reason::InsufficientMaterial)
        } else {
            self.draw_under(match self.draws {
                Draws::Automatic => CLAIMABLE,
                Draws::Claim => FORCED,
            })
        }
    }

    fn draw_under(&self, limits: DrawLimits) -> Option<Reason> {
        let key = self.position.key();
        if 1 + self.earlier.iter().filter(|&&earlier| earlier == key).count() >= limits.occurrences {
            Some(Reason::Repetition)
        } else {
            (self.position.quiet_plies >= limits.quiet_plies).then_some(Reason::MoveRule)
        }
    }
}

impl Game for Chess {
    const NAME: &'static str = "chess";
    type Options = ChessOptions;
    type Move = Move;

    fn start(options: &ChessOptions, _seed: u64) -> Result<Self, OptionsError> {
        if let Some(name) = options.variant.as_deref().filter(|name| !same_name(name, "standard")) {
            let cause = format!("expected \"standard\", not {name:?}");
            return Err(OptionsError::invalid("variant", cause));
        }
        let position = Position::from_fen(&STANDARD, options.position.as_deref().unwrap_or(START))
            .map_err(|cause| OptionsError::invalid("position", cause))?;
        let mut game = Self {
            position,
            earlier: Vec::new(),
            ending: None,
            draws: options.draws,
            start: Some(position.fen()).filter(|fen| fen != START).map(Arc::from),
        };
        game.ending = game.judge();
        Ok(game)
    }

    fn options(&self) -> ChessOptions {
        ChessOptions {
            variant: Some("standard".to_owned()),
            draws: self.draws,
            position: self.start.as_deref().map(str::to_owned),
        }
    }

    fn sides(&self) -> &'static [&'static str] {
        &["white", "black"]
    }

    fn turn(&self) -> Seat {
        self.position.turn as Seat
    }

    fn for_each_move(&self, visit: impl FnMut(Move)) {
        if self.ending.is_none() {
            self.position.for_each_move(self.rules(), visit);
        }
    }

    fn apply(&mut self, legal: Move) {
        self.earlier.push(self.position.key());
        self.position.apply(&STANDARD, legal);
        if self.position.quiet_plies == 0 {
            self.earlier.clear();
        }
        self.ending = self.judge();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending.map(|reason| match reason {
            Reason::Checkmate => Outcome::win(!self.position.turn as Seat, reason),
            _ => Outcome::draw(reason),
        })
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        self.position.read_move(self.rules(), text)
    }

    fn write_move(&self, legal: Move) -> CompactString {
        legal.uci(self.rules())
    }

    fn position(&self) -> String {
        self.position.fen()
    }

    fn board(&self) -> Board {
        let row = |rank| (0..8).map(move |file| self.position.letter_at(Square::new(file, rank)));
        Board::from_rows((0..8).rev().map(|rank| row(rank).collect()).collect())
    }

    fn draw(board: &Board) -> String {
        let ranks = board.rows().len();
        let file = |column| ('a'..='z').nth(column).unwrap_or('?').to_string();
        board.draw(|row| (ranks - row).to_string(), file)
    }

    fn key(&self) -> u64 {
        self.position.key()
    }

    fn notation(&self, legal: Move) -> CompactString {
        self.position.san(self.rules(), legal)
    }

    fn captured(&self, legal: Move) -> Option<char> {
        self.position.captured(legal)
    }

    fn in_check(&self) -> bool {
        self.position.in_check(self.rules())
    }

    fn can_win(&self, seat: Seat) -> bool {
        let color = Color::BOTH.get(usize::from(seat));
        color.is_some_and(|&color| self.position.can_mate(self.rules(), color))
    }

    fn claimable_draw(&self) -> Option<Reason> {
        self.draw_under(CLAIMABLE).filter(|_| self.ending.is_none())
    }
}
