//! `boardhall play`, through the real binary.

use std::process::Stdio;

use tokio::io::AsyncWriteExt;

use crate::harness::{Process, in_time};

/// What `boardhall play` prints when it is given `input`. It must leave without complaint.
async fn play_with(variables: &[(&str, &str)], arguments: &[&str], input: &[u8]) -> String {
    let mut command = Process::command();
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(variables.iter().copied());
    command.arg("play").args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).await.unwrap();
    let output = in_time("the game to end", child.wait_with_output()).await.unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr)), (Some(0), "".into()));
    String::from_utf8(output.stdout).unwrap()
}

/// Types each word of `orders` on a line of its own.
async fn play(arguments: &[&str], orders: &str) -> String {
    play_with(&[], arguments, orders.replace(' ', "\n").as_bytes()).await
}

#[track_caller]
fn assert_shows(screen: &str, in_order: &[&str]) {
    let mut rest = screen;
    for expected in in_order {
        rest = rest.split_once(expected).unwrap_or_else(|| panic!("no {expected:?} where expected in:\n{screen}")).1;
    }
}

#[tokio::test]
async fn a_game_is_played_to_its_end_and_back() {
    let screen = play(&["chess"], "f3 e7e5 g4 Qh4 e4 undo redo redo reset undo quit d4").await;
    let mate = "Black wins by checkmate.";
    assert_shows(
        &screen,
        &["8 r n b q k b n r\n", "  a b c d e f g h\n", "White to move> ", "Black plays Qh4#.", mate],
    );
    assert_shows(&screen, &[mate, "the game is over", "Taken back: Black plays Qh4#.", "Black to move> ", mate]);
    assert_shows(&screen, &["nothing to redo", "Back at the start.", "nothing to undo"]);
    assert!(!screen.contains("plays d4"));
}

#[tokio::test]
async fn a_bad_move_is_explained_and_asked_again() {
    let screen = play(&["Tic-Tac-Toe"], "1,1 1,1 MOVES help").await;
    assert_shows(&screen, &["cell 1,1 is already taken.\nO to move> ", "0,0 0,1 0,2 1,0 1,2 2,0 2,1 2,2\n", "undo "]);
}

#[tokio::test]
async fn odd_bytes_and_line_ends_do_no_harm() {
    let input = [b"\xef\xbb\xbf3\r\n\xff\xfe\r\n\x1b[A\n\r\n", &[b'x'; 5000][..], b"\n 4 "].concat();
    let screen = play_with(&[], &["connect_four"], &input).await;
    assert_shows(&screen, &["Red plays 3.", "Position: 1|6||||0||||", "Yellow plays 4."]);
    assert_eq!(screen.matches("Not played").count(), 3);
    assert!(!screen.contains('\x1b'));
}

#[tokio::test]
async fn the_others_play_on_when_one_of_three_resigns() {
    let screen = play(&["tic_tac_toe", "--size", "5", "--players", "3"], "0,0 resign 1,1 resign undo undo undo").await;
    assert_shows(&screen, &["O resigns.", "Triangle plays 1,1.", "X resigns.", "Triangle wins by resignation."]);
    assert!(screen.ends_with("O to move> \n"), "{screen}");
}

#[tokio::test]
async fn a_draw_is_claimed_when_the_rules_allow_it() {
    let orders = format!("claim {}claim", "Nf3 Nf6 Ng1 Ng8 ".repeat(2));
    let screen = play(&["chess", "--draws", "Claim"], &orders).await;
    assert_shows(&screen, &["no draw to claim", "or claim a draw> ", "The game is drawn by repetition."]);
}

#[tokio::test]
async fn the_computer_answers_and_undo_goes_back_to_your_own_move() {
    let flags = ["tic_tac_toe", "--bot-level", "5", "--position", "OO./X../..X X"];
    let screen = play(&flags, "2,0 undo undo redo").await;
    let taken = "Taken back: X plays 2,0. O plays 0,2.";
    assert_shows(&screen, &["You play X", "O plays 0,2.", "O wins", taken, "X to move> ", "nothing to undo", "O wins"]);
    assert!(!screen.contains("O to move"));
}

