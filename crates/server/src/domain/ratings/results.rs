//! Applies the result of a rated match to its two players.

use super::rating::PlayerRating;
use super::system::{RatingSystem, Score};
use crate::domain::ids::PlayerId;
use crate::domain::record::{Summary, Verdict};

/// Rates a match that has just ended, and writes the ratings before and after into its seats.
/// Returns each player's new rating, or nothing if the match has no result.
pub fn rate_match(
    summary: &mut Summary,
    system: &dyn RatingSystem,
    rating_of: impl Fn(PlayerId) -> PlayerRating,
) -> Option<[(PlayerId, PlayerRating); 2]> {
    let ending = summary.ending.as_ref()?;
    let Verdict::Completed { winner, .. } = ending.verdict else { return None };
    let mut occupants = summary.seats.iter_mut().filter_map(|seat| seat.occupant.as_mut());
    let (first, second) = (occupants.next()?, occupants.next()?);
    let before = [first.player, second.player].map(rating_of);
    Some([(0, first), (1, second)].map(|(seat, occupant)| {
        let score = match winner {
            None => Score::Draw,
            Some(winner) if usize::from(winner) == seat => Score::Win,
            Some(_) => Score::Loss,
        };
        let after = system.rate(before[seat], before[1 - seat], score, ending.at);
        occupant.rating = before[seat].whole();
        occupant.rating_after = Some(after.whole());
        (occupant.player, after)
    }))
}
