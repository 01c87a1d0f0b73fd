//! The chess bot, through its public interface. Thinking is measured in calls of `stop`, so every run is the same.

#![allow(clippy::unwrap_used)]

use boardhall_bots::{Bot, Level};
use boardhall_core::{AnyGame, Catalogue, Reason};
use serde_json::{Value, json};

const VARIANTS: [&str; 8] =
    ["standard", "chess960", "king_of_the_hill", "three_check", "almost", "amazon", "knightmate", "nightrider"];
/// About 60,000 positions.
const PATIENCE: u32 = 1_000;

fn start(options: Value) -> AnyGame {
    Catalogue::standard().find("chess").unwrap().start(&options, 7).unwrap()
}

fn from(fen: &str) -> AnyGame {
    start(json!({"position": fen}))
}

fn after(mut game: AnyGame, moves: &str) -> AnyGame {
    for played in moves.split_whitespace() {
        game.play(played).unwrap();
    }
    game
}

fn stop_after(mut calls: u32) -> impl FnMut() -> bool {
    move || {
        calls = calls.saturating_sub(1);
        calls == 0
    }
}

fn choice(game: &AnyGame, level: u8, seed: u64) -> String {
    Bot::default().choose(game, Level::new(level).unwrap(), seed, &mut stop_after(PATIENCE)).unwrap().into()
}

fn best(game: &AnyGame) -> String {
    choice(game, 5, 0)
}

/// The winner and the reason, if two levels finish the game within so many plies.
fn play_out(mut game: AnyGame, levels: [u8; 2], plies: u64, patience: u32) -> Option<(Option<u8>, Reason)> {
    let mut bot = Bot::default();
    for seed in 0..plies {
        let level = Level::new(levels[usize::from(game.turn())]).unwrap();
        let Some(chosen) = bot.choose(&game, level, seed, &mut stop_after(patience)) else { break };
        game.play(&chosen).unwrap();
    }
    game.outcome().map(|outcome| (outcome.winner, outcome.reason))
}

/// Whether the bot, which is to move, wins within so many moves against every defence.
fn forces_win(game: &AnyGame, moves: u8) -> bool {
    let next = after(game.clone(), &best(game));
    if let Some(outcome) = next.outcome() {
        return outcome.winner == Some(game.turn());
    }
    moves > 1
        && next.legal_moves().iter().all(|reply| {
            let defended = after(next.clone(), reply);
            defended.outcome().is_none() && forces_win(&defended, moves - 1)
        })
}

#[test]
fn every_level_mates_in_one() {
    for level in 1..=5 {
        assert_eq!(choice(&from("6k1/5ppp/8/8/8/8/8/R3K3 w - -"), level, 0), "a1a8");
    }
}

#[test]
fn it_mates_in_two_and_three_against_every_defence() {
    for (fen, moves) in [
        ("r6k/6pp/7N/8/8/1Q6/8/6K1 w - -", 2),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - -", 2),
        ("r5k1/5Npp/8/8/8/1Q6/8/6K1 w - -", 3),
    ] {
        assert!(forces_win(&from(fen), moves), "{fen}");
    }
}

#[test]
fn it_mates_with_a_queen_or_a_rook_against_its_own_best_defence() {
    for (fen, winner, plies) in [
        ("8/8/8/4k3/8/8/8/KQ6 w - -", 0, 40),
        ("6qk/8/8/8/3K4/8/8/8 b - -", 1, 40),
        ("8/8/8/4k3/8/8/8/KR6 w - -", 0, 70),
        ("r6k/8/8/8/3K4/8/8/8 b - -", 1, 70),
    ] {
        assert_eq!(play_out(from(fen), [5, 5], plies, PATIENCE), Some((Some(winner), Reason::Checkmate)), "{fen}");
    }
}

#[test]
fn it_underpromotes_rather_than_stalemate() {
    assert_eq!(best(&from("8/k1P5/2K5/8/8/8/8/8 w - -")), "c7c8r");
}

#[test]
fn it_leaves_a_defended_pawn_alone_even_when_stopped_at_once() {
    let game = from("4k3/pp6/4p3/3p4/8/8/PP6/3QK3 w - -");
    assert_ne!(Bot::default().choose(&game, Level::STRONGEST, 0, &mut || true).unwrap(), "d1d5");
}

