//! Swiss tournaments with random results, for the tests and the benchmark.

use boardhall_tournament::{Bye, Outcome, Round};
use fastrand::Rng;

/// The lower number is the likelier to win. One game in `forfeit_odds` is not played.
pub fn play(round: &mut Round, random: &mut Rng, forfeit_odds: u32) {
    for board in &mut round.boards {
        let favourite = if board.white < board.black { Outcome::WhiteWins } else { Outcome::BlackWins };
        let played = [favourite, favourite, favourite, Outcome::Draw, Outcome::Draw, favourite.reversed()];
        let forfeits = [Outcome::WhiteByForfeit, Outcome::BlackByForfeit, Outcome::DoubleForfeit];
        board.outcome = if random.u32(..forfeit_odds) == 0 { random.choice(forfeits) } else { random.choice(played) };
    }
}

/// One player in `odds` sits out.
pub fn absences(players: usize, random: &mut Rng, odds: u32) -> Vec<(usize, Bye)> {
    let mut bye = |player| {
        Some((player, random.choice([Bye::Half, Bye::Zero, Bye::Zero, Bye::Full])?)).filter(|_| random.u32(..odds) == 0)
    };
    (0..players).filter_map(&mut bye).collect()
}
