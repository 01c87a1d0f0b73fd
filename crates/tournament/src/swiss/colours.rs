//! Which colour a player is due, and who gets which in a pair.

use super::player::Player;
use crate::Colour;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    Mild,
    Strong,
    Absolute,
}

#[derive(Clone, Copy)]
pub(super) struct Preference {
    pub colour: Colour,
    pub strength: Strength,
    /// Whites less Blacks.
    difference: i32,
}

impl Preference {
    /// Someone who has played no game has none.
    pub fn after(colours: &[Colour]) -> Option<Self> {
        let (&last, difference) = (colours.last()?, colours.iter().copied().map(sign).sum::<i32>());
        let rarer = if difference > 0 { Colour::Black } else { Colour::White };
        let (colour, strength) = match difference.abs() {
            2.. => (rarer, Strength::Absolute),
            _ if colours.ends_with(&[last; 2]) => (last.opposite(), Strength::Absolute),
            1 => (rarer, Strength::Strong),
            _ => (last.opposite(), Strength::Mild),
        };
        Some(Self { colour, strength, difference })
    }

    fn claim(self) -> (Strength, i32) {
        (self.strength, if self.strength == Strength::Absolute { self.difference.abs() } else { 0 })
    }
}

fn sign(colour: Colour) -> i32 {
    if colour == Colour::White { 1 } else { -1 }
}

/// The colour of the better-ranked player of a pair.
pub(super) fn of_higher(higher: &Player, lower: &Player) -> Colour {
    match (higher.preference, lower.preference) {
        (None, None) => higher.first_colour,
        (None, Some(theirs)) => theirs.colour.opposite(),
        (Some(own), Some(theirs)) if own.colour == theirs.colour && own.claim() < theirs.claim() => {
            own.colour.opposite()
        }
        (Some(own), Some(theirs)) if own.colour == theirs.colour && own.claim() == theirs.claim() => {
            let mut latest_first = higher.colours.iter().rev().zip(lower.colours.iter().rev());
            latest_first.find(|(own, theirs)| own != theirs).map_or(own.colour, |(_, &theirs)| theirs)
        }
        (Some(own), _) => own.colour,
    }
}

/// If both prefer one colour, the weaker and the stronger of their preferences.
pub(super) fn clash(one: &Player, other: &Player) -> Option<(Strength, Strength)> {
    let (one, other) = one.preference.zip(other.preference).filter(|(one, other)| one.colour == other.colour)?;
    Some((one.strength.min(other.strength), one.strength.max(other.strength)))
}

/// What a pair adds to each of C10 to C13.
pub(super) fn faults(higher: &Player, lower: &Player) -> [u8; 4] {
    let colour = of_higher(higher, lower);
    let count = |is_fault: fn(&Player, Colour) -> bool| {
        u8::from(is_fault(higher, colour)) + u8::from(is_fault(lower, colour.opposite()))
    };
    let clash = clash(higher, lower);
    [
        count(|player, colour| player.preference.is_some_and(|due| (due.difference + sign(colour)).abs() > 2)),
        count(|player, colour| player.colours.ends_with(&[colour; 2])),
        clash.is_some().into(),
        clash.is_some_and(|(weaker, _)| weaker == Strength::Strong).into(),
    ]
}
