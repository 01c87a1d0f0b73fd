//! Squares, sets of squares and the two colours.

use std::fmt;
use std::ops::Not;

/// A set of squares: bit 0 is a1, bit 1 is b1 and bit 63 is h8.
pub type Bitboard = u64;

pub(super) const A_FILE: Bitboard = 0x0101_0101_0101_0101;
pub(super) const H_FILE: Bitboard = A_FILE << 7;
pub(super) const BACK_RANKS: Bitboard = rank_set(0) | rank_set(7);

pub(super) const fn rank_set(rank: u8) -> Bitboard {
    0xff << (8 * rank)
}

/// The squares of a set, from a1 to h8.
#[inline]
pub fn squares(mut set: Bitboard) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = Square::first(set)?;
        set &= set - 1;
        Some(square)
    })
}

/// One of the 64 squares, displayed as `e4`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square(u8);

impl Square {
    /// Both coordinates run from 0 to 7.
    pub(super) const fn new(file: u8, rank: u8) -> Self {
        Self(rank * 8 + file)
    }

    pub(super) fn parse(text: &[u8]) -> Option<Self> {
        match *text {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Self::new(file - b'a', rank - b'1')),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn first(set: Bitboard) -> Option<Self> {
        (set != 0).then(|| Self::lowest(set))
    }

    /// The first square of a set that is known to have one.
    #[inline]
    pub(super) fn lowest(set: Bitboard) -> Self {
        Self(set.trailing_zeros() as u8 & 63)
    }

    /// From 0 for a1 and 1 for b1, to 63 for h8.
    #[inline]
    pub const fn index(self) -> usize {
        // The mask spares every table look-up its bounds check.
        (self.0 & 63) as usize
    }

    /// The set of this square alone.
    #[inline]
    pub const fn bit(self) -> Bitboard {
        1 << self.index()
    }

    /// From 0 for the a-file to 7 for the h-file.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    /// From 0 for the first rank to 7 for the eighth.
    #[inline]
    pub const fn rank(self) -> u8 {
        (self.0 >> 3) & 7
    }

    /// The square that many places on, in the order a1 to h8.
    #[inline]
    pub(super) const fn offset(self, places: i8) -> Self {
        Self(self.0.wrapping_add_signed(places) & 63)
    }

    pub(super) fn letters(self) -> [char; 2] {
        [char::from(b'a' + self.file()), char::from(b'1' + self.rank())]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [file, rank] = self.letters();
        write!(out, "{file}{rank}")
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// A side, displayed as `White` or `Black`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Seat 0.
    White,
    /// Seat 1.
    Black,
}

impl Color {
    pub(super) const BOTH: [Self; 2] = [Self::White, Self::Black];

    #[inline]
    pub(super) fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }

    /// The side that a FEN letter's case stands for.
    pub(super) fn of_letter(letter: char) -> Self {
        if letter.is_ascii_uppercase() { Self::White } else { Self::Black }
    }

    /// A letter in this side's case.
    pub(super) fn cased(self, letter: char) -> char {
        self.pick(letter.to_ascii_uppercase(), letter.to_ascii_lowercase())
    }

    /// A rank, counted from 0 at this side's end of the board.
    #[inline]
    pub(super) fn rank(self, from_home: u8) -> u8 {
        self.pick(from_home, 7 - from_home)
    }

    /// A pawn's step, for [`Square::offset`].
    #[inline]
    pub(super) fn forward(self) -> i8 {
        self.pick(8, -8)
    }
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.pick("White", "Black"))
    }
}
