//! Connect Four: discs fall to the lowest free cell of a column.

use std::fmt::Write;
use std::sync::Arc;

use compact_str::{CompactString, ToCompactString};
use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Grid, LINES_OPTION, MAX_SIDE, WinRule, on_board};
use crate::OptionKind::{List, Number, Text};
use crate::options::{agrees_with_start, within};
use crate::{Board, Game, MoveError, OptionInfo, OptionsError, Outcome, Seat};

/// The options of [`ConnectFour`]. `None` takes the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConnectFourOptions {
    /// From `connect` to 20; 6 by default.
    pub rows: Option<i64>,
    /// From `connect` to 20; 7 by default.
    pub columns: Option<i64>,
    /// The length of a winning line, from 2 to 10; 4 by default.
    pub connect: Option<i64>,
    /// The ways that a winning line may run; all by default.
    pub lines: Option<Vec<Direction>>,
    /// Who moves first; 0 by default.
    pub first_seat: Option<i64>,
    /// A start, as `next seat|rows|column|column|…|` with each column's discs bottom first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
    /// A start, as rows from the top of -1 (empty), 0 and 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matrix: Option<Vec<Vec<i64>>>,
}

/// A game of Connect Four. A move is a column, from 0 at the left.
#[derive(Clone, Debug)]
pub struct ConnectFour {
    grid: Grid,
    heights: [u8; MAX_SIDE as usize],
    turn: Seat,
    first_seat: Seat,
    /// The start, where the other options do not describe it.
    start: Option<Arc<str>>,
}

impl ConnectFour {
    /// Reads what [`Game::position`] writes, with the usual win rule; [`Game::start`] takes others.
    ///
    /// ```
    /// use boardhall_core::{ConnectFour, Game};
    ///
    /// let game = ConnectFour::from_position("1|2|0|1|0|")?;
    /// assert_eq!(game.matrix(), [[-1, -1, -1], [0, 1, 0]]);
    /// assert_eq!(ConnectFour::from_matrix(game.matrix(), 1)?.position(), "1|2|0|1|0|");
    /// # Ok::<(), boardhall_core::OptionsError>(())
    /// ```
    pub fn from_position(text: &str) -> Result<Self, OptionsError> {
        Self::start(&ConnectFourOptions { position: Some(text.into()), ..Default::default() }, 0)
    }

    /// Reads what [`ConnectFour::matrix`] writes, with the usual win rule and `turn` to move.
    pub fn from_matrix(matrix: Vec<Vec<i64>>, turn: Seat) -> Result<Self, OptionsError> {
        let first_seat = Some(turn.into());
        Self::start(&ConnectFourOptions { matrix: Some(matrix), first_seat, ..Default::default() }, 0)
    }

    /// The board as rows from the top of -1 (empty), 0 and 1.
    pub fn matrix(&self) -> Vec<Vec<i64>> {
        let row = |row| (0..self.grid.columns).map(move |column| self.grid.owner((row, column)).map_or(-1, i64::from));
        (0..self.grid.rows).map(|index| row(index).collect()).collect()
    }

    /// Where a disc dropped in a column comes to rest.
    fn landing(&self, column: u8) -> Option<Cell> {
        let height = *self.heights.get(usize::from(column))?;
        (height < self.grid.rows).then(|| (self.grid.rows - 1 - height, column))
    }
}

