//! How results move ratings.

mod flags;
mod glicko2;
mod points;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use flags::RatingFlags;

use crate::time::Timestamp;

const START_RATING: f64 = 1000.0;
const START_DEVIATION: f64 = 350.0;
const START_VOLATILITY: f64 = 0.06;
const NEVER_SETTLED: Timestamp = Timestamp(0);

/// One player's place in one pool: a game, or a variant of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub rated_at: Timestamp,
}

impl Default for Standing {
    fn default() -> Self {
        Self {
            rating: START_RATING,
            deviation: START_DEVIATION,
            volatility: START_VOLATILITY,
            wins: 0,
            losses: 0,
            draws: 0,
            rated_at: Timestamp::default(),
        }
    }
}

impl Standing {
    pub fn whole(&self) -> i32 {
        whole(self.rating)
    }

    pub fn games(&self) -> u32 {
        self.wins + self.losses + self.draws
    }
}

/// A rating as it is shown.
pub fn whole(rating: f64) -> i32 {
    rating.round() as i32
}

/// A player's standings, by pool.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Standings(pub BTreeMap<String, Standing>);

impl Standings {
    pub fn of(&self, pool: &str) -> Standing {
        self.0.get(pool).copied().unwrap_or_default()
    }
}

/// The key of a rating: `chess`, or `chess/chess960`.
pub fn pool_name(game: &str, variant: Option<&str>) -> String {
    variant.map_or_else(|| game.to_owned(), |variant| format!("{game}/{variant}"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Win,
    Loss,
    Draw,
}

pub trait RatingSystem: Send + Sync {
    /// As `--rating-system` spells it.
    fn name(&self) -> &'static str;

    /// The player's rating after one game. The counts of results are the caller's to keep.
    fn adjust(&self, player: Standing, opponent: Standing, score: Score, now: Timestamp) -> Standing;

    /// From this time on, with no more games, the rating is provisional. It is stored, for leaderboards to filter by.
    fn settled_until(&self, standing: &Standing) -> Timestamp;

    fn is_provisional(&self, standing: &Standing, now: Timestamp) -> bool {
        now >= self.settled_until(standing)
    }

    /// The player's whole standing after one game.
    fn rate(&self, player: Standing, opponent: Standing, score: Score, now: Timestamp) -> Standing {
        let mut after = self.adjust(player, opponent, score, now);
        match score {
            Score::Win => after.wins += 1,
            Score::Loss => after.losses += 1,
            Score::Draw => after.draws += 1,
        }
        after.rated_at = now;
        after
    }
}
