//! Setting up and playing games in few words.

use std::collections::HashMap;

use boardhall_core::chess::{Movement, Position, Rules};
use boardhall_core::{AnyGame, Catalogue, ConnectFour, Game, OptionsError, Played, Reason};
use serde_json::{Value, json};

pub fn try_start(name: &str, options: &Value) -> Result<AnyGame, OptionsError> {
    Catalogue::standard().find(name).unwrap().start(options, 0)
}

pub fn start(name: &str, options: Value) -> AnyGame {
    try_start(name, &options).unwrap()
}

pub fn bad_options(name: &str, options: Value) -> String {
    try_start(name, &options).unwrap_err().to_string()
}

pub fn new_chess() -> AnyGame {
    start("chess", Value::Null)
}

pub fn chess(fen: &str) -> AnyGame {
    start("chess", json!({ "position": fen }))
}

/// Plays moves separated by spaces, and gives the last.
#[track_caller]
pub fn play(game: &mut AnyGame, moves: &str) -> Played {
    let mut last = None;
    for text in moves.split_whitespace() {
        last = Some(game.play(text).unwrap_or_else(|cause| panic!("{text}: {cause}")));
    }
    last.unwrap()
}

/// Why a move is refused, having checked that it changed nothing.
#[track_caller]
pub fn refusal(game: &AnyGame, text: &str) -> String {
    let mut tried = game.clone();
    let cause = tried.play(text).unwrap_err();
    assert_eq!(format!("{tried:?}"), format!("{game:?}"));
    cause.to_string()
}

pub fn ending(game: &AnyGame) -> Option<Reason> {
    game.outcome().map(|outcome| outcome.reason)
}

pub fn drawing(game: &AnyGame) -> String {
    Catalogue::standard().find(game.name()).unwrap().draw(&game.board())
}

#[track_caller]
pub fn perft(rules: &Rules, fen: &str, depth: u8) -> u64 {
    let position = Position::from_fen(rules, fen).unwrap_or_else(|cause| panic!("{fen}: {cause}"));
    position.perft(rules, depth)
}

/// The pieces of a well-known fairy variant.
pub fn fairy_rules(variant: &str) -> Option<Rules> {
    let still = Movement::default;
    let standard = Rules::standard();
    match variant {
        "almost" => standard.with_piece('C', still().ride(1, 0).leap(2, 1))?.with_promotions("CRBN"),
        "amazon" => standard.with_piece('A', still().ride(1, 0).ride(1, 1).leap(2, 1))?.with_promotions("ARBN"),
        "knightmate" => standard
            .with_piece('K', still().leap(2, 1))?
            .with_piece('M', still().leap(1, 0).leap(1, 1))?
            .with_promotions("QRBM"),
        "nightrider" => standard.with_piece('N', still().ride(2, 1)),
        _ => None,
    }
}

/// For each ply from 0: how many distinct Connect Four positions there are, and how many are won.
pub fn connect_four_census(plies: usize) -> Vec<(usize, usize)> {
    let mut level = vec![ConnectFour::start(&Default::default(), 0).unwrap()];
    let mut census = vec![(1, 0)];
    for _ in 0..plies {
        let mut reached = HashMap::new();
        for game in &level {
            game.for_each_move(|column| {
                let mut next = game.clone();
                next.apply(column);
                reached.insert(next.key(), next);
            });
        }
        level = reached.into_values().collect();
        census.push((level.len(), level.iter().filter(|game| game.outcome().is_some()).count()));
    }
    census
}
