//! What each piece is worth, and where it likes to stand.

use boardhall_core::chess::{Class, Color, Role, Rules, Square, squares};

use super::tapered::{Tapered, advancement, centrality, count, inwardness};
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
    let (central, file, rank) = (centrality(square) - 3, inwardness(square.file()), advancement(color, square));
    let at_home = Score::from(rank == 0);
    match class {
        Class::Pawn => Tapered((rank - 1).min(3) * (file * file - 1) - 15, 4 * rank + 5),
        Class::Knight | Class::Fairy => Tapered(7 * central + 3 * rank.min(5) - 8 * at_home - 6, 6 * central - 10),
        Class::Bishop => Tapered(3 * central - 14 * at_home, 3 * central),
        Class::Rook => Tapered(3 * file - 20, 20) + Tapered(18, 18) * Score::from(rank == 6),
        Class::Queen => Tapered(central, 5 * central),
        Class::King => Tapered([20, 32, 10, -8][file as usize] - 22 * rank.min(4), 11 * central),
    }
}
