//! Tournaments. Any node reads and changes them, and one also moves them on unasked.

mod cache;
mod creation;
mod director;
mod export;
mod reader;
mod service;
mod snapshot;
mod watchers;

pub use cache::TournamentCache;
pub use creation::NewTournament;
pub use director::Director;
pub use reader::TournamentReader;
pub use service::{SettingsChange, Tournaments};
pub use watchers::{TournamentSubscription, TournamentWatchers};
