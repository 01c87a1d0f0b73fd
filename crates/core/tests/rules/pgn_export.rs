//! Writing PGN, and reading it back.

use std::time::Duration;

use boardhall_core::{Catalogue, pgn};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

#[test]
fn an_export_numbers_its_moves_from_the_start_and_shows_the_clocks() {
    let options = json!({"variant": "three_check", "position": "4k3/8/8/8/8/8/8/R3K3 b - - 1+3 0 40"});
    let moves = [("Kd8", Some(Duration::from_millis(3_723_450))), ("Ra8#", Some(Duration::from_secs(9)))];
    let expected = r#"[Result "1-0"]
[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 1+3 0 40"]
[SetUp "1"]
[Variant "Three-check"]

40... Kd8 { [%clk 1:02:03.4] } 41. Ra8# { [%clk 0:00:09] } 1-0

"#;
    assert_eq!(pgn::write(&[("Result", "1-0"), ("FEN", "stale")], &options, moves), expected);
}

#[test]
fn annotations_follow_their_move_and_a_comment_cannot_break_out() {
    let mut marked = pgn::AnnotatedMove::new("f3", None);
    (marked.glyph, marked.comment, marked.variation) = (Some(2), "a}\n{b".to_owned(), vec!["e4", "e5", "Nf3"]);
    let text = pgn::write_annotated(&[], &Value::Null, [marked, pgn::AnnotatedMove::new("e5", None)]);
    assert_eq!(text.trim(), "[Result \"*\"]\n\n1. f3 $2 { a   b } (1. e4 e5 2. Nf3) 1... e5 *");
}

#[test]
fn a_name_cannot_break_out_of_its_tag() {
    let text = pgn::write(&[("White", "a\"]\n[Result \"1-0\\")], &Value::Null, []);
    assert_eq!(text, "[White \"a\\\"] [Result \\\"1-0\\\\\"]\n\n*\n\n");
}

fn any_options() -> impl Strategy<Value = Value> {
    let variants =
        ["standard", "chess960", "king_of_the_hill", "three_check", "almost", "amazon", "knightmate", "nightrider"];
    let mut options = variants.map(|variant| json!({ "variant": variant })).to_vec();
    options.push(json!({"position": "r3k2r/1P6/8/8/2pP4/8/6p1/R3K2R b KQkq d3 0 31"}));
    options.push(json!({
        "pieces": {"D": "RN", "N": "NN", "Z": "Z"},
        "promotions": ["D", "Z"],
        "position": "nz2k2d/6P1/8/8/8/8/1p6/D3K1ZN w - -",
    }));
    select(options)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn joined_exports_read_back(
        options in any_options(),
        seed: u64,
        choices in prop::collection::vec((any::<Index>(), any::<Option<u32>>()), 0..150),
        name in prop::collection::vec(select(vec!['a', 'é', ' ', '"', '“', '\\', '[', ']', '{', ';']), 0..12),
    ) {
        let mut game = Catalogue::standard().find("chess").unwrap().start(&options, seed).unwrap();
        let mut moves = Vec::new();
        for (choice, _) in &choices {
            let legal = game.legal_moves();
            if !legal.is_empty() {
                moves.push(game.play(&legal[choice.index(legal.len())]).unwrap());
            }
        }
        let clocks = choices.iter().map(|(_, clock)| clock.map(|millis| Duration::from_millis(millis.into())));
        let name = String::from_iter(name);
        let text = pgn::write(&[("White", &name)], &game.options(), moves.iter().map(|played| &*played.notation).zip(clocks));
        prop_assert!(text.lines().all(|line| line.starts_with("[FEN") || line.len() < 80));

        let records = pgn::read(&text.repeat(2)).collect::<Result<Vec<_>, _>>().unwrap();
        prop_assert_eq!(records.len(), 2);
        for record in records {
            prop_assert_eq!(&record.tags[0].1, &name);
            prop_assert_eq!(record.position, game.position());
            prop_assert!(record.moves.iter().map(|played| &played.text).eq(moves.iter().map(|played| &played.text)));
            let mut options = game.options();
            options["draws"] = record.options["draws"].clone();
            prop_assert_eq!(record.options, options);
        }
    }
}
