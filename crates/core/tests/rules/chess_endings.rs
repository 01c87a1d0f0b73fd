//! Mate and the draws.

use boardhall_core::{Outcome, Reason};
use serde_json::json;

use crate::table::{chess, ending, new_chess, play, refusal, start};

const THERE_AND_BACK: &str = "Nf3 Nf6 Ng1 Ng8";

#[test]
fn checkmate_ends_the_game() {
    let mut game = new_chess();
    let mate = play(&mut game, "e4 e5 Bc4 Nc6 Qh5 Nf6 Qf7");
    assert_eq!(mate.notation, "Qxf7#");
    assert_eq!(mate.outcome, Some(Outcome::win(0, Reason::Checkmate)));
    assert!(game.in_check() && game.legal_moves().is_empty());
    assert_eq!(refusal(&game, "a6"), "the game is over");
}

#[test]
fn stalemate_is_a_draw() {
    let last = play(&mut chess("7k/8/8/6Q1/8/8/8/K7 w - -"), "Qg6");
    assert_eq!(last.outcome, Some(Outcome::draw(Reason::Stalemate)));
}

#[test]
fn the_third_occurrence_draws() {
    let mut game = new_chess();
    play(&mut game, THERE_AND_BACK);
    play(&mut game, THERE_AND_BACK);
    assert_eq!(ending(&game), Some(Reason::Repetition));
    assert!(game.legal_moves().is_empty());
}

#[test]
fn an_en_passant_capture_barred_by_a_pin_makes_no_difference() {
    let moves = "d5 Nf3 Kh8 Ng1 Kg8 Nf3 Kh8 Ng1 Kg8";
    let mut pinned = chess("4r1k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1");
    play(&mut pinned, moves);
    assert_eq!(ending(&pinned), Some(Reason::Repetition));

    let mut free = chess("r5k1/3p4/8/4P3/8/8/8/4K1N1 b - - 0 1");
    play(&mut free, moves);
    assert_eq!(ending(&free), None);
}

#[test]
fn a_lost_castling_right_makes_a_position_different() {
    let mut game = chess("4k3/8/8/8/8/8/8/4K2R w K -");
    play(&mut game, "Rh2 Ke7 Rh1 Ke8 Rh2 Ke7 Rh1 Ke8");
    assert_eq!(ending(&game), None);
}

#[test]
fn under_claims_threefold_may_be_claimed_and_fivefold_ends_it() {
    let mut game = start("chess", json!({"draws": "claim"}));
    let repetition = Some(Reason::Repetition);
    for expected in [(None, None), (repetition, None), (repetition, None), (None, repetition)] {
        play(&mut game, THERE_AND_BACK);
        assert_eq!((game.claimable_draw(), ending(&game)), expected);
    }
}

#[test]
fn fifty_quiet_moves_draw_unless_the_last_mates() {
    let game = chess("7k/8/6K1/8/8/8/1P6/R7 w - - 99 80");
    let after = |text| game.preview(text).unwrap().outcome.map(|outcome| outcome.reason);
    assert_eq!(after("Ra2"), Some(Reason::MoveRule));
    assert_eq!(after("Ra8"), Some(Reason::Checkmate));
    assert_eq!(after("b3"), None);
}

#[test]
fn under_claims_fifty_may_be_claimed_and_seventy_five_ends_it() {
    let rule = Some(Reason::MoveRule);
    for (plies, expected) in [(98, (None, None)), (99, (rule, None)), (148, (rule, None)), (149, (None, rule))] {
        let fen = format!("7k/8/8/8/8/8/8/R3K3 w - - {plies} 90");
        let mut game = start("chess", json!({"draws": "claim", "position": fen}));
        play(&mut game, "Ra2");
        assert_eq!((game.claimable_draw(), ending(&game)), expected);
    }
}

#[test]
fn taking_the_last_mating_piece_draws() {
    let last = play(&mut chess("7k/8/8/8/8/8/r7/KN6 w - -"), "Kxa2");
    assert_eq!(last.outcome, Some(Outcome::draw(Reason::InsufficientMaterial)));
}

#[test]
fn a_side_can_win_if_any_arrangement_of_the_pieces_mates() {
    for (story, black, white, can_win) in [
        ("bare kings", "8", "8", [false, false]),
        ("a pawn", "8", "1P6", [true, false]),
        ("a knight", "8", "1N6", [false, false]),
        ("two knights", "8", "1NN5", [true, false]),
        ("knight against rook", "1r6", "1N6", [true, true]),
        ("knight against queen", "2q5", "1N6", [false, true]),
        ("knight against bishop", "1b6", "1N6", [true, true]),
        ("bishop against rook", "1r6", "2B5", [false, true]),
        ("bishop against pawn", "1p6", "2B5", [true, true]),
        ("bishops of one shade", "1b6", "2B5", [false, false]),
        ("bishops of both shades", "2b5", "2B5", [true, true]),
    ] {
        let game = chess(&format!("7k/{black}/8/8/8/8/{white}/K7 w - -"));
        assert_eq!([game.can_win(0), game.can_win(1)], can_win, "{story}");
        let drawn = ending(&game) == Some(Reason::InsufficientMaterial);
        assert_eq!(drawn, can_win == [false, false], "{story}");
    }
}
