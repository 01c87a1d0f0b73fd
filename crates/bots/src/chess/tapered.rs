//! Scores that change as pieces leave the board, and the geometry that they are made from.

use std::ops::{Add, AddAssign, Div, Mul, Sub};

use boardhall_core::chess::{Color, Square};

use crate::search::Score;

/// A term's worth in the middlegame, and in the endgame.
#[derive(Clone, Copy, Default)]
pub struct Tapered(pub Score, pub Score);

impl Tapered {
    /// The worth when the pieces, pawns aside, come to `officers`.
    pub fn blend(self, officers: Score) -> Score {
        const ENDGAME: Score = 1_000;
        const SPAN: Score = 5_000;
        let middle = (officers - ENDGAME).clamp(0, SPAN) * 64 / SPAN;
        (self.0 * middle + self.1 * (64 - middle)) / 64
    }
}

impl Add for Tapered {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Tapered {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Tapered {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<Score> for Tapered {
    type Output = Self;

    fn mul(self, times: Score) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

impl Div<Score> for Tapered {
    type Output = Self;

    fn div(self, parts: Score) -> Self {
        Self(self.0 / parts, self.1 / parts)
    }
}

/// From 0 for a rank or file on the edge, to 3 for the middle two.
pub fn inwardness(line: u8) -> Score {
    line.min(7 - line).into()
}

/// From 0 in a corner to 6 in the centre.
pub fn centrality(square: Square) -> Score {
    inwardness(square.file()) + inwardness(square.rank())
}

/// The rank, counted from 0 at a side's own end.
pub fn advancement(color: Color, square: Square) -> Score {
    Score::from(if color == Color::White { square.rank() } else { 7 - square.rank() })
}

/// In a king's steps.
pub fn distance(from: Square, to: Square) -> u8 {
    from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank()))
}

pub fn count(set: u64) -> Score {
    set.count_ones() as Score
}
