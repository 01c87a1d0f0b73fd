//! Fixed points for a result, whoever the opponent.

use super::{NEVER_SETTLED, RatingSystem, Score, Standing};
use crate::time::Timestamp;

pub struct Points;

impl RatingSystem for Points {
    fn name(&self) -> &'static str {
        "points"
    }

    fn adjust(&self, player: Standing, _opponent: Standing, score: Score, _now: Timestamp) -> Standing {
        let change = match score {
            Score::Win => 50,
            Score::Loss => -30,
            Score::Draw => 0,
        };
        Standing { rating: (player.whole() + change).into(), ..player }
    }

    fn settled_until(&self, standing: &Standing) -> Timestamp {
        if standing.games() == 0 { NEVER_SETTLED } else { Timestamp(i64::MAX) }
    }
}