impl Game for ConnectFour {
    const NAME: &'static str = "connect_four";
    const OPTIONS: &'static [OptionInfo] = &[
        OptionInfo::new("rows", Number { min: 2, max: MAX_SIDE as i64 }, "The height of the board"),
        OptionInfo::new("columns", Number { min: 2, max: MAX_SIDE as i64 }, "The width of the board"),
        OptionInfo::new("connect", Number { min: 2, max: 10 }, "The length of a winning line"),
        LINES_OPTION,
        OptionInfo::new("first_seat", Number { min: 0, max: 1 }, "Who moves first: 0 for red, 1 for yellow"),
        OptionInfo::new("position", Text, "A start, as next seat|rows|column|column|…|, discs bottom first"),
        OptionInfo::new("matrix", List, "A start, as rows from the top of -1 (empty), 0 and 1"),
    ];
    type Options = ConnectFourOptions;
    type Move = u8;

    fn start(options: &ConnectFourOptions, _seed: u64) -> Result<Self, OptionsError> {
        let connect = within("connect", options.connect.unwrap_or(4), 2..=10)?;
        let rule = WinRule::new(connect, options.lines.as_deref())?;
        let setup = Setup::from_options(options, connect)?;
        let columns = setup.stacks.len() as u8;
        agrees_with_start("rows", options.rows, setup.rows)?;
        agrees_with_start("columns", options.columns, columns)?;
        agrees_with_start("first_seat", options.first_seat, setup.turn)?;

        let mut game = Self {
            grid: Grid::new(setup.rows, columns, rule),
            heights: [0; MAX_SIDE as usize],
            turn: setup.turn,
            first_seat: setup.turn,
            start: None,
        };
        let field = if options.matrix.is_some() { "matrix" } else { "position" };
        for (column, stack) in (0..columns).zip(&setup.stacks) {
            for (row, &seat) in (0..setup.rows).rev().zip(stack) {
                game.grid.set_up(field, (row, column), seat)?;
                game.heights[usize::from(column)] += 1;
            }
        }
        if !game.grid.is_empty() || setup.rows.min(columns) < connect {
            game.start = Some(game.position().into());
        }
        Ok(game)
    }

    fn options(&self) -> ConnectFourOptions {
        ConnectFourOptions {
            rows: Some(self.grid.rows.into()),
            columns: Some(self.grid.columns.into()),
            connect: Some(self.grid.rule.length.into()),
            lines: Some(self.grid.rule.directions().collect()),
            first_seat: Some(self.first_seat.into()),
            position: self.start.as_deref().map(str::to_owned),
            matrix: None,
        }
    }

    fn sides(&self) -> &'static [&'static str] {
        &["red", "yellow"]
    }

    fn turn(&self) -> Seat {
        self.turn
    }

    fn for_each_move(&self, visit: impl FnMut(u8)) {
        if !self.grid.is_over() {
            (0..self.grid.columns).filter(|&column| self.landing(column).is_some()).for_each(visit);
        }
    }

    fn apply(&mut self, column: u8) {
        if let Some(cell) = self.landing(column) {
            self.grid.place(cell, self.turn);
            self.heights[usize::from(column)] += 1;
            self.turn ^= 1;
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.grid.outcome()
    }

    fn read_move(&self, text: &str) -> Result<u8, MoveError> {
        let unreadable = |_| MoveError::unreadable(text, "a column number, such as 3");
        let number = text.trim().parse().map_err(unreadable)?;
        let column = on_board("column", number, self.grid.columns)?;
        self.landing(column).map(|_| column).ok_or(MoveError::ColumnFull(column))
    }

    fn write_move(&self, column: u8) -> CompactString {
        column.to_compact_string()
    }

    fn position(&self) -> String {
        let mut text = String::with_capacity(usize::from(self.grid.rows + 1) * usize::from(self.grid.columns) + 5);
        let _ = write!(text, "{}|{}|", self.turn, self.grid.rows);
        let (rows, columns) = (usize::from(self.grid.rows), usize::from(self.grid.columns));
        for (column, &height) in self.heights[..columns].iter().enumerate() {
            for above in 1..=usize::from(height) {
                text.push(char::from(b'0' + self.grid.cells[(rows - above) * columns + column]));
            }
            text.push('|');
        }
        text
    }

    fn board(&self) -> Board {
        self.grid.board(&['R', 'Y'])
    }

    fn draw(board: &Board) -> String {
        board.draw(|_| String::new(), |column| column.to_string())
    }

    fn key(&self) -> u64 {
        self.grid.key(self.turn)
    }
}

