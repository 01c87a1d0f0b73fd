//! Fixed points for a result, whoever the opponent.

use super::rating::PlayerRating;
use super::system::{NEVER_SETTLED, RatingSystem, Score};
use crate::domain::time::Timestamp;

pub struct Points;

impl RatingSystem for Points {
    fn name(&self) -> &'static str {
        "points"
    }

    fn adjust(&self, player: PlayerRating, _opponent: PlayerRating, score: Score, _now: Timestamp) -> PlayerRating {
        let change = match score {
            Score::Win => 50,
            Score::Loss => -30,
            Score::Draw => 0,
        };
        PlayerRating { rating: (player.whole() + change).into(), ..player }
    }

    fn settled_until(&self, standing: &PlayerRating) -> Timestamp {
        if standing.games() == 0 { NEVER_SETTLED } else { Timestamp(i64::MAX) }
    }
}
