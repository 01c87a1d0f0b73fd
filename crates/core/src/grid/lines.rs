//! Which lines win, and the check for one through a cell.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Cell, Grid};
use crate::OptionsError;
use crate::options::same_name;

/// A way in which a winning line may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Along a row.
    Horizontal,
    /// Along a column.
    Vertical,
    /// Down to the right: `\`.
    Diagonal,
    /// Down to the left: `/`.
    AntiDiagonal,
}

impl<'de> Deserialize<'de> for Direction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let typed = String::deserialize(deserializer)?;
        let named = Self::ALL.into_iter().find(|&direction| same_name(&typed, Self::NAMES[direction as usize]));
        named.ok_or_else(|| D::Error::unknown_variant(&typed, &Self::NAMES))
    }
}

impl Direction {
    pub(super) const NAMES: [&str; 4] = ["horizontal", "vertical", "diagonal", "anti_diagonal"];
    const ALL: [Self; 4] = [Self::Horizontal, Self::Vertical, Self::Diagonal, Self::AntiDiagonal];

    /// The cell some steps on. Past an edge it wraps to a number that no grid reaches.
    fn advance(self, (row, column): Cell, steps: i8) -> Cell {
        let (down, right) = match self {
            Self::Horizontal => (0, steps),
            Self::Vertical => (steps, 0),
            Self::Diagonal => (steps, steps),
            Self::AntiDiagonal => (steps, -steps),
        };
        (row.wrapping_add_signed(down), column.wrapping_add_signed(right))
    }
}

/// How long a line must be, and which ways it may run.
#[derive(Clone, Copy, Debug)]
pub(super) struct WinRule {
    pub(super) length: u8,
    allowed: [bool; 4],
}

impl WinRule {
    /// Reads the `lines` option, whose default is every direction.
    pub(super) fn new(length: u8, lines: Option<&[Direction]>) -> Result<Self, OptionsError> {
        let lines = lines.unwrap_or(&Direction::ALL);
        if lines.is_empty() {
            return Err(OptionsError::invalid("lines", "must name at least one direction"));
        }
        Ok(Self { length, allowed: Direction::ALL.map(|direction| lines.contains(&direction)) })
    }

    pub(super) fn directions(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| self.allowed[direction as usize])
    }
}

/// An unbroken run of one seat's marks.
pub(super) struct Line {
    first: Cell,
    direction: Direction,
    length: i8,
}

impl Line {
    pub(super) fn cells(&self) -> Vec<Cell> {
        (0..self.length).map(|steps| self.direction.advance(self.first, steps)).collect()
    }
}

impl Grid {
    /// A winning line through a cell, at its full length.
    pub(super) fn line_through(&self, cell: Cell) -> Option<Line> {
        let seat = self.owner(cell)?;
        self.rule.directions().find_map(|direction| {
            let run = |sign: i8| {
                let mut steps = 0;
                while self.owner(direction.advance(cell, sign * (steps + 1))) == Some(seat) {
                    steps += 1;
                }
                steps
            };
            let behind = run(-1);
            let length = behind + 1 + run(1);
            (length.unsigned_abs() >= self.rule.length).then(|| Line {
                first: direction.advance(cell, -behind),
                direction,
                length,
            })
        })
    }
}
