//! Glicko-2, with each game as a rating period of its own, and each idle week as an empty one.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::rating::{PlayerRating, START_DEVIATION};
use super::system::{NEVER_SETTLED, RatingSystem, Score};
use crate::domain::time::{DAY_MS, Timestamp};

/// A rating less certain than this is provisional.
const SETTLED_DEVIATION: f64 = 110.0;
/// Rating points to one unit of Glicko-2's own scale, in which volatility is given.
const SCALE: f64 = 173.7178;
const IDLE_PERIOD_MS: f64 = (7 * DAY_MS) as f64;
/// Wider gaps count as this one. Far past it, the expected score rounds to 1 and the formulas divide by zero.
const WIDEST_GAP: f64 = 2_000.0;
/// Keeps a run of upsets from making a rating swing without bound.
const HIGHEST_VOLATILITY: f64 = 0.1;

pub struct Glicko2;

impl RatingSystem for Glicko2 {
    fn name(&self) -> &'static str {
        "glicko2"
    }

    fn adjust(&self, player: PlayerRating, opponent: PlayerRating, score: Score, now: Timestamp) -> PlayerRating {
        after_period(player, &[(opponent, score)], now)
    }

    fn settled_until(&self, standing: &PlayerRating) -> Timestamp {
        let variance_to_spare = SETTLED_DEVIATION.powi(2) - standing.deviation.powi(2);
        if variance_to_spare <= 0.0 {
            return NEVER_SETTLED;
        }
        Timestamp(standing.rated_at.0.saturating_add((variance_to_spare / variance_per_idle_ms(standing)) as i64))
    }
}

fn after_period(player: PlayerRating, games: &[(PlayerRating, Score)], now: Timestamp) -> PlayerRating {
    let glicko = |standing: &PlayerRating| Glicko2Rating {
        rating: standing.rating.max(player.rating - WIDEST_GAP).min(player.rating + WIDEST_GAP),
        deviation: deviation_at(standing, now),
        volatility: standing.volatility,
    };
    let outcome = |score: &Score| match score {
        Score::Win => Outcomes::WIN,
        Score::Loss => Outcomes::LOSS,
        Score::Draw => Outcomes::DRAW,
    };
    let results: Vec<_> = games.iter().map(|(opponent, score)| (glicko(opponent), outcome(score))).collect();
    let after = glicko2_rating_period(&glicko(&player), &results, &Glicko2Config::new());
    PlayerRating {
        rating: after.rating,
        deviation: after.deviation.min(START_DEVIATION),
        volatility: after.volatility.min(HIGHEST_VOLATILITY),
        ..player
    }
}

/// The deviation grows from the last game on, up to a newcomer's.
fn deviation_at(standing: &PlayerRating, now: Timestamp) -> f64 {
    let idle_ms = (now.0 - standing.rated_at.0).max(0) as f64;
    (standing.deviation.powi(2) + idle_ms * variance_per_idle_ms(standing)).sqrt().min(START_DEVIATION)
}

fn variance_per_idle_ms(standing: &PlayerRating) -> f64 {
    (standing.volatility * SCALE).powi(2) / IDLE_PERIOD_MS
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: Timestamp = Timestamp(20_000 * DAY_MS);

    fn standing(rating: f64, deviation: f64) -> PlayerRating {
        PlayerRating { rating, deviation, rated_at: START, ..PlayerRating::default() }
    }

    fn weeks_later(weeks: i64) -> Timestamp {
        Timestamp(START.0 + weeks * 7 * DAY_MS)
    }

    #[track_caller]
    fn assert_near(actual: f64, expected: f64, tolerance: f64) {
        assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
    }

    /// From Mark Glickman's "Example of the Glicko-2 system", which rounds as it goes.
    #[test]
    fn the_published_worked_example_comes_out() {
        let games = [
            (standing(1400.0, 30.0), Score::Win),
            (standing(1550.0, 100.0), Score::Loss),
            (standing(1700.0, 300.0), Score::Loss),
        ];

        let after = after_period(standing(1500.0, 200.0), &games, START);

        assert_near(after.rating, 1464.06, 0.02);
        assert_near(after.deviation, 151.52, 0.02);
        assert_near(after.volatility, 0.05999, 1e-5);
    }

    #[test]
    fn an_idle_week_is_a_period_with_no_games_and_doubt_stops_at_a_newcomers() {
        let player = standing(1500.0, 200.0);

        assert_near(deviation_at(&player, weeks_later(1)), 200.2714, 1e-4);
        assert_eq!(deviation_at(&player, weeks_later(5_000)), START_DEVIATION);
        assert_eq!(deviation_at(&player, weeks_later(-1)), 200.0);
    }

    #[test]
    fn a_rating_turns_provisional_when_its_deviation_passes_the_mark() {
        let player = standing(1500.0, 60.0);

        assert_near(deviation_at(&player, Glicko2.settled_until(&player)), SETTLED_DEVIATION, 1e-6);
        assert!(!Glicko2.is_provisional(&player, weeks_later(78)));
        assert!(Glicko2.is_provisional(&player, weeks_later(79)));
        assert!(Glicko2.is_provisional(&standing(1500.0, 111.0), START));
    }

    #[test]
    fn a_result_moves_a_returning_player_more_and_their_opponent_less() {
        let now = weeks_later(200);
        let returning = standing(1500.0, 60.0);
        let regular = PlayerRating { rated_at: now, ..returning };
        let winner = |player, opponent| Glicko2.rate(player, opponent, Score::Win, now).rating;

        assert!(winner(returning, regular) > winner(regular, regular));
        assert!(winner(regular, returning) < winner(regular, regular));
    }

    #[test]
    fn upsets_across_the_widest_gap_leave_sane_numbers() {
        let (mut strong, mut weak) = (standing(10_000.0, 60.0), standing(0.0, 60.0));
        for _ in 0..500 {
            let after = (Glicko2.rate(strong, weak, Score::Loss, START), Glicko2.rate(weak, strong, Score::Win, START));
            assert!(after.0.rating < strong.rating && after.1.rating > weak.rating, "{after:?}");
            (strong, weak) = after;
        }
        assert!((0.0..10_000.0).contains(&strong.rating) && (0.0..10_000.0).contains(&weak.rating));
    }
}
