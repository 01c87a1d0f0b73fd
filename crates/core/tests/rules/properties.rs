//! What holds in every game, checked on seeded random play and random text.

use boardhall_core::{AnyGame, Chess, ChessOptions, Game};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::table::{start, try_start};

pub fn any_game() -> impl Strategy<Value = AnyGame> {
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
    select(vec![
        start("chess", Value::Null),
        start("chess", json!({ "position": kiwipete })),
        start("connect_four", Value::Null),
        start("tic_tac_toe", Value::Null),
        start("connect_four", json!({"rows": 20, "columns": 20, "connect": 5})),
        start("tic_tac_toe", json!({"size": 7, "connect": 4, "players": 3})),
    ])
}

fn choices() -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), 0..150)
}

/// Text near enough to every notation to get deep into each parser.
fn jumble(most: usize) -> impl Strategy<Value = String> {
    let letters: Vec<char> = "abeghkpqxBKNOPRX012489 ,./|-=+é".chars().collect();
    prop::collection::vec(select(letters), 0..=most).prop_map(String::from_iter)
}

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn moves_and_positions_read_back(mut game in any_game(), choices in choices()) {
        for choice in choices {
            let legal = game.legal_moves();
            prop_assert_eq!(legal.is_empty(), game.outcome().is_some());
            if legal.is_empty() {
                break;
            }
            let text = choice.get(&legal);
            let expected = game.preview(text)?;
            prop_assert_eq!(&expected.text, text);
            prop_assert_eq!(game.play(&expected.notation)?, expected);

            let mut options = game.options();
            options["position"] = game.position().into();
            options["first_seat"] = Value::Null;
            let reread = try_start(game.name(), &options)?;
            prop_assert_eq!((reread.position(), reread.board()), (game.position(), game.board()));
        }
    }

    #[test]
    fn a_chess_key_depends_on_the_position_alone(choices in choices()) {
        let mut game = Chess::start(&ChessOptions::default(), 0)?;
        for choice in choices {
            let mut legal = Vec::new();
            game.for_each_move(|one| legal.push(one));
            if legal.is_empty() {
                break;
            }
            game.apply(*choice.get(&legal));
            let options = ChessOptions { position: Some(game.position()), ..Default::default() };
            prop_assert_eq!(Chess::start(&options, 0)?.key(), game.key());
        }
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_text_is_a_legal_move_or_is_refused(game in any_game(), text in jumble(5)) {
        if let Ok(played) = game.preview(&text) {
            prop_assert!(game.legal_moves().contains(&played.text));
        }
    }

    #[test]
    fn a_damaged_position_is_playable_or_is_refused(
        game in any_game(),
        place in any::<Index>(),
        damage in jumble(2),
    ) {
        let mut position = game.position();
        let place = place.index(position.len());
        position.replace_range(place..=place, &damage);
        match try_start(game.name(), &json!({ "position": position })) {
            Ok(started) => {
                for text in started.legal_moves() {
                    prop_assert_eq!(started.preview(&text)?.text, text);
                }
            }
            Err(error) => prop_assert_eq!(error.field(), Some("position")),
        }
    }
}
