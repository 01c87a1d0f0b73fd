//! Custom pieces and promotions.

use boardhall_core::{AnyGame, Reason};
use serde_json::{Value, json};

use crate::table::{bad_options, ending, play, refusal, start};

fn with(pieces: Value, fen: &str) -> AnyGame {
    start("chess", json!({"pieces": pieces, "position": fen}))
}

#[test]
fn options_are_read_as_typed_and_written_in_one_form() {
    for promotions in [json!("QRC"), json!("q, r, c"), json!(["Q", "r", "C", "Q"])] {
        let game = start("chess", json!({"pieces": {"c": " rn "}, "promotions": promotions}));
        assert_eq!(
            game.options(),
            json!({"variant": "standard", "draws": "automatic", "pieces": {"C": "RN"}, "promotions": ["Q", "R", "C"]})
        );
        assert_eq!((game.variant(), game.is_rateable()), (None, false));
    }
}

#[test]
fn restating_the_orthodox_pieces_changes_nothing() {
    let game = start("chess", json!({"pieces": {"Q": "RB", "K": "FW", "R": "WW"}, "promotions": "NBRQ"}));
    assert_eq!(game.options(), json!({"variant": "standard", "draws": "automatic"}));
    assert!(game.is_rateable());
}

#[test]
fn bad_pieces_are_refused_with_their_cause() {
    for (pieces, cause) in [
        (json!({"P": "W"}), "P is the pawn, which cannot be redefined"),
        (json!({"CC": "W"}), "\"CC\" is not one letter from A to Z"),
        (json!({"é": "W"}), "\"é\" is not one letter from A to Z"),
        (json!({"C": "W", "c": "F"}), "C is defined twice"),
        (json!({"C": " "}), "C: the Betza string is empty"),
        (json!({"C": "W".repeat(33)}), "C: a Betza string has at most 32 characters"),
        (json!({"C": "fW"}), "C: 'f' is a Betza modifier or range, and those are not supported"),
        (json!({"C": "R4"}), "C: '4' is a Betza modifier or range, and those are not supported"),
        (json!({"C": "RX"}), "C: 'X' is not a Betza move: use W F D N A H C Z G, doubled for a rider, or K Q R B"),
    ] {
        assert_eq!(bad_options("chess", json!({ "pieces": pieces })), format!("pieces: {cause}"));
    }
}

#[test]
fn bad_promotions_are_refused_with_their_cause() {
    for (promotions, cause) in [
        (json!([]), "must name at least one piece"),
        (json!("QK"), "a pawn cannot become 'K'"),
        (json!(["C"]), "'C' is not a piece: define it in pieces"),
        (json!(["queen"]), r#"expected letters, such as ["Q", "R"] or "QR""#),
    ] {
        assert_eq!(bad_options("chess", json!({ "promotions": promotions })), format!("promotions: {cause}"));
    }
}

#[test]
fn a_pawn_becomes_only_what_is_listed() {
    let game = start("chess", json!({"variant": "almost", "position": "8/P7/1k6/8/8/8/8/4K3 w - -"}));
    assert_eq!(refusal(&game, "a8=Q"), "the pawn must promote: add one of the letters CRBN");
    for text in ["a7a8c", "a8=C", "a8c"] {
        assert_eq!(play(&mut game.clone(), text).notation, "a8=C+");
    }
}

#[test]
fn a_piece_named_like_a_file_is_told_from_a_pawn_by_case() {
    let game = with(json!({"C": "RN"}), "7k/8/8/8/3p4/2P5/8/K2C4 w - -");
    assert_eq!(play(&mut game.clone(), "cxd4").notation, "cxd4");
    assert_eq!(play(&mut game.clone(), "Cxd4").notation, "Cxd4");
}

#[test]
fn a_rider_pins_and_its_check_can_be_blocked() {
    let pinned = with(json!({"N": "NN"}), "4k3/8/8/2n5/8/3B4/8/4K3 w - -");
    assert_eq!(refusal(&pinned, "Be4"), "the king would be in check");
    let mut checked = with(json!({"N": "NN"}), "4k3/8/8/2n5/8/R7/8/4K3 w - -");
    assert!(checked.in_check());
    assert_eq!(refusal(&checked, "Rc3"), "the king would be in check");
    assert_eq!(play(&mut checked, "Rd3").notation, "Rd3");
}

#[test]
fn the_king_cannot_castle_across_a_riders_path() {
    let game = with(json!({"N": "NN"}), "4k3/8/8/3n4/8/8/8/4K2R w K -");
    assert_eq!(refusal(&game, "O-O"), "the king cannot castle: it would be in check on f1");
}

#[test]
fn a_king_that_can_leap_to_g1_castles_by_taking_its_rook() {
    let game = with(json!({"K": "KD"}), "4k3/8/8/8/8/8/8/4K2R w K -");
    assert_eq!(play(&mut game.clone(), "e1g1").notation, "Kg1");
    assert_eq!(play(&mut game.clone(), "e1h1").notation, "O-O");
    assert!(game.legal_moves().iter().any(|text| text == "e1h1"));
}

#[test]
fn material_is_judged_by_how_pieces_move_and_only_when_certain() {
    for (story, pieces, white, can_win) in [
        ("a knight by another name", json!({"S": "N"}), "S", false),
        ("a bishop that moves as a rook", json!({"B": "R"}), "B", true),
        ("a nightrider", json!({"N": "NN"}), "N", true),
        ("a bishop beside a weak king", json!({"K": "W"}), "B", true),
        ("bare royal knights", json!({"K": "N"}), "1", false),
    ] {
        let game = with(pieces, &format!("7k/8/8/8/8/8/{white}7/K7 w - -").replace("17", "8"));
        assert_eq!([game.can_win(0), game.can_win(1)], [can_win, false], "{story}");
        assert_eq!(ending(&game), (!can_win).then_some(Reason::InsufficientMaterial), "{story}");
    }
}
