//! Tic-tac-toe.

use boardhall_core::{AnyGame, Game, Outcome, Reason, TicTacToe};
use serde_json::{Value, json};

use crate::table::{bad_options, drawing, play, refusal, start};

fn game(options: Value) -> AnyGame {
    start("tic_tac_toe", options)
}

#[test]
fn there_are_255_168_games() {
    fn tally(game: &TicTacToe, x_o_drawn: &mut [u32; 3]) {
        if let Some(outcome) = game.outcome() {
            x_o_drawn[outcome.winner.map_or(2, usize::from)] += 1;
        }
        game.for_each_move(|cell| {
            let mut next = game.clone();
            next.apply(cell);
            tally(&next, x_o_drawn);
        });
    }
    let mut x_o_drawn = [0; 3];
    tally(&TicTacToe::start(&Default::default(), 0).unwrap(), &mut x_o_drawn);
    assert_eq!(x_o_drawn, [131_184, 77_904, 46_080]);
}

#[test]
fn three_in_a_row_wins() {
    let mut game = game(Value::Null);
    play(&mut game, "0,0 0,1 1,1");
    assert_eq!(game.position(), "XO./.X./... O");
    assert_eq!(drawing(&game), "0 X O .\n1 . X .\n2 . . .\n  0 1 2\n");
    let line = Some(vec![(0, 0), (1, 1), (2, 2)]);
    let win = Outcome { winner: Some(0), reason: Reason::Line, line };
    assert_eq!(play(&mut game, "0,2 2,2").outcome, Some(win));
}

#[test]
fn a_cell_is_read_as_people_type_it() {
    for text in ["1,2", "1 2", " 1 , 2 ", "(1, 2)"] {
        assert_eq!(game(Value::Null).preview(text).unwrap().text, "1,2");
    }
}

#[test]
fn a_refused_move_says_why() {
    let game = game(json!({"position": "XO./.X./... O"}));
    assert_eq!(refusal(&game, "1,1"), "cell 1,1 is already taken");
    assert_eq!(refusal(&game, "3,0"), "there is no row 3: rows run from 0 to 2");
    assert_eq!(refusal(&game, "4"), "\"4\" is not a move: expected row,column, such as 1,2");
}

#[test]
fn a_large_board_keeps_its_columns_aligned() {
    let text = drawing(&game(json!({"size": 11})));
    assert!(text.ends_with("10  .  .  .  .  .  .  .  .  .  .  .\n    0  1  2  3  4  5  6  7  8  9 10\n"));
}

#[test]
fn a_retired_seat_is_skipped() {
    let mut game = game(json!({"size": 5, "players": 4}));
    assert_eq!(game.sides(), ["x", "o", "triangle", "star"]);
    game.retire(2);
    play(&mut game, "0,0 0,1");
    assert_eq!(game.turn(), 3);
    game.retire(3);
    assert_eq!(game.turn(), 0);
    assert_eq!([0, 1, 2, 3].map(|seat| game.can_win(seat)), [true, true, false, false]);
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    for (options, cause) in [
        (json!({"size": 20}), "size: must be from 3 to 19, not 20"),
        (json!({"connect": 4}), "connect: must be from 3 to 3, not 4"),
        (json!({"players": 5}), "players: must be from 2 to 4, not 5"),
        (json!({"position": "T../.../... X"}), "position: 'T' is not a mark in a game of 2 players"),
        (json!({"position": ".../../... X"}), "position: row 1 has 2 cells, but there are 3 rows"),
        (json!({"position": "XXX/OOO/... X"}), "position: more than one side has a winning line"),
    ] {
        assert_eq!(bad_options("tic_tac_toe", options), cause);
    }
}
