//! One run of a program, for one match.

use std::pin::pin;
use std::time::Duration;

use tokio::time::{Instant, timeout, timeout_at};

use super::executable::{Executable, Protocol};
use super::fault::Fault;
use super::orphans::{Group, Orphans};
use super::turn::Turn;
use crate::support::{ChildProcess, ProcessFault, Remains, UciEngine};

/// For a program to finish up once its input has closed.
const GRACE_AT_END: Duration = Duration::from_millis(500);
/// For one that has failed to finish writing why.
const GRACE_AFTER_FAULT: Duration = Duration::from_millis(100);

const STALL: Duration = Duration::from_millis(100);

/// Dropping it ends the program, and whatever that has started.
pub struct Program {
    link: Link,
    has_moved: bool,
    /// Dropped after the process.
    _group: Option<Group>,
}

enum Link {
    Json(ChildProcess),
    Uci(UciEngine),
    /// Why, until its first turn reports that.
    NotStarted(Option<ProcessFault>),
}

impl Program {
    pub fn start(executable: &Executable, orphans: &Orphans) -> Self {
        let (link, group) = match (orphans.spawn(executable.command()), executable.protocol) {
            (Ok((process, group)), Protocol::Json) => (Link::Json(process), Some(group)),
            (Ok((process, group)), Protocol::Uci) => (Link::Uci(UciEngine::new(process)), Some(group)),
            (Err(fault), _) => (Link::NotStarted(Some(fault)), None),
        };
        Self { link, has_moved: false, _group: group }
    }

    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// Its move, which has not been checked.
    pub async fn choose(&mut self, turn: &Turn<'_>) -> Result<String, Fault> {
        let is_first = !std::mem::replace(&mut self.has_moved, true);
        let asking = async {
            match &mut self.link {
                Link::Json(process) => ask_in_json(process, turn, is_first).await,
                Link::Uci(engine) => ask_in_uci(engine, turn, is_first).await,
                Link::NotStarted(fault) => Err(fault.take().unwrap_or(ProcessFault::Exited).into()),
            }
        };
        let (mut asking, due) = (pin!(asking), Instant::now() + turn.limit);
        let mut answer = timeout_at(due, &mut asking).await;
        // This process was suspended, and has yet to read what the program wrote meanwhile.
        if answer.is_err() && due.elapsed() > STALL {
            answer = timeout(STALL, asking).await;
        }
        answer.unwrap_or_else(|_| Err(Fault::late(turn)))
    }

    /// Ends it after a game.
    pub async fn finish(self) {
        self.stop(true, GRACE_AT_END).await;
    }

    /// Ends it after a fault. Returns that, as it now appears, and a report for the program's author.
    pub async fn fail(self, fault: Fault, turn: &Turn<'_>) -> (Fault, String) {
        let remains = self.stop(false, GRACE_AFTER_FAULT).await;
        let fault = fault.given(&remains);
        let report = fault.report(turn, &remains);
        (fault, report)
    }

    async fn stop(self, closes_input: bool, grace: Duration) -> Remains {
        match self.link {
            Link::Json(process) | Link::Uci(UciEngine { process, .. }) => process.stop(closes_input, grace).await,
            Link::NotStarted(_) => Remains::default(),
        }
    }
}

async fn ask_in_json(process: &mut ChildProcess, turn: &Turn<'_>, is_first: bool) -> Result<String, Fault> {
    // That would be read as this turn's move.
    if !is_first && process.has_spoken_unasked() {
        return Err(Fault::illegal(
            "it wrote more than one line for a turn; anything but the move goes to standard error",
        ));
    }
    process.write_line(&serde_json::to_string(turn).unwrap_or_default()).await?;
    let line = process.read_line().await?;
    // Some programs answer JSON with JSON.
    Ok(serde_json::from_str(&line).unwrap_or(line))
}

async fn ask_in_uci(engine: &mut UciEngine, turn: &Turn<'_>, is_first: bool) -> Result<String, Fault> {
    if is_first {
        engine.greet().await?;
        engine.new_game(turn.options["variant"] == "chess960").await?;
    }
    let search = engine.search(turn.start_position, turn.moves, &turn.uci_limits(), turn.limit).await?;
    search.line.first().map(ToString::to_string).ok_or_else(|| Fault::illegal("it named no best move"))
}
