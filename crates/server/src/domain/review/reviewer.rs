//! Which positions of a game are evaluated, how hard, and in what order.

use boardhall_core::{AnyGame, CompactString};

use super::accuracy::accuracy;
use super::judge::judge;
use super::record::{Finding, Review, ReviewedMove};
use crate::domain::record::MoveRecord;

/// A longer game gets no more effort in all than one of this many positions.
const FULL_EFFORT_POSITIONS: f64 = 160.0;
/// The part of the effort that is spread over every position. The rest goes to those around the widest swings.
const FIRST_PASS: f64 = 0.4;
const SECOND_LOOKS: f64 = 0.4;

pub struct ReplayedGame {
    /// At the start, and after each move.
    pub positions: Vec<AnyGame>,
    pub moves: Vec<CompactString>,
}

impl ReplayedGame {
    /// `None` if a move is illegal.
    pub fn new(start: AnyGame, moves: &[MoveRecord]) -> Option<Self> {
        let (mut positions, mut game) = (vec![start.clone()], start);
        for played in moves {
            game.play(&played.text).ok()?;
            positions.push(game.clone());
        }
        Some(Self { positions, moves: moves.iter().map(|played| played.text.clone()).collect() })
    }

    /// `evaluate` gets the index of an unfinished position, and an effort that is 1 on average.
    ///
    /// Each pass goes backwards, so that the engine knows how the game went on when it weighs a move.
    pub fn review<E>(
        &self,
        engine: &str,
        mut evaluate: impl FnMut(usize, f64) -> Result<Finding, E>,
    ) -> Result<Review, E> {
        let effort = (FULL_EFFORT_POSITIONS / self.positions.len() as f64).min(1.0);
        let mut findings = Vec::new();
        for (ply, position) in self.positions.iter().enumerate().rev() {
            findings.push(match position.outcome() {
                Some(outcome) => Finding::of_outcome(&outcome),
                None => evaluate(ply, effort * FIRST_PASS)?,
            });
        }
        findings.reverse();
        for ply in critical_positions(&findings) {
            findings[ply] = evaluate(ply, effort * (1.0 - FIRST_PASS) / SECOND_LOOKS)?;
        }
        Ok(self.conclude(engine, findings))
    }

    fn conclude(&self, engine: &str, findings: Vec<Finding>) -> Review {
        let scores: Vec<_> = findings.iter().map(|finding| finding.score).collect();
        let movers: Vec<_> = self.positions[..self.moves.len()].iter().map(AnyGame::turn).collect();
        let reviewed = |(ply, (Finding { score, mut line }, played)): (usize, (Finding, &CompactString))| {
            let is_best = line.first().is_some_and(|best| best.text == played);
            let judgement = judge(score, scores[ply + 1], movers[ply]).filter(|_| !is_best);
            if judgement.is_none() {
                line.truncate(1);
            }
            ReviewedMove { score: scores[ply + 1], line, judgement }
        };
        let chances = |seat| scores.iter().map(|score| score.win_percent(seat)).collect::<Vec<_>>();
        Review {
            engine: engine.to_owned(),
            start: scores[0],
            accuracy: [0, 1].map(|seat| accuracy(seat, &chances(seat), &movers)),
            moves: findings.into_iter().zip(&self.moves).enumerate().map(reviewed).collect(),
        }
    }
}

/// The estimated positions on either side of the widest swings, last first.
fn critical_positions(findings: &[Finding]) -> Vec<usize> {
    let swing = |ply: usize| match [findings[ply].score, findings[ply + 1].score] {
        // Losing a forced win is marked however small the swing, and may only be a search that was too short.
        [before, after] if before.is_exact() && !after.is_exact() => 100.0,
        [before, after] => (before.win_percent(0) - after.win_percent(0)).abs(),
    };
    let mut moves: Vec<_> = (0..findings.len() - 1).collect();
    moves.sort_by(|&one, &other| swing(other).total_cmp(&swing(one)));
    let mut is_taken = vec![false; findings.len()];
    let positions = moves.into_iter().flat_map(|ply| [ply, ply + 1]);
    let open = positions.filter(|&ply| !findings[ply].score.is_exact() && !std::mem::replace(&mut is_taken[ply], true));
    let mut chosen: Vec<_> = open.take((findings.len() as f64 * SECOND_LOOKS) as usize).collect();
    chosen.sort_unstable_by(|one, other| other.cmp(one));
    chosen
}

#[cfg(test)]
mod tests {
    use boardhall_bots::{Assessment, Evaluation};
    use boardhall_core::{Chess, Game};

    use super::*;

    #[test]
    fn a_very_long_game_gets_no_more_effort_than_one_of_eighty_moves() {
        let start = AnyGame::new(Chess::start(&Default::default(), 0).unwrap());
        let evaluation = Evaluation { assessment: Assessment::Estimate(0), line: vec!["e2e4".into()] };
        let effort_for = |plies: usize| {
            let game = ReplayedGame { positions: vec![start.clone(); plies + 1], moves: vec!["e2e4".into(); plies] };
            let mut total = 0.0;
            let review = game.review("any", |ply, effort| {
                total += effort;
                Finding::checked(&game.positions[ply], &evaluation).ok_or(())
            });
            assert_eq!(review.unwrap().moves.len(), plies);
            total.round()
        };
        assert_eq!([79, 159, 5_999].map(effort_for), [80.0, 160.0, 160.0]);
    }
}
