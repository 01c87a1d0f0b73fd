//! FIDE's Dutch system, as of 1 February 2026. Comments use its numbers for the criteria, C1 to C21.

mod bracket;
mod colours;
mod field;
mod player;

use std::cmp::Reverse;

use self::field::Field;
use crate::{Board, Bye, Colour, Crosstable, Round};

/// What is fixed for a whole tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// How many there will be. The last is paired a little differently.
    pub rounds: usize,
    /// The first player's colour in round 1.
    pub initial_colour: Colour,
}

/// Why a round could not be paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PairingError {
    /// A game of an earlier round has no outcome.
    #[error("a result is missing")]
    MissingResult,
    /// Every way to pair the round breaks a hard rule.
    #[error("no legal pairing exists: any would repeat a game, repeat a bye, or give someone one colour too often")]
    NoLegalPairing,
}

/// Pairs the next round, for everyone but those `sitting_out`. Its byes are theirs, and then the odd player's.
///
/// A late entrant is numbered by strength like anyone else, and is simply in none of the earlier rounds. Whoever has
/// withdrawn sits out with [`Bye::Zero`].
pub fn pair(table: &Crosstable, settings: Settings, sitting_out: &[(usize, Bye)]) -> Result<Round, PairingError> {
    if table.rounds.iter().flat_map(|round| &round.boards).any(|board| board.outcome.is_none()) {
        return Err(PairingError::MissingResult);
    }
    let field = Field::new(player::rank_players(table, settings, sitting_out)).ok_or(PairingError::NoLegalPairing)?;
    let (players, mut pairs, mut movers) = (&field.players, Vec::new(), Vec::new());
    let mut residents = 0..0;
    while residents.end < players.len() {
        residents = field.group_from(residents.end);
        let paired = bracket::pair(&field, &movers, residents.clone());
        movers.extend(residents.clone());
        movers.retain(|mover| !paired.iter().any(|(higher, lower)| mover == higher || mover == lower));
        pairs.extend(paired);
    }
    pairs.sort_by_key(|&(higher, lower)| {
        (Reverse((players[higher].score, players[lower].score)), players[higher].number)
    });
    let board = |(higher, lower): (usize, usize)| match colours::of_higher(&players[higher], &players[lower]) {
        Colour::White => Board::new(players[higher].number, players[lower].number),
        Colour::Black => Board::new(players[lower].number, players[higher].number),
    };
    let odd_one_out = movers.into_iter().map(|rank| (players[rank].number, Bye::Pairing));
    Ok(Round {
        boards: pairs.into_iter().map(board).collect(),
        byes: sitting_out.iter().copied().chain(odd_one_out).collect(),
    })
}

/// The most rounds that a field of this size could play with nobody meeting twice.
pub fn most_rounds(players: usize) -> usize {
    crate::round_robin::rounds_in_cycle(players)
}
