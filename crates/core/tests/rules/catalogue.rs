//! Finding games, and reading their options.

use boardhall_core::{AnyGame, Catalogue, Chess, GameKind};
use serde_json::{Value, json};

use crate::table::{bad_options, new_chess, start, try_start};

const GAMES: [&str; 3] = ["chess", "connect_four", "tic_tac_toe"];

#[test]
fn names_are_read_as_people_type_them() {
    let catalogue = Catalogue::standard();
    let find = |name| catalogue.find(name).map(GameKind::name);
    assert_eq!(catalogue.iter().map(GameKind::name).collect::<Vec<_>>(), GAMES);
    assert_eq!(find(" Connect Four "), Some("connect_four"));
    assert_eq!(find("Tic-Tac-Toe"), Some("tic_tac_toe"));
    assert_eq!(find("go"), None);
}

#[test]
fn a_game_added_twice_is_listed_once() {
    assert_eq!(Catalogue::standard().with::<Chess>().iter().count(), 3);
}

#[test]
fn defaults_are_filled_in() {
    let lines = json!(["horizontal", "vertical", "diagonal", "anti_diagonal"]);
    assert_eq!(new_chess().options(), json!({"variant": "standard", "draws": "automatic"}));
    assert_eq!(
        start("connect_four", Value::Null).options(),
        json!({"rows": 6, "columns": 7, "connect": 4, "lines": lines, "first_seat": 0})
    );
    assert_eq!(
        start("tic_tac_toe", json!({"size": 5, "connect": null})).options(),
        json!({"size": 5, "connect": 5, "players": 2, "lines": lines})
    );
}

#[test]
fn canonical_options_can_be_sent_again() {
    for (name, options) in [
        ("chess", json!({"position": "4k3/8/8/8/8/8/8/4K2R w KQ -", "draws": "claim"})),
        ("chess", json!({"variant": " Standard", "draws": null})),
        ("connect_four", json!({"position": "1|4|0|1|0"})),
        ("connect_four", json!({"position": "0|1||"})),
        ("connect_four", json!({"matrix": [[-1, -1], [0, -1]], "first_seat": 1})),
        ("tic_tac_toe", json!({"position": "x.../..../..t./.... o", "players": 3})),
    ] {
        let first = start(name, options);
        let again = start(name, first.options());
        assert_eq!((again.options(), again.position()), (first.options(), first.position()));
    }
}

#[test]
fn bad_options_name_the_field_and_the_cause() {
    for name in GAMES {
        let error = try_start(name, &json!({"colour": "red"})).unwrap_err();
        assert_eq!(error.field(), Some("colour"));
        assert!(error.to_string().starts_with("colour: unknown field `colour`"), "{error}");
        assert_eq!(bad_options(name, json!([])), "options must be a JSON object");
    }
    assert_eq!(
        bad_options("connect_four", json!({"rows": "six"})),
        "rows: invalid type: string \"six\", expected a whole number"
    );
    assert_eq!(
        bad_options("chess", json!({"draws": "never"})),
        "draws: unknown variant `never`, expected `automatic` or `claim`"
    );
}

#[test]
fn refusals_do_not_echo_long_input() {
    let long = "é".repeat(10_000);
    assert!(bad_options("chess", json!({ &long: 1 })).len() < 1000);
    for name in GAMES {
        assert!(start(name, Value::Null).play(&long).unwrap_err().to_string().len() < 200);
    }
}

#[test]
fn only_the_usual_games_are_rateable() {
    let rateable = |name, options| AnyGame::is_rateable(&start(name, options));
    for name in GAMES {
        assert!(rateable(name, Value::Null));
        assert_eq!(start(name, Value::Null).variant(), None);
    }
    assert!(rateable("chess", json!({"position": new_chess().position()})));
    assert!(rateable("connect_four", json!({"position": "0|6||||||||"})));
    assert!(!rateable("chess", json!({"position": "4k3/8/8/8/8/8/8/4K2R w K -"})));
    assert!(!rateable("chess", json!({"draws": "claim"})));
    assert!(!rateable("connect_four", json!({"first_seat": 1})));
    assert!(!rateable("tic_tac_toe", json!({"players": 3})));
}
