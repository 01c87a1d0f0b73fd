//! Pawn structure.

use boardhall_core::chess::{Bitboard, Class, Color, Position, Square, squares};

use super::attacks::Attacks;
use super::tapered::{Tapered, advancement, count, distance};
use super::weights;
use super::worth::placement;
use crate::search::Score;

const A_FILE: Bitboard = 0x0101_0101_0101_0101;

pub fn file_of(square: Square) -> Bitboard {
    A_FILE << square.file()
}

pub fn beside(set: Bitboard) -> Bitboard {
    (set & !A_FILE) >> 1 | (set << 1) & !A_FILE
}

pub fn forward(color: Color, set: Bitboard) -> Bitboard {
    if color == Color::White { set << 8 } else { set >> 8 }
}

pub fn attacks(position: &Position, color: Color) -> Bitboard {
    beside(forward(color, position.pieces(color, Class::Pawn)))
}

/// The rest of the file, as a pawn would walk it.
fn ahead(color: Color, square: Square) -> Bitboard {
    file_of(square) & if color == Color::White { !1 << square.index() } else { square.bit() - 1 }
}

/// The squares that a side's pawns attack, or could after advancing.
pub fn attack_span(position: &Position, color: Color) -> Bitboard {
    let set = attacks(position, color);
    [8, 16, 32].into_iter().fold(set, |set, by| set | if color == Color::White { set << by } else { set >> by })
}

pub fn structure(position: &Position, us: Color, our_attacks: &Attacks, their_attacks: &Attacks) -> Tapered {
    let (ours, theirs) = (position.pieces(us, Class::Pawn), position.pieces(!us, Class::Pawn));
    let held_back = forward(!us, their_attacks.by(Class::Pawn) & !attack_span(position, us));
    let mut total = weights::SUPPORTED * count(ours & our_attacks.by(Class::Pawn))
        + weights::BACKWARD * count(ours & held_back)
        + weights::BLOCKED * count(forward(us, ours) & (position.side(us) | position.side(!us)));
    for pawn in squares(ours) {
        let (path, steps) = (ahead(us, pawn), (advancement(us, pawn) - 1).clamp(0, 5) as usize);
        total += weights::MATERIAL[Class::Pawn as usize] + placement(Class::Pawn, us, pawn);
        if ours & beside(file_of(pawn)) == 0 {
            total += weights::ISOLATED[usize::from(theirs & path == 0)];
        } else if ours & beside(pawn.bit()) != 0 {
            total += weights::PHALANX[steps];
        }
        if ours & path != 0 {
            total += weights::DOUBLED;
        } else if theirs & (path | beside(path)) == 0 {
            total += weights::PASSED[steps] + passer(position, us, pawn, our_attacks, their_attacks);
        }
    }
    total
}

/// What helps or hinders a passed pawn counts for more as it advances.
fn passer(position: &Position, us: Color, pawn: Square, ours: &Attacks, theirs: &Attacks) -> Tapered {
    let (stop, path) = (forward(us, pawn.bit()), ahead(us, pawn));
    let Some(stop_square) = squares(stop).next() else { return Tapered::default() };
    let king_gap = |color| Score::from(distance(position.king(color), stop_square).min(5));
    let is = Score::from;
    let help = weights::PASSER_OWN_KING * king_gap(us)
        + weights::PASSER_OTHER_KING * king_gap(!us)
        + weights::PASSER_BLOCKED * is(stop & position.side(!us) != 0)
        + weights::PASSER_CAN_STEP * is(stop & (position.side(!us) | theirs.all) == 0)
        + weights::PASSER_CAN_RUN * is(path & (position.side(!us) | theirs.all) == 0)
        + weights::PASSER_ESCORTED * is(stop & ours.all != 0)
        + weights::PASSER_GUARDED * is(pawn.bit() & ours.all != 0);
    help * (advancement(us, pawn) - 1).pow(2) / 8
}
