//! Legal move generation.
//!
//! With only orthodox pieces on the board, check and pin masks make every generated move legal.
//! A fairy rider may check or pin along any step, so with fairies each move is tried out.

use super::attacks;
use super::moves::{Captures, Counter, Move, MoveKind, Sink};
use super::position::Position;
use super::rules::{Class, Role, Rules};
use super::square::{BACK_RANKS, Bitboard, Square, rank_set, squares};

impl Position {
    /// Visits each legal move once.
    #[inline]
    pub fn for_each_move(&self, rules: &Rules, mut visit: impl FnMut(Move)) {
        self.generate(rules, &mut visit);
    }

    /// Visits each legal move that captures or promotes, without generating the rest.
    #[inline]
    pub fn for_each_capture_or_promotion(&self, rules: &Rules, visit: impl FnMut(Move)) {
        self.generate(rules, &mut Captures { prey: self.side(!self.turn), visit });
    }

    /// How many legal moves there are, without visiting each.
    pub fn count_moves(&self, rules: &Rules) -> u32 {
        let mut counter = Counter(0);
        self.generate(rules, &mut counter);
        counter.0
    }

    /// How many sequences of `depth` legal moves there are, with no regard to draws.
    pub fn perft(&self, rules: &Rules, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves(rules).into(),
            _ => {
                let mut total = 0;
                self.for_each_move(rules, |legal| {
                    let mut next = *self;
                    next.apply(rules, legal);
                    total += next.perft(rules, depth - 1);
                });
                total
            }
        }
    }

    #[inline]
    fn generate(&self, rules: &Rules, sink: &mut impl Sink) {
        if rules.fairy_king || self.class(Class::Fairy) != 0 {
            self.moves_by_trial(rules, sink);
        } else {
            self.moves_by_masks(rules, sink);
        }
        if let Some(passed) = self.en_passant {
            self.en_passant_captures(rules, passed).for_each(|capture| sink.one(capture));
        }
        for rook in squares(self.castling & self.side(self.turn) & sink.wanted()) {
            if let Ok(castle) = self.castle_with(rules, rook) {
                sink.one(castle);
            }
        }
    }

    #[inline]
    fn moves_by_masks(&self, rules: &Rules, sink: &mut impl Sink) {
        let (us, them) = (self.turn, !self.turn);
        let (ours, occupied, king) = (self.side(us), self.occupied(), self.king(us));

        // The king is lifted first, or it would shield the square behind itself.
        let escapes = squares(attacks::king(king) & !ours & sink.wanted())
            .filter(|&to| !self.is_attacked(rules, to, them, occupied ^ king.bit()))
            .fold(0, |set, to| set | to.bit());
        sink.piece(king, escapes);

        // Each check narrows the targets to the squares that answer it; two leave none.
        let mut targets = !ours;
        for checker in squares(self.leaping_attackers(king, them)) {
            targets &= checker.bit();
        }
        let mut pins_by = |sliders: Bitboard| {
            let mut pin_lines = 0;
            for slider in squares(sliders) {
                let gap = attacks::between(king, slider);
                let shields = gap & occupied;
                if shields == 0 {
                    targets &= gap | slider.bit();
                } else if shields & (shields - 1) == 0 && shields & ours != 0 {
                    pin_lines |= gap | slider.bit();
                }
            }
            pin_lines
        };
        let diagonal_pins = pins_by(self.sliders(them, Class::Bishop) & attacks::diagonals(king));
        let straight_pins = pins_by(self.sliders(them, Class::Rook) & attacks::orthogonals(king));
        let pins = diagonal_pins | straight_pins;

        // No move leads from one pin line to another of its sort, so their union is mask enough.
        let wanted = targets & sink.wanted();
        let mask = |from: Square, lines: Bitboard| {
            if lines & from.bit() == 0 { wanted } else { wanted & lines }
        };
        for from in squares(self.pieces(us, Class::Knight) & !pins) {
            sink.piece(from, attacks::knight(from) & wanted);
        }
        for from in squares(self.sliders(us, Class::Bishop) & !straight_pins) {
            sink.piece(from, attacks::bishop(from, occupied) & mask(from, diagonal_pins));
        }
        for from in squares(self.sliders(us, Class::Rook) & !diagonal_pins) {
            sink.piece(from, attacks::rook(from, occupied) & mask(from, straight_pins));
        }

        let pawns = self.pieces(us, Class::Pawn);
        let stepped =
            attacks::advance(us, pawns & !pins) | (attacks::advance(us, pawns & straight_pins) & straight_pins);
        let single = stepped & !occupied;
        let double = attacks::advance(us, single & rank_set(us.rank(2))) & !occupied;
        let [west, east] = attacks::pawns(us, pawns & !pins);
        let [pinned_west, pinned_east] = attacks::pawns(us, pawns & diagonal_pins);
        let (forward, prey) = (us.forward(), self.side(them) & targets);
        sink.pawns(2 * forward, double & wanted, MoveKind::Plain);
        pawn_steps(rules, sink, forward, single & targets);
        pawn_steps(rules, sink, forward - 1, (west | (pinned_west & diagonal_pins)) & prey);
        pawn_steps(rules, sink, forward + 1, (east | (pinned_east & diagonal_pins)) & prey);
    }

    #[cold]
    fn moves_by_trial(&self, rules: &Rules, sink: &mut impl Sink) {
        let ours = self.side(self.turn);
        for from in squares(ours) {
            for to in squares(self.reach(rules, from, self.occupied()) & !ours & (sink.wanted() | BACK_RANKS)) {
                if !self.keeps_king_safe(rules, Move { from, to, kind: MoveKind::Plain }) {
                    continue;
                }
                if self.role_at(from) == Some(Role::PAWN) {
                    let step = to.index() as i8 - from.index() as i8;
                    pawn_steps(rules, sink, step, to.bit());
                } else {
                    sink.piece(from, to.bit() & sink.wanted());
                }
            }
        }
    }

    /// Where a piece of the side to move could go or capture, were checks no concern.
    pub(super) fn reach(&self, rules: &Rules, from: Square, occupied: Bitboard) -> Bitboard {
        let us = self.turn;
        match self.role_at(from) {
            None => 0,
            Some(Role::PAWN) => {
                let single = attacks::advance(us, from.bit()) & !occupied;
                let double = attacks::advance(us, single & rank_set(us.rank(2))) & !occupied;
                single | double | (attacks::pawn(us, from) & self.side(!us))
            }
            Some(role) => rules.attacks(role, from, occupied),
        }
    }
}

/// Reports pawn moves of one step, with each promotion for those that reach the last rank.
#[inline]
fn pawn_steps(rules: &Rules, sink: &mut impl Sink, step: i8, targets: Bitboard) {
    sink.pawns(step, targets & !BACK_RANKS & sink.wanted(), MoveKind::Plain);
    if targets & BACK_RANKS != 0 {
        for &role in &rules.promotions {
            sink.pawns(step, targets & BACK_RANKS, MoveKind::Promotion(role));
        }
    }
}
