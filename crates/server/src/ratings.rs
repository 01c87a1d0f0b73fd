//! How results move ratings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::time::Timestamp;

const START_RATING: f64 = 1000.0;
const START_DEVIATION: f64 = 350.0;
const START_VOLATILITY: f64 = 0.06;
/// A rating less certain than this is provisional.
const SETTLED_DEVIATION: f64 = 110.0;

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
    /// The rating as it is shown.
    pub fn whole(&self) -> i32 {
        self.rating.round() as i32
    }

    pub fn games(&self) -> u32 {
        self.wins + self.losses + self.draws
    }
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
    /// The player's rating after one game. The counts of results are the caller's to keep.
    fn adjust(&self, player: Standing, opponent: Standing, score: Score, now: Timestamp) -> Standing;

    fn is_provisional(&self, standing: &Standing, now: Timestamp) -> bool;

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

/// Glicko-2, with each game as a rating period of its own.
pub struct Glicko2;

impl RatingSystem for Glicko2 {
    fn adjust(&self, player: Standing, opponent: Standing, score: Score, _now: Timestamp) -> Standing {
        let glicko = |standing: Standing| Glicko2Rating {
            rating: standing.rating,
            deviation: standing.deviation,
            volatility: standing.volatility,
        };
        let outcome = match score {
            Score::Win => Outcomes::WIN,
            Score::Loss => Outcomes::LOSS,
            Score::Draw => Outcomes::DRAW,
        };
        let (after, _) = glicko2(&glicko(player), &glicko(opponent), &outcome, &Glicko2Config::new());
        Standing {
            rating: after.rating,
            deviation: after.deviation.min(START_DEVIATION),
            volatility: after.volatility,
            ..player
        }
    }

    fn is_provisional(&self, standing: &Standing, _now: Timestamp) -> bool {
        standing.deviation > SETTLED_DEVIATION
    }
}
