//! A game whose type is chosen at run time, played in text.

use std::any::Any;
use std::fmt::Debug;

use compact_str::CompactString;
use serde_json::Value;

use crate::{Board, Game, MoveError, Outcome, Reason, Seat};

/// The record of one move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// Who moved.
    pub seat: Seat,
    /// The move in canonical form, such as `g1f3`.
    pub text: CompactString,
    /// The move as a score sheet shows it, such as `Nf3`.
    pub notation: CompactString,
    /// The letter of the piece taken, as it stood on the board.
    pub captured: Option<char>,
    /// How the move ended the game, if it did.
    pub outcome: Option<Outcome>,
}

/// Any [`Game`], with every move checked.
#[derive(Debug)]
pub struct AnyGame(Box<dyn Erased>);

impl Clone for AnyGame {
    fn clone(&self) -> Self {
        Self(self.0.boxed_clone())
    }
}

impl AnyGame {
    /// Hides a game's type.
    pub fn new<G: Game>(game: G) -> Self {
        Self(Box::new(game))
    }

    /// The game itself, if it is a `G`.
    pub fn downcast_ref<G: Game>(&self) -> Option<&G> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// The game's name in a [`Catalogue`](crate::Catalogue).
    pub fn name(&self) -> &'static str {
        self.0.name()
    }

    /// The options, with defaults filled in, that give this game's start under any seed.
    pub fn options(&self) -> Value {
        self.0.options()
    }

    /// The name of the variant, or `None` for the standard game.
    pub fn variant(&self) -> Option<&'static str> {
        self.0.variant()
    }

    /// Whether this has two seats, and the default options or a named variant's usual start.
    pub fn is_rateable(&self) -> bool {
        self.0.is_rateable()
    }

    /// The name of each seat.
    pub fn sides(&self) -> &'static [&'static str] {
        self.0.sides()
    }

    /// The seat to move.
    pub fn turn(&self) -> Seat {
        self.0.turn()
    }

    /// The whole position as one string.
    pub fn position(&self) -> String {
        self.0.position()
    }

    /// The cells of the board.
    pub fn board(&self) -> Board {
        self.0.board()
    }

    /// Every legal move in canonical form. A finished game has none.
    pub fn legal_moves(&self) -> Vec<CompactString> {
        self.0.legal_moves()
    }

    /// Whether the seat to move is in check.
    pub fn in_check(&self) -> bool {
        self.0.in_check()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    /// What [`AnyGame::play`] would answer, with nothing changed.
    pub fn preview(&self, text: &str) -> Result<Played, MoveError> {
        self.0.preview(text)
    }

    /// Plays a move for the seat whose turn it is. A refused move changes nothing.
    pub fn play(&mut self, text: &str) -> Result<Played, MoveError> {
        self.0.play(text)
    }

    /// Skips a seat from now on. It does nothing in a game of two seats.
    pub fn retire(&mut self, seat: Seat) {
        self.0.retire(seat);
    }

    /// Whether a seat has the means to win, should an opponent run out of time.
    pub fn can_win(&self, seat: Seat) -> bool {
        self.0.can_win(seat)
    }

    /// Whether the game is drawn, rather than lost, if this seat resigns now.
    pub fn resignation_draws(&self, seat: Seat) -> bool {
        self.0.resignation_draws(seat)
    }

    /// The rule under which a draw may be claimed now.
    pub fn claimable_draw(&self) -> Option<Reason> {
        self.0.claimable_draw()
    }
}

/// [`Game`] without its associated types, so that it can be a trait object.
trait Erased: Any + Debug + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn Erased>;
    fn name(&self) -> &'static str;
    fn options(&self) -> Value;
    fn variant(&self) -> Option<&'static str>;
    fn is_rateable(&self) -> bool;
    fn sides(&self) -> &'static [&'static str];
    fn turn(&self) -> Seat;
    fn position(&self) -> String;
    fn board(&self) -> Board;
    fn legal_moves(&self) -> Vec<CompactString>;
    fn in_check(&self) -> bool;
    fn outcome(&self) -> Option<Outcome>;
    fn preview(&self, text: &str) -> Result<Played, MoveError>;
    fn play(&mut self, text: &str) -> Result<Played, MoveError>;
    fn retire(&mut self, seat: Seat);
    fn can_win(&self, seat: Seat) -> bool;
    fn resignation_draws(&self, seat: Seat) -> bool;
    fn claimable_draw(&self) -> Option<Reason>;
}

impl<G: Game> Erased for G {
    fn boxed_clone(&self) -> Box<dyn Erased> {
        Box::new(self.clone())
    }

    fn name(&self) -> &'static str {
        G::NAME
    }

    fn options(&self) -> Value {
        // Only a type with no JSON form fails here, and `Game::Options` must have one.
        serde_json::to_value(Game::options(self)).unwrap_or_default()
    }

    fn variant(&self) -> Option<&'static str> {
        Game::variant(self)
    }

    fn is_rateable(&self) -> bool {
        Game::is_rateable(self)
    }

    fn sides(&self) -> &'static [&'static str] {
        Game::sides(self)
    }

    fn turn(&self) -> Seat {
        Game::turn(self)
    }

    fn position(&self) -> String {
        Game::position(self)
    }

    fn board(&self) -> Board {
        Game::board(self)
    }

    fn legal_moves(&self) -> Vec<CompactString> {
        let mut moves = Vec::with_capacity(8);
        self.for_each_move(|legal| moves.push(self.write_move(legal)));
        moves
    }

    fn in_check(&self) -> bool {
        Game::in_check(self)
    }

    fn outcome(&self) -> Option<Outcome> {
        Game::outcome(self)
    }

    fn preview(&self, text: &str) -> Result<Played, MoveError> {
        self.clone().play(text)
    }

    fn play(&mut self, text: &str) -> Result<Played, MoveError> {
        if Game::outcome(self).is_some() {
            return Err(MoveError::GameOver);
        }
        let legal = self.read_move(text)?;
        let mut played = Played {
            seat: Game::turn(self),
            text: self.write_move(legal),
            notation: self.notation(legal),
            captured: self.captured(legal),
            outcome: None,
        };
        self.apply(legal);
        played.outcome = Game::outcome(self);
        Ok(played)
    }

    fn retire(&mut self, seat: Seat) {
        Game::retire(self, seat);
    }

    fn can_win(&self, seat: Seat) -> bool {
        Game::can_win(self, seat)
    }

    fn resignation_draws(&self, seat: Seat) -> bool {
        Game::resignation_draws(self, seat)
    }

    fn claimable_draw(&self) -> Option<Reason> {
        Game::claimable_draw(self)
    }
}
