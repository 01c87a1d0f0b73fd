//! The count of checks in Three-check, and its field in a FEN.

use super::square::Color;
use crate::OptionsError;
use crate::hash::mix;

const TO_WIN: u8 = 3;

/// How many checks each side has still to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ChecksLeft([u8; 2]);

impl ChecksLeft {
    pub(super) const ALL: Self = Self([TO_WIN; 2]);

    pub(super) fn of(self, color: Color) -> u8 {
        self.0[color as usize]
    }

    pub(super) fn count_one_by(&mut self, color: Color) {
        self.0[color as usize] = self.of(color).saturating_sub(1);
    }

    /// What the count adds to a position's key: nothing before the first check.
    #[inline]
    pub(super) fn key(self) -> u64 {
        // The high bits keep these inputs apart from those of the pieces' keys.
        if self == Self::ALL { 0 } else { mix(!u64::from(u16::from_le_bytes(self.0))) }
    }

    /// Splits a FEN into an ordinary one and its count of checks, if it has one.
    ///
    /// `2+3` gives the checks left. Lichess writes the same as `+1+0`, the checks given.
    pub(super) fn take_from(fen: &str) -> Result<(String, Option<Self>), OptionsError> {
        let mut fields: Vec<&str> = fen.trim_end().trim_end_matches(';').split_whitespace().collect();
        let Some(place) = (4..fields.len()).find(|&place| fields[place].contains('+')) else {
            return Ok((fen.to_owned(), None));
        };
        let checks = match *fields.remove(place).as_bytes() {
            [white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => [white, black].map(|left| left - b'0'),
            [b'+', white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => [white, black].map(|given| b'3' - given),
            _ => {
                let cause = "the checks left to give must be two numbers from 0 to 3, such as 3+3";
                return Err(OptionsError::invalid("position", cause));
            }
        };
        Ok((fields.join(" "), Some(Self(checks))))
    }

    /// Puts the count into a full FEN, before its two counters.
    pub(super) fn add_to(self, fen: &mut String) {
        if let Some((place, _)) = fen.rmatch_indices(' ').nth(1) {
            fen.insert_str(place, &format!(" {}+{}", self.0[0], self.0[1]));
        }
    }
}
