//! Nim with one heap: take one, two or three sticks, and win by taking the last.

use boardhall_core::{
    Board, CompactString, Game, MoveError, OptionInfo, OptionKind, OptionsError, Outcome, Reason, Seat,
};
use serde::{Deserialize, Serialize};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NimOptions {
    sticks: Option<i64>,
}

#[derive(Clone, Debug)]
pub struct Nim {
    sticks: u8,
    left: u8,
    turn: Seat,
}

impl Game for Nim {
    const NAME: &'static str = "nim";
    const OPTIONS: &'static [OptionInfo] =
        &[OptionInfo::new("sticks", OptionKind::Number { min: 1, max: 30 }, "The size of the heap")];
    type Options = NimOptions;
    /// How many sticks are taken.
    type Move = u8;

    fn start(options: &NimOptions, _seed: u64) -> Result<Self, OptionsError> {
        match u8::try_from(options.sticks.unwrap_or(21)) {
            Ok(sticks @ 1..=30) => Ok(Self { sticks, left: sticks, turn: 0 }),
            _ => Err(OptionsError::invalid("sticks", "must be from 1 to 30")),
        }
    }

    fn options(&self) -> NimOptions {
        NimOptions { sticks: Some(self.sticks.into()) }
    }

    fn sides(&self) -> &'static [&'static str] {
        &["first", "second"]
    }

    fn turn(&self) -> Seat {
        self.turn
    }

    fn for_each_move(&self, visit: impl FnMut(u8)) {
        (1..=self.left.min(3)).for_each(visit);
    }

    fn apply(&mut self, taken: u8) {
        self.left -= taken;
        self.turn ^= 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then(|| Outcome::win(self.turn ^ 1, Reason::VariantEnd))
    }

    fn read_move(&self, text: &str) -> Result<u8, MoveError> {
        match text.trim().parse() {
            Ok(taken @ 1..=3) if taken <= self.left => Ok(taken),
            Ok(1..=3) => Err(MoveError::Other(format!("the heap has only {}", self.left))),
            _ => Err(MoveError::unreadable(text, "1, 2 or 3")),
        }
    }

    fn write_move(&self, taken: u8) -> CompactString {
        taken.to_string().into()
    }

    fn position(&self) -> String {
        format!("{} {}", self.left, self.turn)
    }

    fn board(&self) -> Board {
        Board::from_rows(vec![(0..self.sticks).map(|place| (place < self.left).then_some('I')).collect()])
    }

    fn draw(board: &Board) -> String {
        board.draw(|_| String::new(), |column| (column + 1).to_string())
    }
}
