//! Pawn structure, and the king's shelter.

use boardhall_core::chess::{Bitboard, Class, Color, Position, Square, squares};

use super::tapered::{Tapered, advancement, count, distance};
use super::worth::{PAWN, placement};
use crate::search::Score;

const A_FILE: Bitboard = 0x0101_0101_0101_0101;
const ISOLATED: Tapered = Tapered(-11, -13);
const DOUBLED: Tapered = Tapered(-10, -20);
const CONNECTED: Tapered = Tapered(6, 6);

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

pub fn structure(position: &Position, us: Color) -> Tapered {
    let (ours, theirs) = (position.pieces(us, Class::Pawn), position.pieces(!us, Class::Pawn));
    let mut total = CONNECTED * count(ours & (attacks(position, us) | beside(ours)));
    for pawn in squares(ours) {
        total += Tapered(PAWN, PAWN) + placement(Class::Pawn, us, pawn);
        if ours & beside(file_of(pawn)) == 0 {
            total += ISOLATED;
        }
        let path = ahead(us, pawn);
        if ours & path != 0 {
            total += DOUBLED;
        } else if theirs & (path | beside(path)) == 0 {
            total += passed(position, us, pawn);
        }
    }
    total
}

fn passed(position: &Position, us: Color, pawn: Square) -> Tapered {
    let steps = advancement(us, pawn) - 1;
    let king_gap = |color| Score::from(distance(position.king(color), pawn));
    let escort = steps * (4 * king_gap(!us) - 2 * king_gap(us));
    let is_blocked = forward(us, pawn.bit()) & position.side(!us) != 0;
    Tapered(2, 3) * (steps * steps)
        + Tapered(1, 2) * if is_blocked { 0 } else { steps * steps }
        + Tapered(0, 8 + escort)
}

/// Pawns close in front of the king, and no open file towards it.
pub fn shelter(position: &Position, us: Color) -> Tapered {
    let (king, ours) = (position.king(us), position.pieces(us, Class::Pawn));
    let row = king.bit() | beside(king.bit());
    let (near, far) = (forward(us, row), forward(us, forward(us, row)));
    let open_files = squares(row).filter(|&square| ours & file_of(square) == 0).count() as Score;
    Tapered(12 * count(ours & near) + 6 * count(ours & far) - 14 * open_files, 0)
}