#[tokio::test]
async fn the_computer_takes_every_other_seat_and_stops_when_you_resign() {
    let flags = ["tic_tac_toe", "--size", "5", "--players", "3", "--bot-level", "1", "--seat", "TRIANGLE"];
    let screen = play(&flags, "undo resign reset redo").await;
    let (turn, over) = ("Triangle to move> ", "Game over");
    assert_shows(&screen, &["X plays", "O plays", turn, "nothing to undo", over, turn, "Triangle resigns.", over]);
    assert_eq!(screen.matches(" plays ").count(), 2);
}

#[tokio::test]
async fn a_games_options_are_its_flags() {
    let flags = ["connect-four", "--first-seat", "1", "--connect=2", "--lines", "horizontal,anti-diagonal"];
    assert_shows(&play(&flags, "0 6 0 6 1").await, &["Yellow plays 1.", "Yellow wins with 2 in a row."]);
    let screen = play(&["connect_four", "--matrix", "[[-1, 1]]"], "0").await;
    assert_shows(&screen, &[". Y\n0 1\n", "The game is drawn on a full board."]);

    let help = play(&["chess", "--help"], "").await;
    assert!(["--variant", "--position", "--pieces", "--draws"].iter().all(|flag| help.contains(flag)), "{help}");
}

#[tokio::test]
async fn custom_pieces_are_given_as_pairs_or_as_json() {
    for pieces in ["C=RN", "A=QN, C=RN", r#"{"C": "RN"}"#] {
        let flags = ["chess", "--pieces", pieces, "--position", "4k3/8/8/8/8/8/8/C3K3 w - -"];
        assert_shows(&play(&flags, "a1b3").await, &["White plays Cb3."]);
    }
}

#[tokio::test]
async fn a_list_is_given_as_letters_as_items_or_as_json() {
    for promotions in ["RN", "r, n", r#"["R", "N"]"#] {
        let flags = ["chess", "--promotions", promotions, "--position", "8/P7/8/8/8/7k/8/K7 w - -"];
        assert_shows(&play(&flags, "a8=Q a8=R").await, &["Not played", "White plays a8=R."]);
    }
}

#[tokio::test]
async fn a_bad_game_or_option_is_refused_with_its_cause() {
    for (arguments, cause) in [
        (&["play"][..], "the games are chess, connect_four, tic_tac_toe"),
        (&["play", "go"], "unknown game \"go\""),
        (&["play", "chess", "--bot-level", "6"], "a level from 1 to 5"),
        (&["play", "chess", "--seat", "black"], "--bot-level"),
        (&["play", "chess", "--bot-level", "1", "--seat", "2"], "expected white, black or random"),
        (&["play", "chess", "--rows", "4"], "--rows"),
        (&["play", "chess", "--pieces", "C"], "expected KEY=VALUE"),
        (&["play", "connect_four", "--rows", "-1"], "rows: must be from 4 to 20, not -1"),
        (&["play", "connect_four", "--rows", "six"], "expected a whole number"),
        (&["play", "connect_four", "--lines", "up"], "expected one of horizontal"),
        (&["play", "connect_four", "--matrix", "[[0"], "not JSON"),
        (&["play", "tic_tac_toe", "--position", "XXX/OO./... O"], "already over"),
    ] {
        Process::refuses(arguments, cause).await;
    }
}

#[tokio::test]
async fn the_board_is_coloured_unless_piped_or_under_no_color() {
    let (force, forbid) = (("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1"));
    let plain = play_with(&[], &["connect_four"], b"3\n4\n").await;
    let coloured = play_with(&[force], &["connect_four"], b"3\n4\n").await;
    assert!(!plain.contains('\x1b'));
    assert_shows(&coloured, &["\x1b[31mR", "\x1b[33mY"]);
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
    assert_eq!(play_with(&[force, forbid], &["connect_four"], b"3\n4\n").await, plain);
}
