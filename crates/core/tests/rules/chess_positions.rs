//! Starting from a FEN.

use boardhall_core::Reason;
use boardhall_core::chess::{Position, Rules};
use serde_json::json;

use crate::table::{bad_options, chess, ending};

#[test]
fn counters_may_be_missing_and_spaces_loose() {
    let game = chess("  4k3/8/8/8/8/8/8/4K2R   b K -\r\n");
    assert_eq!(game.position(), "4k3/8/8/8/8/8/8/4K2R b K - 0 1");
}

#[test]
fn castling_rights_that_the_pieces_do_not_support_are_dropped() {
    let game = chess("1r2k3/8/8/8/8/8/8/R3KR2 w KQkq - 0 1");
    assert_eq!(game.position(), "1r2k3/8/8/8/8/8/8/R3KR2 w Q - 0 1");
}

#[test]
fn en_passant_is_named_only_when_the_capture_is_legal() {
    for (placement, kept) in [
        ("4k3/8/8/3pP3/8/8/8/4K3", "d6"),
        ("4k3/8/8/3p4/8/8/8/4K3", "-"),
        ("4k3/8/8/3nP3/8/8/8/4K3", "-"),
        ("4k3/8/8/r2pP2K/8/8/8/8", "-"),
    ] {
        let game = chess(&format!("{placement} w - d6"));
        assert_eq!(game.position(), format!("{placement} w - {kept} 0 1"));
    }
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    for (fen, cause) in [
        ("8/8/8/8/8/8/8/4K3 w - -", "Black must have one king, not 0"),
        ("4k3/8/8/8/8/8/8/K3K3 w - -", "White must have one king, not 2"),
        ("P3k3/8/8/8/8/8/8/4K3 w - -", "the pawn on a8 is on a back rank"),
        ("R3k3/8/8/8/8/8/8/4K3 w - -", "Black is in check, but it is not Black's turn"),
        ("4k3/8/8/8/8/8/4K3 w - -", "the board must have 8 ranks, not 7"),
        ("4k4/8/8/8/8/8/8/4K3 w - -", "rank 8 does not have 8 squares"),
        ("4k3/8/8/8/8/8/8/4K2C w - -", "'C' is not a piece"),
        ("4k3/8/8/8/8/8/8/4K3 x - -", "the side to move must be w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w Z -", "'Z' is not a castling right"),
        ("4k3/8/8/8/8/8/8/4K3 w - e3", "the en passant square must be - or a square on rank 6"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1", "the halfmove clock must be a whole number from 0 to 65535"),
        ("", "a FEN has 6 fields, of which the last three may be left out, but this has 0"),
    ] {
        assert_eq!(bad_options("chess", json!({ "position": fen })), format!("position: {cause}"));
    }
}

#[test]
fn a_finished_start_reports_its_ending() {
    assert_eq!(ending(&chess("R6k/8/6K1/8/8/8/8/8 b - -")), Some(Reason::Checkmate));
}

#[test]
fn chess960_rights_are_read_by_file_and_written_as_x_fen() {
    let rules = Rules::standard().with_chess960_castling();
    let position = Position::from_fen(&rules, "r2k4/8/8/8/8/8/8/1K2R2R w Ea -").unwrap();
    assert_eq!(position.fen(), "r2k4/8/8/8/8/8/8/1K2R2R w Eq - 0 1");
}
