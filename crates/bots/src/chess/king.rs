//! The king's shelter, and the danger that an attack puts it in.

use boardhall_core::chess::{Bitboard, Class, Color, Position, squares};

use super::attacks::Attacks;
use super::pawns::{beside, file_of, forward};
use super::tapered::{Tapered, count};
use super::weights;
use crate::search::Score;

const CHECKERS: [Class; 4] = [Class::Knight, Class::Bishop, Class::Rook, Class::Queen];

/// The king's own square, those next to it, and those in front of them.
pub fn zone(position: &Position, us: Color) -> Bitboard {
    let king = position.king(us).bit();
    let row = king | beside(king);
    row | forward(!us, row) | forward(us, row | forward(us, row))
}

/// Pawns close in front of the king, no open file towards it, and no pawns coming at it.
pub fn shelter(position: &Position, us: Color) -> Tapered {
    let (king, ours, theirs) = (position.king(us), position.pieces(us, Class::Pawn), position.pieces(!us, Class::Pawn));
    let row = king.bit() | beside(king.bit());
    let (near, far) = (forward(us, row), forward(us, forward(us, row)));
    let files_without = |pawns| squares(row).filter(|&square| pawns & file_of(square) == 0).count() as Score;
    weights::SHIELD[0] * count(ours & (row | near))
        + weights::SHIELD[1] * count(ours & far)
        + weights::KING_FILE[0] * files_without(ours)
        + weights::KING_FILE[1] * files_without(theirs)
        + weights::STORM[0] * count(theirs & far)
        + weights::STORM[1] * count(theirs & forward(us, far))
}

/// What our attack on their king is worth. It grows faster than its parts, since they help each other.
pub fn attack(position: &Position, us: Color, ours: &Attacks, theirs: &Attacks, their_shelter: Tapered) -> Tapered {
    let (king, occupied) = (position.king(!us), position.side(us) | position.side(!us));
    let lightly_guarded = !theirs.all | theirs.by(Class::King) | theirs.by(Class::Queen);
    let weak = ours.all & !theirs.twice & lightly_guarded;
    let safe = !position.side(us) & (!theirs.all | weak & ours.twice);
    let [diagonal, straight] = [Class::Bishop, Class::Rook].map(|class| class.attacks(king, occupied));
    let from = [Class::Knight.attacks(king, occupied), diagonal, straight, diagonal | straight];
    let has_queen = position.pieces(us, Class::Queen) | position.pieces(us, Class::Fairy) != 0;

    let mut danger = weights::DANGER_BASE[usize::from(has_queen)]
        + ours.king_pressure
        + weights::DANGER_ATTACKER * ours.king_attackers
        + weights::DANGER_WEAK_SQUARE * count(weak & theirs.by(Class::King))
        + weights::DANGER_FLIGHT * count(theirs.by(Class::King) & !ours.all & !position.side(!us)).min(3)
        + weights::DANGER_SHELTER * their_shelter.0 / 32;
    for (index, class) in CHECKERS.into_iter().enumerate() {
        let checks = from[index] & ours.by(class) & !position.side(us);
        danger += weights::DANGER_SAFE_CHECK[index] * count(checks & safe).min(2);
        danger += weights::DANGER_UNSAFE_CHECK * Score::from(checks & !safe != 0);
    }
    let danger = danger.clamp(0, 600);
    Tapered(danger * danger / 400, danger * weights::DANGER_ENDGAME / 100)
}
