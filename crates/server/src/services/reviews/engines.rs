//! Chooses the engine for a job. If the outside one fails, ours does the whole job, so that its scores are of one kind.

use std::path::Path;
use std::sync::Arc;

use boardhall_bots::Analyst;
use boardhall_core::AnyGame;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;

use super::built_in::{self, BuiltInEngine};
use super::outside::OutsideEngine;
use crate::domain::{Finding, LichessVariant, Playout, ReplayedGame, Review};
use crate::support::{EngineFault, UciEngine};

/// About two minutes. It is several times what the hardest game of Connect Four has needed.
const PROOF_STEPS_PER_REVIEW: u32 = 2_000_000;
const EFFORT_PER_EVALUATION: f64 = 3.0;

/// What one thread at a time works with. It is kept between jobs, since its parts are slow to make.
pub struct Engines {
    analyst: Analyst,
    outside_path: Option<Arc<Path>>,
    outside: Option<UciEngine>,
    runtime: Handle,
}

impl Engines {
    pub fn new(outside_path: Option<Arc<Path>>) -> Self {
        Self { analyst: Analyst::default(), outside_path, outside: None, runtime: Handle::current() }
    }

    /// `None` if it was cancelled.
    pub fn review(&mut self, game: &ReplayedGame, cancelled: &CancellationToken) -> Option<Review> {
        let (start, runtime) = (game.positions.first()?, self.runtime.clone());
        let by_outside = self.try_outside(start, &start.position(), cancelled, |outside| {
            game.review(&outside.engine.name.clone(), |ply, effort| {
                wait_for(&runtime, cancelled, outside.evaluate(&game.positions[ply], &game.moves[..ply], effort))
            })
        });
        by_outside.or_else(|| {
            let mut steps = 0..PROOF_STEPS_PER_REVIEW;
            let may_prove = &mut || steps.next().is_some();
            let mut engine = BuiltInEngine::begin(&mut self.analyst, cancelled, may_prove);
            let played = |ply: usize| game.moves.get(ply).map(|text| text.as_str());
            game.review(built_in::NAME, |ply, effort| {
                engine.evaluate(&game.positions[ply], played(ply), effort).ok_or(())
            })
            .ok()
        })
    }

    /// The engine's name, and what it finds in an unfinished game. `None` if it was cancelled.
    pub fn evaluate(
        &mut self,
        playout: &Playout,
        cancelled: &CancellationToken,
        may_prove: &mut dyn FnMut() -> bool,
    ) -> Option<(String, Finding)> {
        let (Playout { game, start_position, .. }, runtime) = (playout, self.runtime.clone());
        let by_outside = self.try_outside(game, start_position, cancelled, |outside| {
            let moves: Vec<_> = playout.moves.iter().map(|played| played.text.clone()).collect();
            let finding = wait_for(&runtime, cancelled, outside.evaluate(game, &moves, EFFORT_PER_EVALUATION))?;
            Ok((outside.engine.name.clone(), finding))
        });
        by_outside.or_else(|| {
            let mut engine = BuiltInEngine::begin(&mut self.analyst, cancelled, may_prove);
            Some((built_in::NAME.to_owned(), engine.evaluate(game, None, EFFORT_PER_EVALUATION)?))
        })
    }

    /// `None` if there is no outside engine for this game, or it fails. The next job then starts it afresh.
    fn try_outside<T>(
        &mut self,
        game: &AnyGame,
        start_fen: &str,
        cancelled: &CancellationToken,
        work: impl FnOnce(&mut OutsideEngine) -> Result<T, EngineFault>,
    ) -> Option<T> {
        let path =
            self.outside_path.as_deref().filter(|_| LichessVariant::is_orthodox(game.name(), &game.options()))?;
        let begun =
            wait_for(&self.runtime, cancelled, OutsideEngine::begin(path, self.outside.take(), game, start_fen));
        match begun.transpose()?.and_then(|mut outside| Ok((work(&mut outside)?, outside.engine))) {
            Ok((value, engine)) => {
                self.outside = Some(engine);
                Some(value)
            }
            Err(_) if cancelled.is_cancelled() => None,
            Err(fault) => {
                tracing::warn!(%fault, "the --uci-engine failed, so the built-in engine takes its place in this job");
                None
            }
        }
    }
}

fn wait_for<T>(
    runtime: &Handle,
    cancelled: &CancellationToken,
    work: impl Future<Output = Result<T, EngineFault>>,
) -> Result<T, EngineFault> {
    runtime.block_on(cancelled.run_until_cancelled(work)).unwrap_or(Err(EngineFault::TimedOut))
}
