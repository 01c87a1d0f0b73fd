//! Choosing the rating system.

use std::sync::Arc;

use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};

use crate::domain::{Glicko2, Points, RatingSystem};

#[derive(Clone, Debug, Args)]
pub struct RatingFlags {
    /// How results move ratings
    #[arg(long, env = "BOARDHALL_RATING_SYSTEM", value_name = "SYSTEM", default_value = "glicko2", ignore_case = true)]
    rating_system: SystemName,

    /// Allow a new --rating-system on a database with rated games. Ratings, results and history carry
    /// over; under glicko2, every rating starts out provisional again
    #[arg(long, env = "BOARDHALL_CHANGE_RATING_SYSTEM", value_parser = BoolishValueParser::new())]
    pub change_rating_system: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum SystemName {
    /// By the opponent's strength, and by how certain each rating is
    #[value(alias = "glicko-2")]
    Glicko2,
    /// 50 for a win, -30 for a loss and 0 for a draw
    Points,
}

impl RatingFlags {
    pub fn system(&self) -> Arc<dyn RatingSystem> {
        match self.rating_system {
            SystemName::Glicko2 => Arc::new(Glicko2),
            SystemName::Points => Arc::new(Points),
        }
    }
}
