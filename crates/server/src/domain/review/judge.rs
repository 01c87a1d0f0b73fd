//! Whether a move was an inaccuracy, a mistake or a blunder.

use boardhall_core::Seat;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::score::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Judgement {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// Judges a move that was not the best.
pub fn judge(before: Score, after: Score, mover: Seat) -> Option<Judgement> {
    let has_won = |score: Score| score.winner().map(|winner| winner == mover);
    match (has_won(before), has_won(after)) {
        (None, None) => by_drop(before.win_percent(mover) - after.win_percent(mover)),
        (None, Some(false)) => Some(by_margin(-before.lead(mover))),
        (Some(true), None | Some(false)) => Some(by_margin(after.lead(mover))),
        (Some(false), _) | (_, Some(true)) => None,
    }
}

fn by_drop(points: f64) -> Option<Judgement> {
    match points {
        15.0.. => Some(Judgement::Blunder),
        10.0.. => Some(Judgement::Mistake),
        5.0.. => Some(Judgement::Inaccuracy),
        _ => None,
    }
}

/// Allowing or losing a forced win matters less in a game that is decided either way, by this many centipawns.
fn by_margin(margin: f64) -> Judgement {
    match margin {
        1_000.0.. => Judgement::Inaccuracy,
        701.0.. => Judgement::Mistake,
        _ => Judgement::Blunder,
    }
}

#[cfg(test)]
mod tests {
    use Judgement::{Blunder, Inaccuracy, Mistake};
    use Score::{Draw, Estimate};

    use super::*;

    const WON: Score = Score::Win { seat: 0, moves: Some(3) };
    const LOST: Score = Score::Win { seat: 1, moves: None };

    fn mirrored(score: Score) -> Score {
        match score {
            Estimate(lead) => Estimate(-lead),
            Draw => Draw,
            Score::Win { seat, moves } => Score::Win { seat: 1 - seat, moves },
        }
    }

    #[test]
    fn each_threshold_is_where_the_method_puts_it_for_both_seats() {
        for (before, after, expected) in [
            (Estimate(0), Estimate(-54), None),
            (Estimate(0), Estimate(-55), Some(Inaccuracy)),
            (Estimate(0), Estimate(-110), Some(Inaccuracy)),
            (Estimate(0), Estimate(-111), Some(Mistake)),
            (Estimate(0), Estimate(-168), Some(Mistake)),
            (Estimate(0), Estimate(-169), Some(Blunder)),
            (Estimate(1_500), Estimate(900), None),
            (Estimate(-700), LOST, Some(Blunder)),
            (Estimate(-701), LOST, Some(Mistake)),
            (Estimate(-1_000), LOST, Some(Inaccuracy)),
            (WON, Estimate(700), Some(Blunder)),
            (WON, Estimate(999), Some(Mistake)),
            (WON, Estimate(1_000), Some(Inaccuracy)),
            (WON, Draw, Some(Blunder)),
            (WON, LOST, Some(Blunder)),
            (Draw, LOST, Some(Blunder)),
            (WON, Score::Win { seat: 0, moves: Some(20) }, None),
            (LOST, LOST, None),
            (Estimate(0), WON, None),
        ] {
            assert_eq!(judge(before, after, 0), expected, "{before:?} to {after:?}");
            assert_eq!(judge(mirrored(before), mirrored(after), 1), expected, "{before:?} to {after:?}, mirrored");
        }
    }
}
