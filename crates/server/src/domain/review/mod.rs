//! Reviews of finished games, by Lichess's published method. The engine that evaluates positions is passed in.

mod accuracy;
mod judge;
mod record;
#[cfg(test)]
mod reference_tests;
mod reviewer;
mod score;

pub use judge::Judgement;
pub use record::{Finding, Review, ReviewStatus, ReviewedMove};
pub use reviewer::ReplayedGame;
pub use score::Score;
