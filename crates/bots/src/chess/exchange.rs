//! Static exchange evaluation: the captures on one square, each by the cheapest piece, with no search.

use boardhall_core::chess::{Bitboard, Class, Color, Move, Position, Square, squares};

use super::{Setting, pawns};
use crate::search::{DECIDED, Score};

/// How much the opponent can win back on the square that a move goes to. Pins are ignored.
pub fn cost(setting: &Setting<'_>, position: &Position, legal: Move) -> Score {
    let Some(moved) = legal.promotion().or(position.role_at(legal.from())) else { return 0 };
    let occupied =
        (position.side(Color::White) | position.side(Color::Black)) & !legal.from().bit() & !legal.to().bit();
    // A king's legal move cannot be taken back.
    match moved.class() {
        Class::King => 0,
        _ => gain(setting, position, !position.turn(), legal.to(), occupied, setting.worth.of(moved)),
    }
}

/// What `side` wins by taking the piece on `target`, which is worth `victim`; 0 if it had better not.
fn gain(
    setting: &Setting<'_>,
    position: &Position,
    side: Color,
    target: Square,
    occupied: Bitboard,
    victim: Score,
) -> Score {
    let Some(from) = cheapest_attacker(setting, position, side, target, occupied) else { return 0 };
    let stake = position
        .role_at(from)
        .filter(|role| role.class() != Class::King)
        .map_or(DECIDED, |role| setting.worth.of(role));
    (victim - gain(setting, position, !side, target, occupied & !from.bit(), stake)).max(0)
}

fn cheapest_attacker(
    setting: &Setting<'_>,
    position: &Position,
    side: Color,
    target: Square,
    occupied: Bitboard,
) -> Option<Square> {
    let left = |class| position.pieces(side, class) & occupied;
    let usual = |class: Class| match left(class) {
        0 => None,
        pieces => squares(pieces & class.attacks(target, occupied)).next(),
    };
    let hits = |&from: &Square| position.attacks_from(setting.game.rules(), from) & target.bit() != 0;
    (squares(left(Class::Pawn) & pawns::beside(pawns::forward(!side, target.bit()))).next())
        .or_else(|| [Class::Knight, Class::Bishop, Class::Rook, Class::Queen].into_iter().find_map(usual))
        .or_else(|| squares(left(Class::Fairy)).chain(squares(left(Class::King))).find(hits))
}
