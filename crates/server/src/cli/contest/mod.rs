//! `boardhall contest`: a round robin between programs on this machine, with no server.

mod archive;
mod entrants;
mod flags;
mod openings;
mod progress;
mod ratings;
mod referee;
mod replay;
mod run;
mod table;

pub use flags::{CONTEST_COMMAND, contest_command};
pub use replay::Replay;
pub use run::contest;
