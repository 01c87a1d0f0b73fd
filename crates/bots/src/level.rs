//! How well a bot plays.

use crate::search::Style;

/// From 1, which a beginner can beat, to 5, which plays as well as it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    /// Level 5.
    pub const STRONGEST: Self = Self(5);

    /// `None` unless `level` is from 1 to 5.
    pub fn new(level: u8) -> Option<Self> {
        (1..=Self::STRONGEST.0).contains(&level).then_some(Self(level))
    }

    /// This level's style, given a game's styles for levels 1 to 4.
    pub(crate) fn style(self, lower: [Style; 4]) -> Style {
        lower.get(self.index()).copied().unwrap_or(Style::BEST)
    }

    /// From 0, for level 1.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) - 1
    }
}
