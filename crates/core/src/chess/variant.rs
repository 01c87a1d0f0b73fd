//! The named variants: their pieces, their starts and their own ways to win.

use super::checks::ChecksLeft;
use super::position::Position;
use super::rules::{Class, Rules};
use super::square::{Bitboard, Color};
use crate::OptionsError;
use crate::error::shorten;
use crate::hash::mix;

/// d4, e4, d5 and e5.
pub(super) const HILL: Bitboard = 0x0000_0018_1800_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    Standard,
    Chess960,
    KingOfTheHill,
    ThreeCheck,
    Almost,
    Amazon,
    Knightmate,
    Nightrider,
}

impl Variant {
    /// In the order of declaration, as is [`Variant::NAMES`].
    pub(super) const ALL: [Self; 8] = [
        Self::Standard,
        Self::Chess960,
        Self::KingOfTheHill,
        Self::ThreeCheck,
        Self::Almost,
        Self::Amazon,
        Self::Knightmate,
        Self::Nightrider,
    ];

    pub(super) const NAMES: [&str; 8] =
        ["standard", "chess960", "king_of_the_hill", "three_check", "almost", "amazon", "knightmate", "nightrider"];

    /// What other chess programs call them.
    const ALIASES: [(&str, Self); 4] = [
        ("fischerandom", Self::Chess960),
        ("fischerrandom", Self::Chess960),
        ("koth", Self::KingOfTheHill),
        ("3check", Self::ThreeCheck),
    ];

    /// Finds a variant, ignoring letter case, spaces, `-` and `_`.
    pub(super) fn named(typed: &str) -> Result<Self, OptionsError> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, '-' | '_');
            name.chars().filter(move |&letter| !is_gap(letter)).map(|letter| letter.to_ascii_lowercase())
        }
        let mut known = Self::NAMES.into_iter().zip(Self::ALL).chain(Self::ALIASES);
        known.find_map(|(name, variant)| letters(typed).eq(letters(name)).then_some(variant)).ok_or_else(|| {
            let cause = format!("expected one of {}, not {:?}", Self::NAMES.join(", "), shorten(typed, 32));
            OptionsError::invalid("variant", cause)
        })
    }

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The pieces that differ from those of orthodox chess, in Betza's notation.
    pub(super) fn pieces(self) -> &'static [(char, &'static str)] {
        match self {
            Self::Almost => &[('C', "RN")],
            Self::Amazon => &[('A', "QN")],
            Self::Knightmate => &[('K', "N"), ('M', "K")],
            Self::Nightrider => &[('N', "NN")],
            _ => &[],
        }
    }

    pub(super) fn promotions(self) -> &'static str {
        match self {
            Self::Almost => "CRBN",
            Self::Amazon => "ARBN",
            Self::Knightmate => "QRBM",
            _ => "QRBN",
        }
    }

    /// The usual start, with its counters left out. Only Chess960 uses the seed.
    pub(super) fn start(self, seed: u64) -> String {
        let white = match self {
            Self::Chess960 => &shuffled_rank((mix(seed) % 960) as usize),
            Self::Almost => "RNBCKBNR",
            Self::Amazon => "RNBAKBNR",
            Self::Knightmate => "RMBQKBMR",
            _ => "RNBQKBNR",
        };
        format!("{}/pppppppp/8/8/8/8/PPPPPPPP/{white} w KQkq -", white.to_ascii_lowercase())
    }

    /// Whether a side has met the variant's own goal.
    #[inline]
    pub(super) fn has_won(self, position: &Position, checks: ChecksLeft, color: Color) -> bool {
        match self {
            Self::KingOfTheHill => position.king(color).bit() & HILL != 0,
            Self::ThreeCheck => checks.of(color) == 0,
            _ => false,
        }
    }

    /// Whether some arrangement of the pieces might give a side a win.
    pub(super) fn can_win(self, position: &Position, rules: &Rules, color: Color) -> bool {
        match self {
            Self::KingOfTheHill => true,
            // Both kings move alike, so one could not check the other without being in check.
            Self::ThreeCheck => position.side(color) != position.pieces(color, Class::King),
            _ => position.can_mate(rules, color),
        }
    }
}

/// White's first rank in the Chess960 start with a number below 960, as Scharnagl counts them.
fn shuffled_rank(number: usize) -> String {
    const KNIGHTS_AMONG_ROOKS: [&str; 10] =
        ["NNRKR", "NRNKR", "NRKNR", "NRKRN", "RNNKR", "RNKNR", "RNKRN", "RKNNR", "RKNRN", "RKRNN"];
    let mut rank = KNIGHTS_AMONG_ROOKS[number / 96].to_owned();
    rank.insert(number / 16 % 6, 'Q');
    let (light, dark) = (number % 4 * 2 + 1, number / 4 % 4 * 2);
    rank.insert(light.min(dark), 'B');
    rank.insert(light.max(dark), 'B');
    rank
}
