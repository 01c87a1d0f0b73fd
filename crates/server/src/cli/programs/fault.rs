//! How a program lost a game by its own failure, in words for its author.

use std::fmt::Write;

use super::turn::Turn;
use crate::cli::output::printable;
use crate::domain::ProgramFault;
use crate::support::{EngineFault, ProcessFault, Remains};

const SHOWN_CHARS: usize = 200;

pub struct Fault {
    pub cause: ProgramFault,
    pub detail: String,
}

impl Fault {
    pub fn illegal(detail: impl ToString) -> Self {
        Self { cause: ProgramFault::IllegalMove, detail: detail.to_string() }
    }

    pub(super) fn late(turn: &Turn<'_>) -> Self {
        Self {
            cause: ProgramFault::TimedOut,
            detail: format!("it wrote no whole line in {} ms", turn.limit.as_millis()),
        }
    }

    /// A program that had exited has crashed, even if a child of its own kept its output open.
    pub(super) fn given(self, remains: &Remains) -> Self {
        match remains.status {
            Some(status) if self.cause != ProgramFault::IllegalMove => Self {
                cause: ProgramFault::Crashed,
                detail: format!("it ended instead of moving, with {status}; it must keep reading turns"),
            },
            _ => self,
        }
    }

    /// The cause as the API names it.
    pub fn name(&self) -> &'static str {
        match self.cause {
            ProgramFault::Crashed => "crashed",
            ProgramFault::TimedOut => "timed_out",
            ProgramFault::IllegalMove => "illegal_move",
        }
    }

    pub(super) fn report(&self, turn: &Turn<'_>, remains: &Remains) -> String {
        let mut text = format!("{}: {}\n  position: {}\n", self.name(), self.detail, turn.position);
        for row in turn.board {
            let cells: Vec<_> = row.iter().map(|cell| cell.unwrap_or('.').to_string()).collect();
            let _ = writeln!(text, "    {}", cells.join(" "));
        }
        let _ = match remains.last_line.chars().take(SHOWN_CHARS).collect::<String>() {
            written if written.is_empty() => writeln!(text, "  it wrote: nothing"),
            written => writeln!(text, "  it wrote: {written:?}"),
        };
        if !remains.error_output.is_empty() {
            text += "  the end of its error output:\n";
            text.extend(remains.error_output.lines().map(|line| format!("    {line}\n")));
        }
        let _ = writeln!(text, "  its turn: {}", serde_json::to_string(turn).unwrap_or_default());
        printable(&text)
    }
}

impl From<ProcessFault> for Fault {
    fn from(fault: ProcessFault) -> Self {
        let cause = match fault {
            ProcessFault::NotStarted(..) | ProcessFault::Exited => ProgramFault::Crashed,
            ProcessFault::Flooded => ProgramFault::IllegalMove,
        };
        Self { cause, detail: fault.to_string() }
    }
}

impl From<EngineFault> for Fault {
    fn from(fault: EngineFault) -> Self {
        match fault {
            EngineFault::Process(fault) => fault.into(),
            EngineFault::TimedOut => Self { cause: ProgramFault::TimedOut, detail: fault.to_string() },
            EngineFault::Nonsense => Self::illegal(fault),
        }
    }
}
