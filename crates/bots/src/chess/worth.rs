//! What each piece is worth, and where it likes to stand.

use boardhall_core::chess::{Class, Color, Role, Rules, Square, squares};

use super::tapered::{Tapered, advancement, count, inwardness};
use super::weights;
use crate::search::Score;

pub const PAWN: Score = 100;

/// By letter.
pub struct Worth([Score; 32]);

impl Worth {
    pub fn under(rules: &Rules) -> Self {
        let mut by_letter = [0; 32];
        for role in rules.roles() {
            by_letter[slot(role)] = match role.class() {
                Class::King => 0,
                Class::Pawn => PAWN,
                Class::Knight => 325,
                Class::Bishop => 335,
                Class::Rook => 510,
                Class::Queen => 980,
                Class::Fairy => from_moves(rules, role),
            };
        }
        Self(by_letter)
    }

    pub fn of(&self, role: Role) -> Score {
        self.0[slot(role)]
    }
}

fn slot(role: Role) -> usize {
    role.letter() as usize % 32
}

/// Grows with the squares that a piece reaches on a board about a third full, on a curve that passes near the
/// knight, the rook and the queen.
fn from_moves(rules: &Rules, role: Role) -> Score {
    const SCATTERED: u64 = 0x4912_a449_2892_4529;
    let reach = |from: Square| count(rules.attacks(role, from, SCATTERED.rotate_left(5 * from.index() as u32)));
    let total: Score = squares(!0).map(reach).sum();
    55 * total / 64 + total * total / (64 * 64)
}

pub fn placement(class: Class, color: Color, square: Square) -> Tapered {
    let class = if class == Class::Fairy { Class::Knight } else { class } as usize;
    weights::FILE[class][inwardness(square.file()) as usize] + weights::RANK[class][advancement(color, square) as usize]
}
