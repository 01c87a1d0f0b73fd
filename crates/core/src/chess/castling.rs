//! Castling, with king and rook on any files.

use super::attacks::between;
use super::moves::{Move, MoveKind};
use super::position::Position;
use super::rules::Rules;
use super::square::{Square, squares};

/// What stops a king from castling with a rook that has the right to.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    Piece(Square),
    Attack(Square),
}

pub(super) fn is_kingside(king: Square, rook: Square) -> bool {
    rook.file() > king.file()
}

/// Where the king and the rook end up.
#[inline]
pub(super) fn destinations(king: Square, rook: Square) -> (Square, Square) {
    let (king_file, rook_file) = if is_kingside(king, rook) { (6, 5) } else { (2, 3) };
    (Square::new(king_file, king.rank()), Square::new(rook_file, king.rank()))
}

impl Position {
    /// The rook that the side to move still has the right to castle with on one wing.
    pub(super) fn castling_rook(&self, kingside: bool) -> Option<Square> {
        let king = self.king(self.turn);
        squares(self.castling & self.side(self.turn)).find(|&rook| is_kingside(king, rook) == kingside)
    }

    #[inline]
    pub(super) fn castle_with(&self, rules: &Rules, rook: Square) -> Result<Move, Obstacle> {
        let (king, them) = (self.king(self.turn), !self.turn);
        let (king_to, rook_to) = destinations(king, rook);
        let landings = king_to.bit() | rook_to.bit();
        let others = self.occupied() & !king.bit() & !rook.bit();

        let crossed = between(king, king_to);
        if let Some(piece) = Square::first((crossed | between(rook, rook_to) | landings) & others) {
            return Err(Obstacle::Piece(piece));
        }
        let attacked = |&square: &Square| self.is_attacked(rules, square, them, self.occupied());
        if let Some(square) = [king].into_iter().chain(squares(crossed)).find(attacked) {
            return Err(Obstacle::Attack(square));
        }
        // The rook may have been shielding the king's new square.
        if self.is_attacked(rules, king_to, them, others | landings) {
            return Err(Obstacle::Attack(king_to));
        }
        Ok(Move { from: king, to: rook, kind: MoveKind::Castle })
    }
}
