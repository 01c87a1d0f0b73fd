//! Single elimination, in which a tie may have several games.

use crate::{Colour, Outcome};

/// How many rounds it takes to leave one player.
pub fn rounds(players: usize) -> usize {
    players.next_power_of_two().ilog2() as usize
}

/// The first round's places, from the top of the bracket. Each two are a tie, whose winner takes the same order in the
/// next round. An empty place is a bye, and those go to the top seeds. The first two seeds can meet only in the final.
pub fn bracket(players: usize) -> Vec<Option<usize>> {
    let mut seeds = vec![0];
    while seeds.len() < players {
        let last = 2 * seeds.len() - 1;
        seeds = seeds.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    seeds.into_iter().map(|seed| (seed < players).then_some(seed)).collect()
}

/// The higher seed's colour in the game of a tie with this index, from 0.
pub fn colour_of_higher_seed(game: usize) -> Colour {
    if game.is_multiple_of(2) { Colour::White } else { Colour::Black }
}

/// What the higher seed and the lower have scored in a tie's games, in half points.
pub fn score(games: &[Outcome]) -> (u32, u32) {
    let halves = |(game, outcome): (usize, &Outcome)| {
        let colour = colour_of_higher_seed(game);
        (outcome.halves(colour), outcome.halves(colour.opposite()))
    };
    games.iter().enumerate().map(halves).fold((0, 0), |(higher, lower), (one, other)| (higher + one, lower + other))
}

/// The outcome of a tie of `length` games, with the higher seed as White, or nothing if it needs another game.
///
/// It ends once one side cannot catch up. A level tie gets two more games, and then goes to the higher seed. It is won
/// by forfeit if none of its games was played.
pub fn decide(games: &[Outcome], length: usize) -> Option<Outcome> {
    let (higher, lower) = score(games);
    let is_extended = games.get(..length).map(score).is_some_and(|(higher, lower)| higher == lower);
    let left = (length + 2 * usize::from(is_extended)).saturating_sub(games.len());
    let win = if games.iter().any(|game| game.is_played()) { Outcome::WhiteWins } else { Outcome::WhiteByForfeit };
    (left == 0 || higher.abs_diff(lower) as usize > 2 * left)
        .then(|| if higher >= lower { win } else { win.reversed() })
}
