//! The built-in bots as players. They have no accounts: an id spells out its level.

use compact_str::format_compact;

use super::player::Profile;
use crate::domain::ids::PlayerId;

/// A version 8 UUID, which no account's id is, with its last two bytes free.
const FAMILY: u128 = 0xb07b_07b0_7b07_8000_8000_0000_0000_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltInBot {
    pub level: u8,
    /// Tells the bots of one match apart.
    pub number: u8,
}

impl BuiltInBot {
    pub const LEVELS: std::ops::RangeInclusive<u8> = 1..=5;

    pub fn from_id(id: PlayerId) -> Option<Self> {
        let [.., level, number] = *id.as_bytes();
        (id.as_u128() >> 16 == FAMILY >> 16 && Self::LEVELS.contains(&level)).then_some(Self { level, number })
    }

    pub fn profile(self) -> Profile {
        let Self { level, number } = self;
        let name = match number {
            0 => format_compact!("Computer (level {level})"),
            _ => format_compact!("Computer {} (level {level})", u16::from(number) + 1),
        };
        Profile { id: PlayerId::from_u128(FAMILY | u128::from(level) << 8 | u128::from(number)), name, bot: true }
    }
}
