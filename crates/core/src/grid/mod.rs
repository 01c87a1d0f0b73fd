//! Games won by a line of marks, and the grid that they share.

mod connect_four;
mod lines;
mod tic_tac_toe;

pub use connect_four::{ConnectFour, ConnectFourOptions};
pub use lines::Direction;
use lines::WinRule;
pub use tic_tac_toe::{TicTacToe, TicTacToeOptions};

use crate::hash::mix;
use crate::{Board, MoveError, OptionInfo, OptionKind, OptionsError, Outcome, Reason, Seat};

const LINES_OPTION: OptionInfo =
    OptionInfo::new("lines", OptionKind::SomeOf(&Direction::NAMES), "The ways that a winning line may run");

/// The most rows, and the most columns.
const MAX_SIDE: u8 = 20;
const MAX_CELLS: usize = MAX_SIDE as usize * MAX_SIDE as usize;
const EMPTY: u8 = u8::MAX;

/// (row, column), from 0 at the top left.
type Cell = (u8, u8);

/// Marks on a rectangle. The cells are inline, so that a search copies without allocating.
#[derive(Clone, Debug)]
struct Grid {
    rows: u8,
    columns: u8,
    rule: WinRule,
    cells: [u8; MAX_CELLS],
    free: u16,
    hash: u64,
    /// A cell of the winning line.
    won_at: Option<Cell>,
}

impl Grid {
    /// An empty grid of at most [`MAX_SIDE`] each way.
    fn new(rows: u8, columns: u8, rule: WinRule) -> Self {
        Self {
            rows,
            columns,
            rule,
            cells: [EMPTY; MAX_CELLS],
            free: u16::from(rows) * u16::from(columns),
            hash: 0,
            won_at: None,
        }
    }

    fn index(&self, (row, column): Cell) -> Option<usize> {
        (row < self.rows && column < self.columns)
            .then(|| usize::from(row) * usize::from(self.columns) + usize::from(column))
    }

    /// Whose mark is in a cell. Cells off the grid hold none.
    fn owner(&self, cell: Cell) -> Option<Seat> {
        self.index(cell).map(|index| self.cells[index]).filter(|&mark| mark != EMPTY)
    }

    /// Marks a free cell, and looks for a win through that cell only.
    fn place(&mut self, cell: Cell, seat: Seat) {
        let Some(index) = self.index(cell).filter(|&index| self.cells[index] == EMPTY) else {
            return;
        };
        self.cells[index] = seat;
        self.free -= 1;
        self.hash ^= mix(((index as u64 + 1) << 8) | u64::from(seat));
        if self.line_through(cell).is_some() {
            self.won_at = Some(cell);
        }
    }

    /// Places a mark of a starting position, which may show one winner but not two.
    fn set_up(&mut self, field: &str, cell: Cell, seat: Seat) -> Result<(), OptionsError> {
        let earlier = self.winner();
        self.place(cell, seat);
        if earlier.is_some() && earlier != self.winner() {
            return Err(OptionsError::invalid(field, "more than one side has a winning line"));
        }
        Ok(())
    }

    fn winner(&self) -> Option<Seat> {
        self.won_at.and_then(|cell| self.owner(cell))
    }

    fn is_empty(&self) -> bool {
        self.free == u16::from(self.rows) * u16::from(self.columns)
    }

    fn is_over(&self) -> bool {
        self.won_at.is_some() || self.free == 0
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.won_at {
            Some(cell) => Some(Outcome {
                winner: self.owner(cell),
                reason: Reason::Line,
                line: self.line_through(cell).map(|line| line.cells()),
            }),
            None => (self.free == 0).then(|| Outcome::draw(Reason::BoardFull)),
        }
    }

    fn key(&self, turn: Seat) -> u64 {
        self.hash ^ mix(u64::from(turn))
    }

    /// The cells, with each seat shown by its letter.
    fn board(&self, letters: &[char]) -> Board {
        let letter = |cell| self.owner(cell).map(|seat| letters[usize::from(seat)]);
        let row = |row| (0..self.columns).map(|column| letter((row, column))).collect();
        Board::from_rows((0..self.rows).map(row).collect())
    }
}

/// Checks a row or column number from a move against how many there are.
fn on_board(axis: &'static str, index: i64, count: u8) -> Result<u8, MoveError> {
    u8::try_from(index).ok().filter(|&small| small < count).ok_or(MoveError::OffBoard { axis, index, last: count - 1 })
}
