//! The squares that one side attacks, gathered once for all the terms of the evaluation.

use boardhall_core::chess::{Bitboard, Class, Color, Position, Rules};

use super::pawns;
use crate::search::Score;

pub struct Attacks {
    by_class: [Bitboard; 7],
    pub all: Bitboard,
    pub twice: Bitboard,
    /// How many pieces attack the squares near the other king, and how heavily.
    pub king_attackers: Score,
    pub king_pressure: Score,
}

impl Attacks {
    pub fn of_pawns_and_king(rules: &Rules, position: &Position, us: Color) -> Self {
        let mut attacks = Self { by_class: [0; 7], all: 0, twice: 0, king_attackers: 0, king_pressure: 0 };
        attacks.add(Class::Pawn, pawns::attacks(position, us));
        attacks.add(Class::King, position.attacks_from(rules, position.king(us)));
        attacks
    }

    pub fn add(&mut self, class: Class, reach: Bitboard) {
        self.by_class[class as usize] |= reach;
        self.twice |= self.all & reach;
        self.all |= reach;
    }

    pub fn by(&self, class: Class) -> Bitboard {
        self.by_class[class as usize]
    }
}