#[test]
fn when_losing_it_repeats_a_position_from_earlier_in_the_game() {
    let fen = "1n4k1/8/8/8/8/8/PPP5/1K1RQ3 w - -";
    let game = after(from(fen), "Ka1 Na6 Kb1 Nb8 Ka1 Na6 Kb1");
    assert_ne!(best(&from(&game.position())), "a6b8", "the history must be what decides");
    assert_eq!(after(game.clone(), &best(&game)).outcome().unwrap().reason, Reason::Repetition);
}

#[test]
fn when_winning_it_avoids_a_move_that_would_repeat() {
    let fresh = from("6k1/8/8/8/8/8/8/KR6 w - -");
    let favourite = best(&fresh);
    let back = format!("{}{}", &favourite[2..], &favourite[..2]);
    let game = after(fresh, &format!("{favourite} Kh8 {back} Kg8"));
    assert_ne!(best(&game), favourite);
}

#[test]
fn it_moves_a_pawn_before_the_move_rule_draws_but_prefers_mate() {
    assert!(best(&from("8/8/4k3/8/8/8/P7/KR6 w - - 99 90")).starts_with("a2"));
    assert_eq!(best(&from("6k1/8/6K1/8/8/8/7P/R7 w - - 99 90")), "a1a8");
}

#[test]
fn it_gives_its_last_piece_to_leave_too_little_to_mate() {
    let game = from("7k/8/8/2n5/8/1P6/1K6/7B b - -");
    assert_eq!(best(&game), "c5b3");
}

#[test]
fn it_races_to_the_hill_and_bars_the_way_there() {
    let hill = |fen| start(json!({"variant": "king_of_the_hill", "position": fen}));
    assert!(forces_win(&hill("7k/7p/8/8/8/8/4K3/8 w - -"), 2));
    let guarded = hill("r6k/8/8/8/8/4K3/8/8 b - -");
    assert_eq!(best(&guarded), "a8a4");
}

#[test]
fn it_gives_up_material_for_the_third_check() {
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 1+3 0 3";
    assert_eq!(best(&start(json!({"variant": "three_check", "position": fen}))), "c4f7");
}

#[test]
fn it_values_a_custom_piece_by_its_moves() {
    for (x, y, capture) in [("QN", "W", "d4c5"), ("W", "QN", "d4e5"), ("RN", "N", "d4c5")] {
        let fen = "7k/6pp/8/2x1y3/3P4/8/PP6/1K6 w - -";
        assert_eq!(best(&start(json!({"pieces": {"X": x, "Y": y}, "position": fen}))), capture, "{x} or {y}");
    }
}

#[test]
fn every_level_moves_legally_in_every_variant_even_when_stopped_at_once() {
    let mut bot = Bot::default();
    for variant in VARIANTS {
        let mut game = start(json!({"variant": variant}));
        for ply in 0..60 {
            let level = Level::new(ply % 5 + 1).unwrap();
            let chosen = bot.choose(&game, level, ply.into(), &mut || true);
            assert_eq!(chosen.is_none(), game.outcome().is_some(), "{variant}");
            let Some(chosen) = chosen else { break };
            game.play(&chosen).unwrap();
        }
    }
}

#[test]
fn a_board_full_of_queens_does_not_delay_the_stop() {
    let game = from("knqqqqqq/ppqqqqqq/8/8/8/8/QQQQQQPP/QQQQQQNK w - -");
    let mut calls = 0;
    let chosen = Bot::default().choose(&game, Level::STRONGEST, 0, &mut || {
        calls += 1;
        true
    });
    assert!(game.legal_moves().contains(&chosen.unwrap()));
    assert_eq!(calls, 1);
}

#[test]
fn only_level_one_overlooks_a_distant_defender() {
    let game = from("6k1/5ppp/1b6/8/8/4p3/PP2Q1PP/7K w - -");
    let blunders = |level| (0..20).filter(|&seed| choice(&game, level, seed) == "e2e3").count();
    assert!(blunders(1) > 0);
    assert_eq!(blunders(2), 0);
}

#[test]
fn level_three_beats_level_one_in_every_variant() {
    for variant in VARIANTS {
        let ending = play_out(start(json!({"variant": variant})), [1, 3], 200, PATIENCE);
        assert_eq!(ending.map(|(winner, _)| winner), Some(Some(1)), "{variant}");
    }
}

#[test]
fn it_accepts_a_draw_only_when_it_stands_worse() {
    let game = from("6k1/5ppp/8/8/8/8/5PPP/1N4K1 w - -");
    let accepts = |seat| Bot::default().accepts_draw(&game, seat, &mut stop_after(PATIENCE));
    assert_eq!((accepts(0), accepts(1)), (false, true));
}
