//! A move, and the ways to receive generated ones.

use super::rules::Role;
use super::square::{Bitboard, Square, squares};

/// A chess move, which has meaning in the position that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(super) from: Square,
    /// For castling, the rook's square.
    pub(super) to: Square,
    pub(super) kind: MoveKind,
}

impl Move {
    /// The square that the piece leaves; for castling, the king's.
    #[inline]
    pub fn from(self) -> Square {
        self.from
    }

    /// The square that the piece lands on; for castling, the one that the rook starts on.
    #[inline]
    pub fn to(self) -> Square {
        self.to
    }

    /// What the pawn becomes, if this is a promotion.
    #[inline]
    pub fn promotion(self) -> Option<Role> {
        match self.kind {
            MoveKind::Promotion(role) => Some(role),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum MoveKind {
    Plain,
    EnPassant,
    Castle,
    Promotion(Role),
}

/// Takes moves a set at a time, so that counting them need not visit each one.
pub(super) trait Sink {
    fn one(&mut self, legal: Move);

    /// Only moves to these squares are wanted, and any promotion or en passant capture.
    #[inline]
    fn wanted(&self) -> Bitboard {
        !0
    }

    /// Plain moves of one piece.
    #[inline]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        for to in squares(targets) {
            self.one(Move { from, to, kind: MoveKind::Plain });
        }
    }

    /// Moves of pawns that each made the same step.
    #[inline]
    fn pawns(&mut self, step: i8, targets: Bitboard, kind: MoveKind) {
        for to in squares(targets) {
            self.one(Move { from: to.offset(-step), to, kind });
        }
    }
}

impl<F: FnMut(Move)> Sink for F {
    #[inline]
    fn one(&mut self, legal: Move) {
        self(legal);
    }
}

/// Visits captures and promotions only.
pub(super) struct Captures<F> {
    pub(super) prey: Bitboard,
    pub(super) visit: F,
}

impl<F: FnMut(Move)> Sink for Captures<F> {
    #[inline]
    fn one(&mut self, legal: Move) {
        (self.visit)(legal);
    }

    #[inline]
    fn wanted(&self) -> Bitboard {
        self.prey
    }
}

pub(super) struct Counter(pub(super) u32);

impl Sink for Counter {
    #[inline]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline]
    fn piece(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.count_ones();
    }

    #[inline]
    fn pawns(&mut self, _: i8, targets: Bitboard, _: MoveKind) {
        self.0 += targets.count_ones();
    }
}
