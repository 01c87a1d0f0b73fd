//! The line games against a referee that tries every window of its own board after every move.

use boardhall_core::{AnyGame, ConnectFour, Game, Reason};
use proptest::prelude::*;
use proptest::sample::{Index, subsequence};
use serde_json::json;

use crate::properties::seeded;
use crate::table::start;

/// A name, and a step as (down, right).
type Way = (&'static str, (i32, i32));

const WAYS: [Way; 4] = [("horizontal", (0, 1)), ("vertical", (1, 0)), ("diagonal", (1, 1)), ("anti_diagonal", (1, -1))];

struct Referee {
    cells: Vec<Vec<Option<u8>>>,
    connect: usize,
    ways: Vec<Way>,
    discs_fall: bool,
    players: u8,
    turn: u8,
}

impl Referee {
    fn at(&self, row: i32, column: i32) -> Option<u8> {
        *self.cells.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?)?
    }

    fn all_cells(&self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.cells.len() as i32).flat_map(|row| (0..self.cells[0].len() as i32).map(move |column| (row, column)))
    }

    fn winner(&self) -> Option<u8> {
        self.all_cells().find_map(|(row, column)| {
            let seat = self.at(row, column)?;
            let is_line = |(_, (down, right)): &Way| {
                (0..self.connect as i32).all(|step| self.at(row + down * step, column + right * step) == Some(seat))
            };
            self.ways.iter().any(is_line).then_some(seat)
        })
    }

    /// Each move's text, in order, and the cell that it fills.
    fn moves(&self) -> Vec<(String, (i32, i32))> {
        let rests = |row: i32, column| row + 1 == self.cells.len() as i32 || self.at(row + 1, column).is_some();
        let text = |row, column: i32| if self.discs_fall { column.to_string() } else { format!("{row},{column}") };
        let mut moves: Vec<_> = (self.all_cells())
            .filter(|&(row, column)| self.at(row, column).is_none() && (!self.discs_fall || rests(row, column)))
            .map(|(row, column)| (text(row, column), (row, column)))
            .collect();
        moves.sort();
        moves
    }

    fn watch_to_the_end(mut self, mut game: AnyGame, choices: &[Index]) {
        for choice in choices.iter().cycle() {
            let (winner, moves) = (self.winner(), self.moves());
            if winner.is_some() || moves.is_empty() {
                let outcome = game.outcome().unwrap();
                let reason = if winner.is_some() { Reason::Line } else { Reason::BoardFull };
                assert_eq!((outcome.winner, outcome.reason), (winner, reason));
                let line = outcome.line.unwrap_or_default();
                assert_eq!(line.len() >= self.connect, winner.is_some());
                assert!(line.iter().all(|&(row, column)| self.at(row.into(), column.into()) == winner));
                assert!(game.legal_moves().is_empty());
                return;
            }
            let mut legal = game.legal_moves();
            legal.sort();
            assert_eq!(legal, moves.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>());
            assert_eq!((game.outcome(), game.turn()), (None, self.turn));

            let (text, (row, column)) = choice.get(&moves);
            game.play(text).unwrap();
            self.cells[*row as usize][*column as usize] = Some(self.turn);
            self.turn = (self.turn + 1) % self.players;
        }
    }
}

fn names(ways: &[Way]) -> Vec<&str> {
    ways.iter().map(|(name, _)| *name).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn connect_four_of_any_shape_agrees_with_the_referee(
        (connect, rows, columns) in (2..=10usize).prop_flat_map(|connect| (Just(connect), connect..=20, connect..=20)),
        ways in subsequence(&WAYS, 1..=4),
        turn in 0..2u8,
        choices in prop::collection::vec(any::<Index>(), 41),
    ) {
        let options =
            json!({"rows": rows, "columns": columns, "connect": connect, "lines": names(&ways), "first_seat": turn});
        let referee = Referee { cells: vec![vec![None; columns]; rows], connect, ways, discs_fall: true, players: 2, turn };
        referee.watch_to_the_end(start("connect_four", options), &choices);
    }

    #[test]
    fn tic_tac_toe_of_any_shape_agrees_with_the_referee(
        (connect, size) in prop_oneof![8 => 3..=8usize, 1 => 9..=19usize].prop_flat_map(|size| (3..=size, Just(size))),
        ways in subsequence(&WAYS, 1..=4),
        players in 2..=4u8,
        choices in prop::collection::vec(any::<Index>(), 41),
    ) {
        let options = json!({"size": size, "connect": connect, "lines": names(&ways), "players": players});
        let referee = Referee { cells: vec![vec![None; size]; size], connect, ways, discs_fall: false, players, turn: 0 };
        referee.watch_to_the_end(start("tic_tac_toe", options), &choices);
    }

    #[test]
    fn a_connect_four_string_and_matrix_convert_both_ways(
        rows in 1..=20,
        columns in 1..=20usize,
        choices in prop::collection::vec(any::<Index>(), 0..60),
    ) {
        let mut game = ConnectFour::from_position(&format!("0|{rows}|{}", "|".repeat(columns)))?;
        for choice in choices {
            let mut legal = Vec::new();
            game.for_each_move(|column| legal.push(column));
            if !legal.is_empty() {
                game.apply(*choice.get(&legal));
            }
        }
        prop_assert_eq!(ConnectFour::from_position(&game.position())?.matrix(), game.matrix());
        prop_assert_eq!(ConnectFour::from_matrix(game.matrix(), game.turn())?.position(), game.position());
    }
}
