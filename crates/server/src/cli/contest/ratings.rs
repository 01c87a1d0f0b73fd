//! Ratings that best explain a contest's results: the Bradley–Terry model, on Elo's scale.

use std::f64::consts::LN_10;

use boardhall_tournament::{Colour, Crosstable};

const AVERAGE: f64 = 1_500.0;
const POINTS_PER_LOG: f64 = 400.0 / LN_10;
/// Everyone is given this many draws against an average player, so that a perfect score has a finite rating.
const PRIOR_GAMES: f64 = 1.0;
const ITERATIONS: usize = 2_000;

#[derive(Clone, Copy)]
pub struct Estimate {
    pub rating: f64,
    /// Half the width of a 95% interval, with the opponents' ratings taken as known.
    pub error: f64,
}

/// By player.
pub fn estimate_ratings(table: &Crosstable) -> Vec<Estimate> {
    let players = table.players;
    let (mut games, mut points) = (vec![vec![0.0; players]; players], vec![PRIOR_GAMES / 2.0; players]);
    for board in table.rounds.iter().flat_map(|round| &round.boards) {
        let Some(outcome) = board.outcome else { continue };
        for (own, other, colour) in
            [(board.white, board.black, Colour::White), (board.black, board.white, Colour::Black)]
        {
            games[own][other] += 1.0;
            points[own] += f64::from(outcome.halves(colour)) / 2.0;
        }
    }
    let mut strengths = vec![1.0_f64; players];
    // Sums a term over a player's games, given each opponent's strength.
    let over_games = |player: usize, strengths: &[f64], term: &dyn Fn(f64) -> f64| {
        PRIOR_GAMES * term(1.0)
            + games[player].iter().zip(strengths).map(|(count, &other)| count * term(other)).sum::<f64>()
    };
    for player in (0..ITERATIONS).flat_map(|_| 0..players) {
        let own = strengths[player];
        strengths[player] = points[player] / over_games(player, &strengths, &|other| 1.0 / (own + other));
    }
    let mean = strengths.iter().map(|strength| strength.ln()).sum::<f64>() / players as f64;
    let estimate = |(player, &own): (usize, &f64)| {
        let information = over_games(player, &strengths, &|other| own * other / (own + other).powi(2));
        Estimate {
            rating: AVERAGE + POINTS_PER_LOG * (own.ln() - mean),
            error: 1.96 * POINTS_PER_LOG / information.sqrt(),
        }
    };
    strengths.iter().enumerate().map(estimate).collect()
}

#[cfg(test)]
mod tests {
    use boardhall_tournament::{Board, Outcome, Round};

    use super::*;

    #[test]
    fn three_points_in_four_are_191_points_of_rating_and_more_games_narrow_the_error() {
        let after = |fours: usize| {
            let outcomes = [Outcome::WhiteWins, Outcome::WhiteWins, Outcome::Draw, Outcome::Draw].repeat(fours);
            let round = |outcome| Round {
                boards: vec![Board { white: 0, black: 1, outcome: Some(outcome) }],
                byes: Vec::new(),
            };
            estimate_ratings(&Crosstable { players: 2, rounds: outcomes.into_iter().map(round).collect() })
        };
        let (few, many) = (after(100), after(400));

        assert_eq!([many[0].rating, many[1].rating].map(f64::round), [1_595.0, 1_405.0]);
        assert_eq!([few[0].error, many[0].error].map(f64::round), [39.0, 20.0]);
    }
}
