//! An arena's scores, and its pairing of whoever is there and free.

use std::sync::Arc;

use boardhall_tournament::arena::{self, GameResult, Sheet, Waiting};
use boardhall_tournament::{Colour, Outcome};

use super::progress::Surroundings;
use super::record::{Board, Game, GameState, Round, Tournament};
use crate::domain::ids::PlayerId;
use crate::domain::time::Timestamp;

/// For this long after a game or a request, a player counts as there even without a socket.
const PRESENT_FOR_MS: i64 = 60_000;

impl Tournament {
    /// Whether a request of this player's should be stored as a sign of them.
    pub fn wants_sign_of(&self, player: PlayerId, now: Timestamp) -> bool {
        let is_stale = |index: usize| {
            self.entrants[index].is_active() && now.0 - self.entrants[index].seen_at.0 > PRESENT_FOR_MS / 2
        };
        self.head.ends_at().is_some() && !self.head.status.is_over() && self.index_of(player).is_some_and(is_stale)
    }

    pub fn note_presence(&mut self, index: usize, now: Timestamp) {
        if self.wants_sign_of(self.entrants[index].player, now) {
            self.entrants[index].seen_at = now;
        }
    }

    /// Those who will be paired only if they are online.
    pub fn players_not_seen_lately(&self, now: Timestamp) -> Vec<PlayerId> {
        let unseen =
            self.entrants.iter().filter(|entrant| entrant.is_active() && now.0 - entrant.seen_at.0 > PRESENT_FOR_MS);
        unseen.map(|entrant| entrant.player).collect()
    }

    /// For each entrant.
    pub(super) fn sheets(&self) -> Vec<Sheet> {
        let mut sheets = vec![Sheet::default(); self.entrants.len()];
        for board in self.boards() {
            let Some(outcome) = board.outcome.filter(|&outcome| outcome != Outcome::DoubleForfeit) else { continue };
            // A draw that the organiser entered scores, however short the game was.
            let plies = match board.games.first().map(|game| game.state) {
                Some(GameState::Ended { outcome: Outcome::Draw, plies }) => plies,
                _ => usize::MAX,
            };
            let [white, black] = board.players;
            for (own, opponent, colour) in [(white, black, Colour::White), (black, white, Colour::Black)] {
                let result =
                    [GameResult::Loss, GameResult::Draw { plies }, GameResult::Win][outcome.halves(colour) as usize];
                sheets[own].add(result, self.entrants[opponent].rating);
            }
        }
        sheets
    }

    pub(super) fn pair_arena(&mut self, surroundings: &Surroundings<'_>) {
        let mut field: Vec<_> = (0..self.entrants.len())
            .map(|player| Waiting { player, last_opponent: None, colour_difference: 0, since: 0 })
            .collect();
        let mut is_playing = vec![false; field.len()];
        for (wave, round) in (1..).zip(&self.rounds) {
            for board in &round.boards {
                let [white, black] = board.players;
                for (own, opponent, change) in [(white, black, 1), (black, white, -1)] {
                    let colour_difference = field[own].colour_difference + change;
                    field[own] = Waiting { player: own, last_opponent: Some(opponent), colour_difference, since: wave };
                    is_playing[own] |= board.games.iter().any(Game::is_unfinished);
                }
            }
        }
        let is_there = |&index: &usize| {
            let entrant = &self.entrants[index];
            let was_seen = surroundings.now.0 - entrant.seen_at.0 <= PRESENT_FOR_MS;
            entrant.is_active() && (is_playing[index] || was_seen || surroundings.online.contains(&entrant.player))
        };
        let there: Vec<_> = self.standings().iter().map(|place| place.entrant).filter(is_there).collect();
        let waiting: Vec<_> = there.iter().filter(|&&index| !is_playing[index]).map(|&index| field[index]).collect();
        let mut boards: Vec<_> =
            arena::pair(&waiting, there.len()).iter().map(|board| Board::new([board.white, board.black])).collect();
        boards.iter_mut().for_each(|board| board.add_game(surroundings));
        if !boards.is_empty() {
            self.rounds.push(Arc::new(Round { boards, ..Round::default() }));
        }
    }
}
