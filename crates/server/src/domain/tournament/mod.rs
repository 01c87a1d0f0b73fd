//! A tournament as a pure state machine: results, commands and the time go in, and pairings and a deadline come out.
//!
//! It is stored as it is, so as with a match's record, a field may be added with a default but never changed.

mod arena;
mod entry;
mod games;
mod pairing;
mod progress;
mod record;
mod settings;
#[cfg(test)]
mod simulation;
mod standings;
mod undoing;

pub use games::{GameEnd, OpenGame};
pub use progress::Surroundings;
pub use record::{Head, Round, Tournament, TournamentStatus, Withdrawal};
pub use settings::{EntryMode, Format, Pace, TournamentSettings, Venue};
pub use standings::{Place, Tiebreaks};
