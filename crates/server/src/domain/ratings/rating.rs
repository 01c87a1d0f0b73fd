//! A player's ratings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::domain::error::{Code, Result};
use crate::domain::time::Timestamp;

const START_RATING: f64 = 1000.0;
pub(super) const START_DEVIATION: f64 = 350.0;
const START_VOLATILITY: f64 = 0.06;

/// One player's rating and results in one pool: a game, or a variant of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerRating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub rated_at: Timestamp,
}

impl Default for PlayerRating {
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

impl PlayerRating {
    pub fn whole(&self) -> i32 {
        rounded_rating(self.rating)
    }

    /// Less one game, which changed it by `change` and won `halves` half points. Nothing if that leaves a newcomer's.
    pub fn without_game(mut self, change: i32, halves: u32) -> Option<Self> {
        let count = match halves {
            0 => &mut self.losses,
            1 => &mut self.draws,
            _ => &mut self.wins,
        };
        *count = count.saturating_sub(1);
        self.rating -= f64::from(change);
        let unplayed = Self { rating: self.whole().into(), ..Self::default() };
        if self.games() > 0 { Some(self) } else { Some(unplayed).filter(|it| *it != Self::default()) }
    }

    pub fn games(&self) -> u32 {
        self.wins + self.losses + self.draws
    }
}

/// A rating as it is shown.
pub fn rounded_rating(rating: f64) -> i32 {
    rating.round() as i32
}

/// A player's ratings, by pool.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PlayerRatings(pub BTreeMap<String, PlayerRating>);

impl PlayerRatings {
    pub fn of(&self, pool: &str) -> PlayerRating {
        self.0.get(pool).copied().unwrap_or_default()
    }
}

/// The key of a rating: `chess`, or `chess/chess960`.
pub fn pool_name(game: &str, variant: Option<&str>) -> String {
    variant.map_or_else(|| game.to_owned(), |variant| format!("{game}/{variant}"))
}

/// A rating that someone sets by hand.
pub fn check_rating(rating: i32) -> Result<i32> {
    const HIGHEST: i32 = 10_000;
    Some(rating)
        .filter(|rating| (0..=HIGHEST).contains(rating))
        .ok_or_else(|| Code::InvalidRequest.because(format!("rating: it runs from 0 to {HIGHEST}")))
}
