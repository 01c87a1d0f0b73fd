//! Betza's notation for how a piece moves.

use thiserror::Error;

use super::rules::Movement;

/// Room for every leaper and its rider at once.
const LONGEST: usize = 32;

/// Why a Betza string is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub(super) enum BetzaError {
    #[error("the Betza string is empty")]
    Empty,
    #[error("a Betza string has at most {LONGEST} characters")]
    TooLong,
    #[error("{0:?} is a Betza modifier or range, and those are not supported")]
    Modifier(char),
    #[error("{0:?} is not a Betza move: use W F D N A H C Z G, doubled for a rider, or K Q R B")]
    Unknown(char),
}

/// A Betza string in capitals, and what it means.
#[derive(Clone, Debug)]
pub(super) struct Betza {
    pub(super) text: String,
    pub(super) movement: Movement,
}

impl Betza {
    pub(super) fn parse(typed: &str) -> Result<Self, BetzaError> {
        let typed = typed.trim();
        if typed.is_empty() {
            return Err(BetzaError::Empty);
        }
        if typed.chars().count() > LONGEST {
            return Err(BetzaError::TooLong);
        }
        // Beside capitals, a small letter is a modifier: `fW` must not be taken for `FW`.
        let text = if typed.contains(char::is_uppercase) { typed.to_owned() } else { typed.to_ascii_uppercase() };

        let mut movement = Movement::default();
        let mut letters = text.chars().peekable();
        while let Some(letter) = letters.next() {
            if letter == ' ' {
                continue;
            }
            let rides = letters.next_if_eq(&letter).is_some() || matches!(letter, 'Q' | 'R' | 'B');
            for &(files, ranks) in steps(letter)? {
                movement = if rides { movement.ride(files, ranks) } else { movement.leap(files, ranks) };
            }
        }
        Ok(Self { text, movement })
    }
}

fn steps(letter: char) -> Result<&'static [(u8, u8)], BetzaError> {
    Ok(match letter {
        'W' | 'R' => &[(1, 0)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(1, 0), (1, 1)],
        'D' => &[(2, 0)],
        'N' => &[(2, 1)],
        'A' => &[(2, 2)],
        'H' => &[(3, 0)],
        'C' => &[(3, 1)],
        'Z' => &[(3, 2)],
        'G' => &[(3, 3)],
        'a'..='z' | '0'..='9' => return Err(BetzaError::Modifier(letter)),
        _ => return Err(BetzaError::Unknown(letter)),
    })
}
