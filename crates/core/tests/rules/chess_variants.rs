//! Chess960, King of the Hill, Three-check and the fairy presets.

use std::collections::HashSet;

use boardhall_core::{AnyGame, Catalogue, Chess, ChessOptions, Game, Outcome, Reason};
use serde_json::{Value, json};

use crate::table::{bad_options, chess, ending, play, refusal, start};

pub const VARIANTS: [&str; 8] =
    ["standard", "chess960", "king_of_the_hill", "three_check", "almost", "amazon", "knightmate", "nightrider"];

fn variant(name: &str, fen: &str) -> AnyGame {
    start("chess", json!({"variant": name, "position": fen}))
}

fn seeded(options: &Value, seed: u64) -> AnyGame {
    Catalogue::standard().find("chess").unwrap().start(options, seed).unwrap()
}

#[test]
fn variants_are_named_as_people_and_programs_name_them() {
    for (typed, name) in [
        (" King of the Hill ", "king_of_the_hill"),
        ("kingOfTheHill", "king_of_the_hill"),
        ("Three-check", "three_check"),
        ("3check", "three_check"),
        ("chess-960", "chess960"),
        ("Fischerandom", "chess960"),
    ] {
        assert_eq!(start("chess", json!({ "variant": typed })).variant(), Some(name));
    }
    let expected = format!("variant: expected one of {}, not \"atomic\"", VARIANTS.join(", "));
    assert_eq!(bad_options("chess", json!({"variant": "atomic"})), expected);
}

#[test]
fn a_variants_options_give_the_same_start_under_any_seed() {
    for name in VARIANTS {
        let first = seeded(&json!({ "variant": name }), 1);
        let again = seeded(&first.options(), 2);
        assert_eq!((again.options(), again.position()), (first.options(), first.position()));
        assert_eq!(first.variant(), Some(name).filter(|&name| name != "standard"));
        assert!(first.is_rateable(), "{name}");
        // Sent again, the shuffled start is a chosen one.
        assert_eq!(again.is_rateable(), name != "chess960", "{name}");
    }
}

