//! Level 5 on the usual Connect Four board.

#![allow(clippy::unwrap_used)]

#[path = "contests/solved.rs"]
mod solved;

use std::collections::HashMap;
use std::path::Path;

use boardhall_bots::{Bot, Level};
use boardhall_core::{AnyGame, CompactString, ConnectFour, Game};
use solved::{SHORT_SETS, Solved};

/// About a million positions, a fraction of what fits in a second.
const STOPS: u32 = 2_400;

fn choose(bot: &mut Bot, game: &AnyGame, stops: u32) -> CompactString {
    let mut asked = 0;
    let mut stop = || {
        asked += 1;
        assert!(asked <= stops, "it went on after being told to stop");
        asked == stops
    };
    bot.choose(game, Level::STRONGEST, 0, &mut stop).unwrap()
}

/// The worth of a move by plain minimax, in which a win counts for more the sooner it comes.
fn worth(game: &ConnectFour, column: u8, known: &mut HashMap<u64, i32>) -> i32 {
    let mut next = game.clone();
    next.apply(column);
    if let Some(outcome) = next.outcome() {
        return if outcome.winner.is_some() { 100 } else { 0 };
    }
    let reply = best_worth(&next, known);
    reply.signum() - reply
}

fn best_worth(game: &ConnectFour, known: &mut HashMap<u64, i32>) -> i32 {
    known.get(&game.key()).copied().unwrap_or_else(|| {
        let mut best = i32::MIN;
        game.for_each_move(|column| best = best.max(worth(game, column, known)));
        known.insert(game.key(), best);
        best
    })
}

/// Discs of either colour in any number, as a match may be set up.
fn arbitrary_start(free: usize, random: &mut fastrand::Rng) -> ConnectFour {
    let mut columns = vec![String::new(); 7];
    let turn = random.u8(0..2);
    let read = |columns: &[String]| ConnectFour::from_position(&format!("{turn}|6|{}|", columns.join("|")));
    for _ in 0..500 {
        let column = random.usize(0..7);
        columns[column].push(random.char('0'..='1'));
        if !read(&columns).is_ok_and(|game| game.outcome().is_none()) {
            columns[column].pop();
        }
        if columns.concat().len() == 42 - free {
            return read(&columns).unwrap();
        }
    }
    arbitrary_start(free, random)
}

#[test]
fn from_arbitrary_starts_it_plays_as_well_as_plain_minimax() {
    let (mut bot, mut random) = (Bot::default(), fastrand::Rng::with_seed(1));
    for round in 0..600 {
        let game = arbitrary_start(1 + round % 14, &mut random);
        let column = choose(&mut bot, &AnyGame::new(game.clone()), STOPS).parse().unwrap();
        let known = &mut HashMap::new();
        assert_eq!(worth(&game, column, known), best_worth(&game, known), "{}", game.position());
    }
}

#[test]
fn it_keeps_the_score_of_games_too_long_for_the_ordinary_search() {
    let mut bot = Bot::default();
    for line in ["274552224131661 0", "5455174361263362 -1", "2531276566711153 2"] {
        let position = Solved::parse(line).unwrap();
        let chosen = choose(&mut bot, &position.game, u32::MAX);
        assert_eq!(position.score_after(&chosen, &mut bot).unwrap(), position.score, "{line}");
    }
}

#[test]
fn stopped_before_it_has_solved_it_still_stops_an_open_three_from_forming() {
    let game = Solved::parse("445 0").unwrap().game;
    for stops in [3, 399, 400, 401, 600] {
        let chosen = choose(&mut Bot::default(), &game, stops);
        assert!(["2", "5"].contains(&chosen.as_str()), "{chosen} after {stops} stops");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn it_keeps_the_score_of_every_published_position_that_ends_within_fourteen_moves() {
    let beside_repo = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    let folder = std::env::var_os("BOARDHALL_TEST_DATA").map_or_else(beside_repo, Into::into).join("connect4");
    let mut bot = Bot::default();
    for set in SHORT_SETS {
        let positions = solved::read(&folder.join(set)).unwrap();
        assert_eq!(positions.len(), 1_000);
        for position in positions {
            let chosen = choose(&mut bot, &position.game, STOPS);
            assert_eq!(position.score_after(&chosen, &mut bot).unwrap(), position.score, "{set}: {}", position.moves);
        }
    }
}
