//! Connect Four.

use boardhall_core::{AnyGame, Outcome, Reason};
use serde_json::{Value, json};

use crate::table::{bad_options, connect_four_census, drawing, ending, play, refusal, start};

fn game(options: Value) -> AnyGame {
    start("connect_four", options)
}

#[test]
fn discs_fall_and_stack() {
    let mut game = game(Value::Null);
    play(&mut game, "3 3 4");
    assert_eq!(game.position(), "1|6||||01|0|||");
    let board = [
        ". . . . . . .",
        ". . . . . . .",
        ". . . . . . .",
        ". . . . . . .",
        ". . . Y . . .",
        ". . . R R . .",
        "0 1 2 3 4 5 6",
    ];
    assert_eq!(drawing(&game), board.join("\n") + "\n");
}

#[test]
fn four_in_any_direction_wins() {
    for (moves, line) in [
        ("0 0 1 1 3 3 2", [(5, 0), (5, 1), (5, 2), (5, 3)]),
        ("6 0 6 0 6 0 6", [(2, 6), (3, 6), (4, 6), (5, 6)]),
        ("6 5 5 4 4 3 4 3 3 0 3", [(2, 3), (3, 4), (4, 5), (5, 6)]),
        ("0 1 1 2 2 3 2 3 3 6 3", [(2, 3), (3, 2), (4, 1), (5, 0)]),
    ] {
        let mut game = game(Value::Null);
        let win = Outcome { winner: Some(0), reason: Reason::Line, line: Some(line.into()) };
        assert_eq!(play(&mut game, moves).outcome, Some(win));
        assert!(game.legal_moves().is_empty());
        assert_eq!(refusal(&game, "5"), "the game is over");
    }
}

#[test]
fn a_longer_line_wins_and_is_shown_whole() {
    let last = play(&mut game(Value::Null), "0 0 1 1 3 3 4 4 2");
    assert_eq!(last.outcome.unwrap().line.unwrap().len(), 5);
}

#[test]
fn only_the_chosen_directions_win() {
    let mut game = game(json!({"lines": ["horizontal"]}));
    assert_eq!(play(&mut game, "6 0 6 0 6 0 6").outcome, None);
}

#[test]
fn a_full_board_is_a_draw() {
    let mut game = game(json!({"rows": 4, "columns": 4}));
    let last = play(&mut game, "0 1 0 1 1 0 1 0 2 3 2 3 3 2 3 2");
    assert_eq!(last.outcome, Some(Outcome::draw(Reason::BoardFull)));
}

#[test]
fn a_refused_move_says_why() {
    let mut game = game(Value::Null);
    play(&mut game, "3 3 3 3 3 3");
    assert_eq!(game.legal_moves(), ["0", "1", "2", "4", "5", "6"]);
    assert_eq!(refusal(&game, "3"), "column 3 is full");
    assert_eq!(refusal(&game, "7"), "there is no column 7: columns run from 0 to 6");
    assert_eq!(refusal(&game, "-1"), "there is no column -1: columns run from 0 to 6");
    assert_eq!(refusal(&game, "d"), "\"d\" is not a move: expected a column number, such as 3");
}

#[test]
fn a_start_fixes_the_size_and_the_turn() {
    let from_text = game(json!({"position": "1|2|0|1|0"}));
    let from_matrix = game(json!({"matrix": [[-1, -1, -1], [0, 1, 0]], "first_seat": 1}));
    assert_eq!(from_text.position(), "1|2|0|1|0|");
    assert_eq!(from_text.options(), from_matrix.options());
    assert_eq!(game(json!({"position": "0|4|||||"})).legal_moves().len(), 4);
    assert_eq!(ending(&game(json!({"position": "1|4|0000|111|||"}))), Some(Reason::Line));
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    for (options, cause) in [
        (json!({"rows": 3}), "rows: must be at least connect, which is 4, not 3"),
        (json!({"columns": 300}), "columns: must be from 4 to 20, not 300"),
        (json!({"connect": 1}), "connect: must be from 2 to 10, not 1"),
        (json!({"first_seat": 2}), "first_seat: must be from 0 to 1, not 2"),
        (json!({"lines": []}), "lines: must name at least one direction"),
        (json!({"position": "0|2|010|"}), "position: column 0 holds 3 discs in 2 rows"),
        (json!({"position": "0|2|2|"}), "position: column 0 holds '2', but a disc is 0 or 1"),
        (json!({"position": "0|2|"}), "position: must have from 1 to 20 columns, not 0"),
        (json!({"position": "0|4|0000|1111|"}), "position: more than one side has a winning line"),
        (json!({"position": "0|2||", "rows": 6}), "rows: is 6, but the starting position makes it 2"),
        (json!({"matrix": [[0], [-1]]}), "matrix: the disc at 0,0 is floating"),
        (json!({"matrix": [[-1], [0, 1]]}), "matrix: row 1 has 2 cells, but row 0 has 1"),
    ] {
        assert_eq!(bad_options("connect_four", options), cause);
    }
}

#[test]
fn the_first_wins_come_at_ply_seven() {
    assert_eq!(connect_four_census(7)[6..], [(16_422, 0), (54_859, 728)]);
}

#[test]
fn a_direction_is_read_as_people_type_it() {
    let options = game(json!({"lines": ["Anti-Diagonal", " vertical", "vertical"]})).options();
    assert_eq!(options["lines"], json!(["vertical", "anti_diagonal"]));
    assert!(bad_options("connect_four", json!({"lines": ["up"]})).starts_with("lines[0]: unknown variant `up`"));
}