#[test]
fn a_changed_variant_is_not_rateable() {
    for options in [
        json!({"variant": "almost", "promotions": "C"}),
        json!({"variant": "nightrider", "pieces": {"N": "N"}}),
        json!({"variant": "king_of_the_hill", "draws": "claim"}),
        json!({"variant": "three_check", "position": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 1+3"}),
        json!({"variant": "chess960", "position": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"}),
    ] {
        let game = start("chess", options.clone());
        assert!(!game.is_rateable(), "{options}");
        assert_eq!(seeded(&game.options(), 9).position(), game.position());
    }
}

#[test]
fn a_preset_spells_out_its_pieces() {
    let game = start("chess", json!({"variant": "knightmate"}));
    assert_eq!(game.position(), "rmbqkbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR w KQkq - 0 1");
    assert_eq!(game.options()["pieces"], json!({"K": "N", "M": "K"}));
    assert_eq!(game.options()["promotions"], json!(["Q", "R", "B", "M"]));
}

#[test]
fn seeds_give_all_960_starts_and_no_other() {
    let options = ChessOptions { variant: Some("chess960".into()), ..Default::default() };
    let starts: HashSet<String> = (0..15_000).map(|seed| Chess::start(&options, seed).unwrap().position()).collect();
    assert_eq!(starts.len(), 960);
    for fen in starts {
        let rank = &fen[..8];
        assert_eq!(fen, format!("{rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq - 0 1", rank.to_uppercase()));
        assert_eq!(rank.replace(['b', 'n', 'q'], ""), "rkr");
        assert_eq!(["b", "n", "q"].map(|letter| rank.matches(letter).count()), [2, 2, 1]);
        assert_ne!(rank.find('b').unwrap() % 2, rank.rfind('b').unwrap() % 2, "{fen}");
    }
}

#[test]
fn in_chess960_the_king_castles_by_taking_its_rook() {
    let game = variant("chess960", "4k3/8/8/8/8/8/8/5K1R w H - 0 1");
    assert_eq!(game.position(), "4k3/8/8/8/8/8/8/5K1R w K - 0 1");
    assert_eq!(play(&mut game.clone(), "f1g1").notation, "Kg1");
    assert_eq!(play(&mut game.clone(), "f1h1").notation, "O-O");
}

#[test]
fn in_standard_chess_only_rooks_in_the_corners_castle() {
    assert_eq!(chess("1r2k3/8/8/8/8/8/8/R3KR2 w KQkq - 0 1").position(), "1r2k3/8/8/8/8/8/8/R3KR2 w Q - 0 1");
}

#[test]
fn a_king_wins_on_the_hill_even_when_bare() {
    let mut game = variant("king_of_the_hill", "8/8/4k3/8/8/4K3/8/8 b - -");
    assert!(game.can_win(0) && game.can_win(1));
    let last = play(&mut game, "Kd5");
    assert_eq!((last.notation.as_str(), last.outcome), ("Kd5#", Some(Outcome::win(1, Reason::VariantEnd))));
    assert!(game.legal_moves().is_empty());
}

#[test]
fn the_hill_cannot_be_entered_in_check() {
    let game = variant("king_of_the_hill", "3r3k/8/8/8/8/4K3/8/8 w - -");
    assert_eq!(refusal(&game, "Kd4"), "the king would be in check");
}

#[test]
fn a_start_that_is_already_won_names_its_winner() {
    let on_hill = variant("king_of_the_hill", "7k/8/8/8/4K3/8/8/8 w - -");
    assert_eq!(on_hill.outcome(), Some(Outcome::win(0, Reason::VariantEnd)));
    let checked = variant("three_check", "7k/8/8/8/4K3/8/8/8 w - - 2+0");
    assert_eq!(checked.outcome(), Some(Outcome::win(1, Reason::VariantEnd)));
}

#[test]
fn the_third_check_wins() {
    let mut game = variant("three_check", "4k3/8/8/8/8/8/8/R3K3 w - -");
    assert_eq!(play(&mut game, "Ra8").notation, "Ra8+");
    assert_eq!(game.position(), "R3k3/8/8/8/8/8/8/4K3 b - - 2+3 1 1");
    let last = play(&mut game, "Ke7 Ra7 Ke6 Ra6");
    assert_eq!((last.notation.as_str(), last.outcome), ("Ra6#", Some(Outcome::win(0, Reason::VariantEnd))));
}

#[test]
fn a_check_makes_a_position_different_in_three_check() {
    let fen = "7k/8/8/8/8/8/8/K5R1 w - -";
    let (mut standard, mut counted) = (chess(fen), variant("three_check", fen));
    // The rook checks once each time round.
    let checking_round = "Rf1 Kg8 Rg1 Kh8";
    for game in [&mut standard, &mut counted] {
        play(game, checking_round);
        play(game, checking_round);
    }
    assert_eq!((ending(&standard), ending(&counted)), (Some(Reason::Repetition), None));
    play(&mut counted, "Rf1 Kh7 Rg1 Kh8 Rf1 Kh7 Rg1 Kh8");
    assert_eq!(ending(&counted), Some(Reason::Repetition));
}

#[test]
fn any_piece_can_win_three_check() {
    let mut game = variant("three_check", "7k/8/8/8/8/8/1n6/K7 w - -");
    assert_eq!((ending(&game), game.can_win(0), game.can_win(1)), (None, false, true));
    assert_eq!(play(&mut game, "Kxb2").outcome, Some(Outcome::draw(Reason::InsufficientMaterial)));
}

#[test]
fn the_count_of_checks_is_read_as_lichess_writes_it_too() {
    let game = variant("three_check", "4k3/8/8/8/8/8/8/R3K3 w - - 4 9 +2+0");
    assert_eq!(game.position(), "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 4 9");
}

#[test]
fn a_bad_count_of_checks_is_refused_with_its_cause() {
    for (name, checks, cause) in [
        ("three_check", "4+3", "the checks left to give must be two numbers from 0 to 3, such as 3+3"),
        ("three_check", "0+0", "both sides have already won"),
        ("standard", "3+3", "only the variant three_check counts checks"),
    ] {
        let options = json!({"variant": name, "position": format!("4k3/8/8/8/8/8/8/R3K3 w - - {checks} 0 1")});
        assert_eq!(bad_options("chess", options), format!("position: {cause}"));
    }
}
