//! What every rating system provides.

use super::rating::PlayerRating;
use crate::domain::time::Timestamp;

pub(super) const NEVER_SETTLED: Timestamp = Timestamp(0);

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
    fn adjust(&self, player: PlayerRating, opponent: PlayerRating, score: Score, now: Timestamp) -> PlayerRating;

    /// From this time on, with no more games, the rating is provisional. It is stored, for leaderboards to filter by.
    fn settled_until(&self, standing: &PlayerRating) -> Timestamp;

    fn is_provisional(&self, standing: &PlayerRating, now: Timestamp) -> bool {
        now >= self.settled_until(standing)
    }

    /// The player's whole record after one game.
    fn rate(&self, player: PlayerRating, opponent: PlayerRating, score: Score, now: Timestamp) -> PlayerRating {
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
