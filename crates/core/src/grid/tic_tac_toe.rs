//! Tic-tac-toe: two to four seats mark any free cell of a square.

use std::ops::RangeInclusive;
use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Grid, LINES_OPTION, WinRule, on_board};
use crate::OptionKind::{Number, Text};
use crate::options::{agrees_with_start, within};
use crate::{Board, Game, MoveError, OptionInfo, OptionsError, Outcome, Seat};

const SIDES: &[&str] = &["x", "o", "triangle", "star"];
const LETTERS: [char; 4] = ['X', 'O', 'T', 'S'];
const SIZES: RangeInclusive<u8> = 3..=19;

/// The options of [`TicTacToe`]. `None` takes the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TicTacToeOptions {
    /// Cells along each edge, from 3 to 19; 3 by default.
    pub size: Option<i64>,
    /// The length of a winning line, from 3 to `size`; `size` by default.
    pub connect: Option<i64>,
    /// From 2 to 4; 2 by default.
    pub players: Option<i64>,
    /// The ways that a winning line may run; all by default.
    pub lines: Option<Vec<Direction>>,
    /// A start, as rows from the top and then the side to move: `XO./.X./... O`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<String>,
}

/// A game of tic-tac-toe. A move is (row, column), from 0 at the top left.
#[derive(Clone, Debug)]
pub struct TicTacToe {
    grid: Grid,
    players: u8,
    turn: Seat,
    retired: [bool; 4],
    /// The start, where the other options do not describe it.
    start: Option<Arc<str>>,
}

impl TicTacToe {
    fn pass_turn(&mut self) {
        self.turn = (1..=self.players)
            .map(|ahead| (self.turn + ahead) % self.players)
            .find(|&seat| self.is_playing(seat))
            .unwrap_or(self.turn);
    }

    fn is_playing(&self, seat: Seat) -> bool {
        seat < self.players && !self.retired[usize::from(seat)]
    }
}

