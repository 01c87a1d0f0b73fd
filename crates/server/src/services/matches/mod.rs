//! Making, playing and finding matches.

mod creation;
mod lists;
mod play;

pub use creation::{MatchCreation, MatchSettings, SeatChoice, Seating};
pub use lists::{ChessExport, MatchLists, MatchSearch};
pub use play::MatchPlay;
