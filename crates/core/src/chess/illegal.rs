//! Saying why a readable move is not legal.

use thiserror::Error;

use super::attacks;
use super::castling::Obstacle;
use super::moves::Move;
use super::position::Position;
use super::read::Pattern;
use super::rules::{Role, Rules};
use super::square::{Color, Square};

/// The rule of chess that a move breaks. A piece is given by name, such as `knight`.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The starting square is empty.
    #[error("there is no piece on {0}")]
    EmptySquare(Square),
    /// The piece on the square belongs to the side given, which is not to move.
    #[error("the piece on {0} is {1}'s, and it is {turn}'s turn", turn = !*.1)]
    NotYourPiece(Square, Color),
    /// The starting square holds another piece than the one named.
    #[error("the piece on {0} is not a {1}")]
    WrongPiece(Square, String),
    /// The piece does not move that way.
    #[error("a {0} cannot move from {1} to {2}")]
    CannotMove(String, Square, Square),
    /// The piece moves that way, but not through or onto what stands there.
    #[error("the {0} on {1} is blocked on its way to {2}")]
    Blocked(String, Square, Square),
    /// A pawn moves diagonally with no capture open to it.
    #[error("the pawn on {0} has nothing that it may capture on {1}")]
    NothingToCapture(Square, Square),
    /// No piece that fits the text can reach the square.
    #[error("it is {0}'s turn, and {0} has no {1} that can move to {2}")]
    Unreachable(Color, String, Square),
    /// The target holds a piece of the side to move.
    #[error("{0} cannot capture its own piece on {1}")]
    OwnPiece(Color, Square),
    /// The move would leave or put the mover's king in check.
    #[error("the king would be in check")]
    KingInCheck,
    /// A pawn reaches the last rank without naming one of the letters given.
    #[error("the pawn must promote: add one of the letters {0}")]
    PromotionChoice(String),
    /// A promotion is named on another sort of move.
    #[error("only a pawn that reaches the last rank can promote")]
    NotAPromotion,
    /// The king or the rook has moved, or the rook is gone.
    #[error("{0} has no right to castle on that side")]
    NoCastlingRight(Color),
    /// A piece stands in the way of castling.
    #[error("castling is blocked by the piece on {0}")]
    CastlingBlocked(Square),
    /// The king is in check.
    #[error("the king cannot castle out of check")]
    CastlingOutOfCheck,
    /// The king would cross or land on an attacked square.
    #[error("the king cannot castle: it would be in check on {0}")]
    CastlingThroughCheck(Square),
}

impl Position {
    pub(super) fn castle_on_wing(&self, rules: &Rules, kingside: bool) -> Result<Move, IllegalMove> {
        let rook = self.castling_rook(kingside).ok_or(IllegalMove::NoCastlingRight(self.turn))?;
        self.castle_with(rules, rook).map_err(|obstacle| match obstacle {
            Obstacle::Piece(square) => IllegalMove::CastlingBlocked(square),
            Obstacle::Attack(_) if self.in_check(rules) => IllegalMove::CastlingOutOfCheck,
            Obstacle::Attack(square) => IllegalMove::CastlingThroughCheck(square),
        })
    }

    /// The first thing wrong with a pattern that fits no legal move.
    pub(super) fn explain(&self, rules: &Rules, pattern: &Pattern) -> IllegalMove {
        let (us, to) = (self.turn, pattern.to);
        if self.movers(rules, pattern) != 0 {
            return if self.side(us) & to.bit() != 0 {
                IllegalMove::OwnPiece(us, to)
            } else {
                IllegalMove::KingInCheck
            };
        }
        let Some(from) = pattern.origin() else {
            return IllegalMove::Unreachable(us, pattern.role.unwrap_or(Role::PAWN).name(), to);
        };
        let Some(role) = self.role_at(from) else {
            return IllegalMove::EmptySquare(from);
        };
        if self.side(us) & from.bit() == 0 {
            IllegalMove::NotYourPiece(from, !us)
        } else if let Some(named) = pattern.role.filter(|&named| named != role) {
            IllegalMove::WrongPiece(from, named.name())
        } else if self.reach(rules, from, 0) & to.bit() != 0 {
            IllegalMove::Blocked(role.name(), from, to)
        } else if role == Role::PAWN && attacks::pawn(us, from) & to.bit() != 0 {
            IllegalMove::NothingToCapture(from, to)
        } else {
            IllegalMove::CannotMove(role.name(), from, to)
        }
    }
}
