//! Bots in tic-tac-toe and Connect Four of every shape.

#![allow(clippy::unwrap_used)]

use std::collections::HashMap;

use boardhall_bots::{Bot, Level};
use boardhall_core::{AnyGame, Catalogue, CompactString};
use serde_json::{Value, json};

fn start(name: &str, options: Value, moves: &str) -> AnyGame {
    let game = Catalogue::standard().find(name).unwrap().start(&options, 0).unwrap();
    moves.split_whitespace().fold(game, |game, played| after(&game, played))
}

fn after(game: &AnyGame, played: &str) -> AnyGame {
    let mut next = game.clone();
    next.play(played).unwrap();
    next
}

/// The move of a bot that is told to stop as soon as it asks.
fn in_haste(bot: &mut Bot, game: &AnyGame, level: u8, seed: u64) -> CompactString {
    bot.choose(game, Level::new(level).unwrap(), seed, &mut || true).unwrap()
}

#[track_caller]
fn assert_strong_levels_play(game: &AnyGame, expected: &[&str]) {
    let mut bot = Bot::default();
    for (level, seed) in (3..=5).flat_map(|level| (0..10).map(move |seed| (level, seed))) {
        let chosen = in_haste(&mut bot, game, level, seed);
        assert!(expected.contains(&chosen.as_str()), "level {level} played {chosen}");
    }
}

fn winning_moves(game: &AnyGame) -> Vec<CompactString> {
    let wins = |played: &CompactString| after(game, played).outcome().is_some_and(|end| end.winner.is_some());
    game.legal_moves().into_iter().filter(wins).collect()
}

/// 1, 0 or -1 for the mover, by plain minimax. Every position met is left in `known`.
fn value(game: &AnyGame, known: &mut HashMap<String, (AnyGame, i8)>) -> i8 {
    if let Some(outcome) = game.outcome() {
        return -i8::from(outcome.winner.is_some());
    }
    if let Some(&(_, value)) = known.get(&game.position()) {
        return value;
    }
    let best = game.legal_moves().iter().map(|played| -value(&after(game, played), known)).max().unwrap();
    known.insert(game.position(), (game.clone(), best));
    best
}

#[test]
fn on_three_by_three_levels_3_to_5_keep_the_value_of_every_position_and_so_never_lose() {
    let (mut bot, mut known) = (Bot::default(), HashMap::new());
    assert_eq!(value(&start("tic_tac_toe", json!({}), ""), &mut known), 0);
    assert_eq!(known.len(), 4_520);
    for (position, (game, best)) in known.clone() {
        for (level, seed) in (3..=5).flat_map(|level| (0..8).map(move |seed| (level, seed))) {
            let chosen = bot.choose(&game, Level::new(level).unwrap(), seed, &mut || false).unwrap();
            assert_eq!(-value(&after(&game, &chosen), &mut known), best, "level {level}: {chosen} in {position}");
        }
    }
}

#[test]
fn in_gomoku_it_wins_rather_than_blocks_and_blocks_rather_than_builds() {
    let gomoku = |moves| start("tic_tac_toe", json!({"size": 19, "connect": 5}), moves);
    assert_strong_levels_play(&gomoku("0,0 9,5 0,1 9,6 0,2 9,7 0,3 9,8"), &["0,4"]);
    assert_strong_levels_play(&gomoku("18,18 9,5 17,17 9,6 15,15 9,7 14,14"), &["16,16"]);
}

#[test]
fn in_gomoku_it_blocks_an_open_three_unless_its_own_comes_first() {
    let gomoku = |moves| start("tic_tac_toe", json!({"size": 19, "connect": 5}), moves);
    assert_strong_levels_play(&gomoku("3,3 9,9 3,4 9,10 3,5"), &["3,2", "3,6"]);
    assert_strong_levels_play(&gomoku("3,15 9,9 4,14 9,10 6,12"), &["2,16", "5,13", "7,11"]);
    assert_strong_levels_play(&gomoku("3,3 9,9 3,4 9,10 3,5 9,11"), &["3,2", "3,6"]);
}

#[test]
fn it_blocks_only_lines_that_count() {
    let options = json!({"rows": 20, "columns": 20, "lines": ["vertical"]});
    assert_strong_levels_play(&start("connect_four", options, "19 4 19 5 0 6 19"), &["19"]);
}

#[test]
fn it_blocks_the_seat_that_moves_soonest_but_not_one_that_has_retired() {
    let position = "OOO..../......./......./.....X./......./......./TTT.... X";
    let mut game = start("tic_tac_toe", json!({"players": 3, "connect": 4, "position": position}), "");
    assert_strong_levels_play(&game, &["0,3"]);
    game.retire(1);
    assert_strong_levels_play(&game, &["6,3"]);
}

#[test]
fn every_level_plays_every_shape_to_the_end_and_takes_each_win() {
    let shapes = [
        ("connect_four", json!({})),
        ("connect_four", json!({"rows": 2, "columns": 2, "connect": 2})),
        ("connect_four", json!({"rows": 20, "columns": 20, "connect": 2})),
        ("connect_four", json!({"rows": 20, "columns": 20, "connect": 10})),
        ("connect_four", json!({"rows": 5, "columns": 9, "lines": ["anti_diagonal"], "first_seat": 1})),
        ("connect_four", json!({"position": "1|1|0|||"})),
        ("tic_tac_toe", json!({"players": 4})),
        ("tic_tac_toe", json!({"size": 19})),
        ("tic_tac_toe", json!({"size": 19, "connect": 3, "players": 4})),
        ("tic_tac_toe", json!({"size": 8, "connect": 4, "players": 3, "lines": ["horizontal"]})),
    ];
    let mut bot = Bot::default();
    for (name, options) in shapes {
        for level in 1..=5 {
            let (mut game, mut seed) = (start(name, options.clone(), ""), 0);
            while game.outcome().is_none() {
                let (chosen, wins) = (in_haste(&mut bot, &game, level, seed), winning_moves(&game));
                assert!(wins.is_empty() || wins.contains(&chosen), "level {level}: {chosen} in {}", game.position());
                (game, seed) = (after(&game, &chosen), seed + 1);
            }
            assert_eq!(bot.choose(&game, Level::STRONGEST, 0, &mut || true), None);
        }
    }
}

#[test]
fn a_beginner_who_looks_one_move_ahead_often_beats_level_1() {
    let (mut bot, mut random) = (Bot::default(), fastrand::Rng::with_seed(1));
    for name in ["tic_tac_toe", "connect_four"] {
        let mut won = 0;
        for _ in 0..100 {
            let mut game = start(name, json!({}), "");
            while game.outcome().is_none() {
                let played = if game.turn() == 0 {
                    let mut moves = game.legal_moves();
                    random.shuffle(&mut moves);
                    moves.sort_by_cached_key(|played| !winning_moves(&after(&game, played)).is_empty());
                    winning_moves(&game).first().unwrap_or(&moves[0]).clone()
                } else {
                    in_haste(&mut bot, &game, 1, random.u64(..))
                };
                game = after(&game, &played);
            }
            won += u32::from(game.outcome().unwrap().winner == Some(0));
        }
        assert!(won >= 33, "the beginner won {won} of 100 games of {name}");
    }
}
