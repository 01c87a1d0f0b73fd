//! Proofs and estimates of single positions.

#![allow(clippy::unwrap_used)]

use std::collections::HashMap;

use boardhall_bots::{Analyst, Assessment};
use boardhall_core::{AnyGame, Catalogue};
use serde_json::{Value, json};

fn game(name: &str, options: Value, moves: &str) -> AnyGame {
    let mut game = Catalogue::standard().find(name).unwrap().start(&options, 0).unwrap();
    for played in moves.split_whitespace() {
        game.play(played).unwrap();
    }
    game
}

fn after(game: &AnyGame, played: &str) -> AnyGame {
    let mut next = game.clone();
    next.play(played).unwrap();
    next
}

fn sign(assessment: Assessment) -> i8 {
    match assessment {
        Assessment::Win { .. } => 1,
        Assessment::Draw => 0,
        Assessment::Loss { .. } => -1,
        Assessment::Estimate(_) => panic!("an estimate is no proof"),
    }
}

/// Finds the mover's result by plain minimax, and checks the analyst at each position on the way.
fn checked_result(game: &AnyGame, analyst: &mut Analyst, known: &mut HashMap<String, i8>) -> i8 {
    if let Some(outcome) = game.outcome() {
        return -i8::from(outcome.winner.is_some());
    }
    if let Some(&result) = known.get(&game.position()) {
        return result;
    }
    let results: HashMap<_, _> = game
        .legal_moves()
        .into_iter()
        .map(|legal| (legal.clone(), -checked_result(&after(game, &legal), analyst, known)))
        .collect();
    let (result, found) = (*results.values().max().unwrap(), analyst.solve(game, None, &mut || false).unwrap());
    assert_eq!((sign(found.assessment), results[&found.line[0]]), (result, result), "{}", game.position());
    known.insert(game.position(), result);
    result
}

#[test]
fn every_position_of_tic_tac_toe_has_its_true_result_and_a_move_that_keeps_it() {
    let (mut analyst, mut known) = (Analyst::default(), HashMap::new());
    analyst.begin_game();
    assert_eq!(checked_result(&game("tic_tac_toe", json!({}), ""), &mut analyst, &mut known), 0);
    assert_eq!(known.len(), 4_520);
}

#[test]
fn four_by_four_is_proved_from_the_start() {
    for (connect, result) in [(3, 1), (4, 0)] {
        let (start, mut analyst) =
            (game("tic_tac_toe", json!({"size": 4, "connect": connect}), ""), Analyst::default());
        analyst.begin_game();
        assert_eq!(sign(analyst.solve(&start, None, &mut || false).unwrap().assessment), result);
    }
}

#[test]
fn connect_fours_first_moves_have_their_known_results_with_next_to_no_search() {
    let mut analyst = Analyst::default();
    let results = ["0", "1", "2", "3", "4", "5", "6"].map(|column| {
        let mut steps = 0..200;
        let found = analyst.solve(&game("connect_four", json!({}), column), None, &mut || steps.next().is_none());
        -sign(found.unwrap().assessment)
    });
    assert_eq!(results, [-1, -1, 0, 1, 0, -1, -1]);
}

#[test]
fn a_proof_that_is_stopped_claims_nothing() {
    let hard = game("connect_four", json!({}), "3 3 3 3 3 3 2 4 2");
    assert_eq!(Analyst::default().solve(&hard, None, &mut || true), None);
}

#[test]
fn a_forced_mate_is_counted_in_the_winners_moves() {
    let mut position = game("chess", json!({"position": "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"}), "");
    let mut analyst = Analyst::default();
    analyst.begin_game();
    let mut estimate = |game: &AnyGame| {
        let mut steps = 0..2_000;
        analyst.estimate(game, &mut || steps.next().is_none()).unwrap()
    };

    let found = estimate(&position);
    assert_eq!((found.assessment, found.line[0].as_str()), (Assessment::Win { moves: Some(2) }, "a1a6"));
    position.play("a1a6").unwrap();
    assert_eq!(estimate(&position).assessment, Assessment::Loss { moves: Some(1) });
}