/// A start whose size is in range and whose discs fit.
struct Setup {
    turn: Seat,
    rows: u8,
    /// Each column's discs, bottom first.
    stacks: Vec<Vec<Seat>>,
}

impl Setup {
    fn from_options(options: &ConnectFourOptions, connect: u8) -> Result<Self, OptionsError> {
        let turn = within("first_seat", options.first_seat.unwrap_or(0), 0..=1)?;
        match (&options.position, &options.matrix) {
            (Some(_), Some(_)) => Err(OptionsError::invalid("matrix", "cannot be given together with position")),
            (Some(text), None) => Self::from_text(text).map_err(|cause| OptionsError::invalid("position", cause)),
            (None, Some(matrix)) => {
                Self::from_matrix(matrix, turn).map_err(|cause| OptionsError::invalid("matrix", cause))
            }
            (None, None) => {
                let length = |field, value| match value {
                    1.. if value < i64::from(connect) => Err(OptionsError::invalid(
                        field,
                        format!("must be at least connect, which is {connect}, not {value}"),
                    )),
                    _ => within(field, value, connect..=MAX_SIDE),
                };
                let rows = length("rows", options.rows.unwrap_or(6))?;
                let columns = length("columns", options.columns.unwrap_or(7))?;
                Ok(Self { turn, rows, stacks: vec![Vec::new(); columns.into()] })
            }
        }
    }

    fn from_text(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let mut fields = text.strip_suffix('|').unwrap_or(text).split('|').map(str::trim);
        let turn = match fields.next() {
            Some("0") => 0,
            Some("1") => 1,
            _ => return Err("must start with the next seat, 0 or 1, as in 1|4|0|1|0|".into()),
        };
        let rows = fields.next().and_then(|field| field.parse().ok());
        let rows = side("rows", rows.ok_or("the second field must be the number of rows")?)?;
        side("columns", fields.clone().count())?;

        let stack = |(column, discs): (usize, &str)| {
            if let Some(other) = discs.chars().find(|disc| !matches!(disc, '0' | '1')) {
                return Err(format!("column {column} holds {other:?}, but a disc is 0 or 1"));
            }
            if discs.len() > rows.into() {
                return Err(format!("column {column} holds {} discs in {rows} rows", discs.len()));
            }
            Ok(discs.bytes().map(|disc| disc - b'0').collect())
        };
        let stacks = fields.enumerate().map(stack).collect::<Result<_, _>>()?;
        Ok(Self { turn, rows, stacks })
    }

    fn from_matrix(matrix: &[Vec<i64>], turn: Seat) -> Result<Self, String> {
        let rows = side("rows", matrix.len())?;
        let columns = side("columns", matrix.first().map_or(0, Vec::len))?;
        let mut stacks = vec![Vec::new(); columns.into()];
        for (height, (row, cells)) in matrix.iter().enumerate().rev().enumerate() {
            if cells.len() != stacks.len() {
                return Err(format!("row {row} has {} cells, but row 0 has {columns}", cells.len()));
            }
            for (column, (&cell, stack)) in cells.iter().zip(&mut stacks).enumerate() {
                match cell {
                    -1 => {}
                    0 | 1 if stack.len() == height => stack.push(Seat::from(cell == 1)),
                    0 | 1 => return Err(format!("the disc at {row},{column} is floating")),
                    _ => return Err(format!("cell {row},{column} is {cell}, not -1, 0 or 1")),
                }
            }
        }
        Ok(Self { turn, rows, stacks })
    }
}

fn side(name: &str, count: usize) -> Result<u8, String> {
    u8::try_from(count)
        .ok()
        .filter(|count| (1..=MAX_SIDE).contains(count))
        .ok_or_else(|| format!("must have from 1 to {MAX_SIDE} {name}, not {count}"))
}
