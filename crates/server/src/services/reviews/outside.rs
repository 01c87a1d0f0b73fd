//! The engine of `--uci-engine`, as a job's thread uses it. Nothing that it says is trusted.

use std::path::Path;
use std::time::Duration;

use boardhall_bots::{Assessment, Evaluation};
use boardhall_core::{AnyGame, CompactString};
use tokio::process::Command;
use tokio::time::{Instant, timeout_at};

use crate::domain::Finding;
use crate::support::{ChildProcess, EngineFault, UciEngine};

/// About a tenth of a second of Stockfish.
const NODES_PER_EFFORT: f64 = 50_000.0;
/// For an engine that is slower, or does not count nodes.
const MS_PER_EFFORT: f64 = 500.0;
/// An engine has hung if it is this late.
const LATENESS: Duration = Duration::from_secs(5);
/// In centipawns. Engines give a won ending up to about a third of this.
const LARGEST_LEAD: u32 = 100_000;
const LONGEST_JOB: Duration = Duration::from_secs(300);

/// One game's use of the engine.
pub struct OutsideEngine {
    pub engine: UciEngine,
    start_fen: String,
    deadline: Instant,
}

impl OutsideEngine {
    /// Uses `running` if there is one. `None` if the engine does not play this game's variant.
    pub async fn begin(
        path: &Path,
        running: Option<UciEngine>,
        game: &AnyGame,
        start_fen: &str,
    ) -> Result<Option<Self>, EngineFault> {
        let is_chess960 = game.variant().is_some();
        let mut engine = match running {
            Some(engine) => engine,
            None => {
                let mut engine = UciEngine::new(ChildProcess::spawn(Command::new(path))?);
                engine.greet().await?;
                engine
            }
        };
        if is_chess960 && !engine.plays_chess960 {
            return Ok(None);
        }
        engine.new_game(is_chess960).await?;
        Ok(Some(Self { engine, start_fen: start_fen.to_owned(), deadline: Instant::now() + LONGEST_JOB }))
    }

    /// `game` is where `moves` lead.
    pub async fn evaluate(
        &mut self,
        game: &AnyGame,
        moves: &[CompactString],
        effort: f64,
    ) -> Result<Finding, EngineFault> {
        let (nodes, ms) = ((effort * NODES_PER_EFFORT) as u64, (effort * MS_PER_EFFORT) as u64);
        let limits = format!("nodes {nodes} movetime {ms}");
        let searching = self.engine.search(&self.start_fen, moves, &limits, Duration::from_millis(ms) + LATENESS);
        let search = timeout_at(self.deadline, searching).await.map_err(|_| EngineFault::TimedOut)??;
        let evaluation = search.assessment.map(|assessment| Evaluation { assessment, line: search.line });
        let evaluation = evaluation.filter(|evaluation| is_believable(game, evaluation));
        evaluation.and_then(|evaluation| Finding::checked(game, &evaluation)).ok_or(EngineFault::Nonsense)
    }
}

/// A longer mate cannot be checked, since an engine's line may be cut short or be from an earlier depth.
fn is_believable(game: &AnyGame, evaluation: &Evaluation) -> bool {
    match (evaluation.assessment, evaluation.line.first()) {
        (Assessment::Estimate(lead), _) => lead.unsigned_abs() <= LARGEST_LEAD,
        (Assessment::Win { moves: Some(1) }, Some(best)) => {
            let mut after = game.clone();
            after.play(best).is_ok() && after.outcome().is_some_and(|outcome| outcome.winner.is_some())
        }
        _ => true,
    }
}