impl Game for TicTacToe {
    const NAME: &'static str = "tic_tac_toe";
    const OPTIONS: &'static [OptionInfo] = &[
        OptionInfo::new("size", Number { min: 3, max: 19 }, "Cells along each edge"),
        OptionInfo::new("connect", Number { min: 3, max: 19 }, "The length of a winning line; the size by default"),
        OptionInfo::new("players", Number { min: 2, max: 4 }, "The number of seats"),
        LINES_OPTION,
        OptionInfo::new("position", Text, "A start, as rows from the top and the side to move: XO./.X./... O"),
    ];
    type Options = TicTacToeOptions;
    type Move = (u8, u8);

    fn start(options: &TicTacToeOptions, _seed: u64) -> Result<Self, OptionsError> {
        let players = within("players", options.players.unwrap_or(2), 2..=4)?;
        let Setup { size, marks, turn } = match &options.position {
            Some(text) => Setup::from_text(text, players).map_err(|cause| OptionsError::invalid("position", cause))?,
            None => Setup { size: within("size", options.size.unwrap_or(3), SIZES)?, marks: Vec::new(), turn: 0 },
        };
        agrees_with_start("size", options.size, size)?;
        let connect = within("connect", options.connect.unwrap_or(size.into()), 3..=size)?;

        let mut grid = Grid::new(size, size, WinRule::new(connect, options.lines.as_deref())?);
        for (cell, seat) in marks {
            grid.set_up("position", cell, seat)?;
        }
        let mut game = Self { grid, players, turn, retired: [false; 4], start: None };
        if !game.grid.is_empty() || turn != 0 {
            game.start = Some(game.position().into());
        }
        Ok(game)
    }

    fn options(&self) -> TicTacToeOptions {
        TicTacToeOptions {
            size: Some(self.grid.rows.into()),
            connect: Some(self.grid.rule.length.into()),
            players: Some(self.players.into()),
            lines: Some(self.grid.rule.directions().collect()),
            position: self.start.as_deref().map(str::to_owned),
        }
    }

    fn sides(&self) -> &'static [&'static str] {
        &SIDES[..self.players.into()]
    }

    fn turn(&self) -> Seat {
        self.turn
    }

    fn for_each_move(&self, visit: impl FnMut(Cell)) {
        if !self.grid.is_over() {
            (0..self.grid.rows)
                .flat_map(|row| (0..self.grid.columns).map(move |column| (row, column)))
                .filter(|&cell| self.grid.owner(cell).is_none())
                .for_each(visit);
        }
    }

    fn apply(&mut self, cell: Cell) {
        self.grid.place(cell, self.turn);
        self.pass_turn();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.grid.outcome()
    }

    fn read_move(&self, text: &str) -> Result<Cell, MoveError> {
        let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']).trim();
        let (row, column) = bare
            .split_once(',')
            .or_else(|| bare.split_once(char::is_whitespace))
            .and_then(|(row, column)| row.trim().parse().ok().zip(column.trim().parse().ok()))
            .ok_or_else(|| MoveError::unreadable(text, "row,column, such as 1,2"))?;
        let row = on_board("row", row, self.grid.rows)?;
        let column = on_board("column", column, self.grid.columns)?;
        match self.grid.owner((row, column)) {
            Some(_) => Err(MoveError::CellTaken(row, column)),
            None => Ok((row, column)),
        }
    }

    fn write_move(&self, (row, column): Cell) -> CompactString {
        format_compact!("{row},{column}")
    }

    fn position(&self) -> String {
        let letter = |seat: Seat| LETTERS[usize::from(seat)];
        let size = self.grid.rows;
        let mut text = String::with_capacity(usize::from(size) * usize::from(size + 1) + 1);
        for row in 0..size {
            text.extend((0..size).map(|column| self.grid.owner((row, column)).map_or('.', letter)));
            text.push(if row + 1 < size { '/' } else { ' ' });
        }
        text.push(letter(self.turn));
        text
    }

    fn board(&self) -> Board {
        self.grid.board(&LETTERS)
    }

    fn key(&self) -> u64 {
        self.grid.key(self.turn)
    }

    fn retire(&mut self, seat: Seat) {
        if self.players > 2 && seat < self.players {
            self.retired[usize::from(seat)] = true;
            if self.turn == seat {
                self.pass_turn();
            }
        }
    }

    fn can_win(&self, seat: Seat) -> bool {
        self.is_playing(seat)
    }
}

/// A square start whose marks belong to seats in play.
struct Setup {
    size: u8,
    marks: Vec<(Cell, Seat)>,
    turn: Seat,
}

impl Setup {
    fn from_text(text: &str, players: u8) -> Result<Self, String> {
        let seat_of = |letter: char| {
            (0..players)
                .find(|&seat| LETTERS[usize::from(seat)].eq_ignore_ascii_case(&letter))
                .ok_or_else(|| format!("{letter:?} is not a mark in a game of {players} players"))
        };
        let shape = "expected rows and then the side to move, as in XO./.X./... O";
        let (rows, turn) = text.trim().rsplit_once(char::is_whitespace).ok_or(shape)?;
        let turn = seat_of(turn.parse().map_err(|_| shape)?)?;

        let count = rows.split('/').count();
        let size = u8::try_from(count)
            .ok()
            .filter(|size| SIZES.contains(size))
            .ok_or_else(|| format!("must have from {} to {} rows, not {count}", SIZES.start(), SIZES.end()))?;

        let mut marks = Vec::new();
        for (row, cells) in (0..size).zip(rows.split('/').map(str::trim)) {
            let width = cells.chars().count();
            if width != count {
                return Err(format!("row {row} has {width} cells, but there are {size} rows"));
            }
            for (column, letter) in (0..size).zip(cells.chars()) {
                if letter != '.' {
                    marks.push(((row, column), seat_of(letter)?));
                }
            }
        }
        Ok(Self { size, marks, turn })
    }
}
