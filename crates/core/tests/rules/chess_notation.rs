//! UCI and SAN, as written and as people type them.

use boardhall_core::AnyGame;

use crate::table::{chess, new_chess, refusal};

#[track_caller]
fn all_mean(game: &AnyGame, spellings: &[&str], uci: &str, san: &str) {
    for text in [uci, san].iter().chain(spellings) {
        let played = game.preview(text).unwrap_or_else(|cause| panic!("{text}: {cause}"));
        assert_eq!((&*played.text, &*played.notation), (uci, san), "{text}");
    }
}

#[test]
fn spelling_and_decoration_do_not_matter() {
    let knight = ["Ng1-f3", "Ngf3", "N1f3", "nf3", "NF3", "Nxf3+", "Nf3!?", " g1 f3\n", "G1F3"];
    all_mean(&new_chess(), &knight, "g1f3", "Nf3");
    all_mean(&new_chess(), &["E4", "Pe4", "e2-e4", "e2–e4"], "e2e4", "e4");
    all_mean(&new_chess(), &["B4", "B2B4"], "b2b4", "b4");
}

#[test]
fn promotion_is_read_in_every_spelling() {
    let game = chess("8/4P3/8/8/8/8/8/k3K3 w - -");
    all_mean(&game, &["e8Q", "e8=q", "e8(Q)", "e7-e8=Q", "E7E8Q"], "e7e8q", "e8=Q");
}

#[test]
fn castling_is_read_in_every_spelling() {
    let game = chess("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1");
    all_mean(&game, &["e1h1", "0-0", "o-o", "OO", "O-O+"], "e1g1", "O-O");
    all_mean(&game, &["e1a1", "0-0-0"], "e1c1", "O-O-O");
}

#[test]
fn case_tells_a_bishop_from_the_b_pawn() {
    let game = chess("4k3/8/8/8/8/2r5/1P6/4B1K1 w - -");
    all_mean(&game, &["bc3"], "b2c3", "bxc3");
    all_mean(&game, &["Bc3", "BXC3", "B1c3"], "e1c3", "Bxc3");
    all_mean(&game, &["bf2"], "e1f2", "Bf2");
    assert_eq!(refusal(&game, "b1c3"), "there is no piece on b1");
}

#[test]
fn a_pinned_pawns_capture_is_not_given_to_the_bishop() {
    let game = chess("1r2k3/8/8/8/8/2r5/1P6/1K2B3 w - -");
    assert_eq!(refusal(&game, "bxc3"), "the king would be in check");
}

#[test]
fn a_pinned_rival_needs_no_mention() {
    all_mean(&chess("4k3/8/8/8/1b6/2N5/8/4K1N1 w - - 0 1"), &["Nge2"], "g1e2", "Ne2");
}

#[test]
fn rivals_are_told_apart_by_file_then_rank_then_both() {
    let game = chess("8/7k/8/8/8/Q7/8/Q1Q4K w - -");
    all_mean(&game, &[], "c1b2", "Qcb2");
    all_mean(&game, &[], "a3b2", "Q3b2");
    all_mean(&game, &[], "a1b2", "Qa1b2");
}

#[test]
fn an_ambiguous_move_lists_its_candidates() {
    let game = chess("4k3/8/8/8/8/2N5/8/4K1N1 w - -");
    assert_eq!(refusal(&game, "Ne2"), "\"Ne2\" is ambiguous: it could be Nge2 or Nce2");
}

#[test]
fn another_languages_piece_letter_moves_nothing() {
    let captures = chess("4k3/8/8/3pp1p1/2PP1P1P/8/8/4K3 w - -");
    let two_knights = chess("4k3/8/1N6/8/8/8/1NP5/4K3 w - -");
    for (game, texts) in [
        (&new_chess(), &["Cc3", "Ff3", "Dd4", "Sf3", "Cf3", "Cg1f3", "Pf3", "Hh3+", "CC3", "cc3"][..]),
        (&captures, &["Cxd5", "Dxe5", "Fxe5", "Hxg5", "Cd5"]),
        (&two_knights, &["C2c4"]),
        (&chess("4k3/8/8/3p4/2P5/2N5/8/4K3 w - -"), &["CXD5"]),
    ] {
        for text in texts {
            let (cause, letter) = (refusal(game, text), text[..1].to_uppercase());
            assert!(cause.starts_with(&format!("{letter} names no piece")), "{text}: {cause}");
        }
    }
}

#[test]
fn a_capital_that_can_only_be_a_file_still_is_one() {
    all_mean(&new_chess(), &["C4", "C2C4", "C2c4", "Pc4"], "c2c4", "c4");
    all_mean(&chess("4k3/8/8/3p4/4P3/8/8/4K3 w - -"), &["Exd5", "EXD5", "ed5"], "e4d5", "exd5");
}
