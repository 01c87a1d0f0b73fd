//! Whether a side has the pieces to give mate.

use super::position::Position;
use super::rules::{Class, Rules};
use super::square::{Bitboard, Color};

const DARK_SQUARES: Bitboard = 0xaa55_aa55_aa55_aa55;

impl Position {
    /// Whether some arrangement of the pieces lets a side mate, with any help from the other.
    ///
    /// Among fairy pieces, only a bare king is ruled out.
    pub fn can_mate(&self, rules: &Rules, color: Color) -> bool {
        let army = self.side(color) & !self.class(Class::King);
        let (knights, bishops) = (self.class(Class::Knight), self.class(Class::Bishop));
        if army == 0 {
            false
        } else if rules.fairy_king || self.class(Class::Fairy) != 0 {
            true
        } else if army & !knights == 0 && army.count_ones() == 1 {
            // The enemy king must be hemmed in by its own piece; a queen would take the knight.
            self.side(!color) & !self.class(Class::King) & !self.class(Class::Queen) != 0
        } else if army & !bishops == 0 {
            // Bishops of one shade need the other shade covered; a rook or queen would interpose.
            let both_shades = bishops & DARK_SQUARES != 0 && bishops & !DARK_SQUARES != 0;
            both_shades || (knights | self.class(Class::Pawn)) != 0
        } else {
            true
        }
    }
}
