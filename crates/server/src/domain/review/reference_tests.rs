//! The judge against Lichess's own marks.

use std::path::{Path, PathBuf};

use super::judge::{Judgement, judge};
use super::score::Score;

/// Each move of the main line: its mark, and the score after it.
fn marked_moves(movetext: &str) -> Vec<(Option<Judgement>, Option<Score>)> {
    let mut moves: Vec<(_, Option<Score>)> = Vec::new();
    let mut in_variation = false;
    // Parts outside braces and inside them alternate.
    for (index, part) in movetext.split(['{', '}']).enumerate() {
        if index % 2 == 1 {
            if let Some((_, rest)) = part.split_once("[%eval ") {
                moves.last_mut().unwrap().1 = Some(score_of(rest.split_once(']').unwrap().0));
            }
            continue;
        }
        for word in part.split_whitespace() {
            in_variation |= word.starts_with('(');
            if !in_variation && word.starts_with(char::is_alphabetic) {
                let marks = [("??", Judgement::Blunder), ("?!", Judgement::Inaccuracy), ("?", Judgement::Mistake)];
                moves.push((marks.into_iter().find(|(suffix, _)| word.ends_with(suffix)).map(|(_, mark)| mark), None));
            }
            in_variation &= !word.ends_with(')');
        }
    }
    moves
}

fn score_of(eval: &str) -> Score {
    match eval.strip_prefix('#') {
        Some(moves) => Score::Win { seat: moves.starts_with('-').into(), moves: None },
        None => Score::Estimate((eval.parse::<f64>().unwrap() * 100.0).round() as i32),
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_judge_gives_every_mark_of_each_published_position() {
    let beside_repo = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data");
    let folder = std::env::var_os("BOARDHALL_TEST_DATA").map_or_else(beside_repo, PathBuf::from).join("pgn");
    let (mut marks, mut spared) = (0, 0);
    for name in ["lichess-annotated.pgn", "lichess-clk-eval-50.pgn", "lichess-clk-one.pgn"] {
        for movetext in
            std::fs::read_to_string(folder.join(name)).unwrap().lines().filter(|line| line.starts_with("1. "))
        {
            let mut before = Score::Estimate(15);
            for (ply, (mark, after)) in marked_moves(movetext).into_iter().enumerate() {
                let Some(after) = after else { break };
                let ours = judge(before, after, (ply % 2) as u8);
                assert!(mark.is_none() || ours == mark, "{name}, ply {ply}: {before:?} to {after:?} is {mark:?}");
                marks += u32::from(mark.is_some());
                spared += u32::from(ours != mark);
                before = after;
            }
        }
    }
    // Eight more drop far enough, but Lichess spares the best move, and the files do not say which that was.
    assert_eq!((marks, spared), (553, 8));
}
