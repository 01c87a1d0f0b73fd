//! Pairs the rounds of a Swiss, a round robin or a knockout.

use std::sync::Arc;

use boardhall_tournament::{Bye, Colour, Outcome, knockout, round_robin, swiss};

use super::progress::Surroundings;
use super::record::{Board, Game, GameState, Round, Tournament};
use super::settings::{Format, Venue};

impl Board {
    pub(super) fn new(players: [usize; 2]) -> Self {
        Self { players, outcome: None, games: Vec::new() }
    }

    /// In a knockout, who goes through. After a double forfeit, nobody does.
    pub fn winner(&self) -> Option<usize> {
        let outcome = self.outcome?;
        self.players
            .into_iter()
            .zip([Colour::White, Colour::Black])
            .find(|&(_, colour)| outcome.halves(colour) == 2)
            .map(|(player, _)| player)
    }

    pub(super) fn add_game(&mut self, surroundings: &Surroundings<'_>) {
        self.games.push(Game { id: (surroundings.new_id)(), state: GameState::Open });
    }
}

impl Tournament {
    /// Adds the next round, or says why there can be none.
    pub(super) fn add_round(&mut self) -> Result<(), String> {
        let seeding = self.seeding();
        if seeding.iter().filter(|&&index| self.entrants[index].is_active()).count() < 2
            && self.format().takes_late_entries()
        {
            return Err("fewer than two players are left".to_owned());
        }
        let by_seed = |round: boardhall_tournament::Round| Round {
            boards: round.boards.iter().map(|board| Board::new([seeding[board.white], seeding[board.black]])).collect(),
            byes: round.byes.iter().map(|&(seed, bye)| (seeding[seed], bye)).collect(),
            bracket: Vec::new(),
        };
        let mut round = match self.format() {
            Format::Swiss { rounds } => by_seed(self.pair_swiss(&seeding, rounds)?),
            Format::RoundRobin { .. } => by_seed(round_robin::round(seeding.len(), self.rounds.len())),
            Format::Knockout { .. } => self.pair_knockout(&seeding),
            Format::Arena { .. } => return Err("an arena has no rounds, and pairs whoever is free".to_owned()),
        };
        round.byes.retain(|&(index, bye)| bye != Bye::Zero || self.entrants[index].is_active());
        round.boards.iter_mut().for_each(|board| board.outcome = self.forfeit_of_withdrawn(board));
        self.rounds.push(Arc::new(round));
        self.head.next_round_at = None;
        Ok(())
    }

    /// Gives each undecided board of the latest round its next game, or its outcome.
    pub(super) fn continue_boards(&mut self, surroundings: &Surroundings<'_>) {
        let Some(mut round) = self.rounds.last().cloned().filter(|_| self.head.settings.venue == Venue::Online) else {
            return;
        };
        for index in 0..round.boards.len() {
            let board = &round.boards[index];
            if board.outcome.is_some() || board.games.iter().any(Game::is_unfinished) {
                continue;
            }
            let decided = match self.format() {
                Format::Knockout { games } => knockout::decide(&board.outcomes(), games as usize),
                _ => None,
            };
            let outcome = decided.or_else(|| self.forfeit_of_withdrawn(board));
            let board = &mut Arc::make_mut(&mut round).boards[index];
            board.outcome = outcome;
            if outcome.is_none() {
                board.add_game(surroundings);
            }
        }
        self.rounds.last_mut().into_iter().for_each(|last| *last = round.clone());
    }

    fn forfeit_of_withdrawn(&self, board: &Board) -> Option<Outcome> {
        match board.players.map(|index| self.entrants[index].is_active()) {
            [true, true] => None,
            [true, false] => Some(Outcome::WhiteByForfeit),
            [false, true] => Some(Outcome::BlackByForfeit),
            [false, false] => Some(Outcome::DoubleForfeit),
        }
    }

    fn pair_swiss(&self, seeding: &[usize], rounds: u32) -> Result<boardhall_tournament::Round, String> {
        let bye = |(seed, &index): (usize, &usize)| match &self.entrants[index] {
            entrant if entrant.is_active() => Some((seed, *entrant.byes.get(&(self.rounds.len() + 1))?)),
            _ => Some((seed, Bye::Zero)),
        };
        let sitting_out: Vec<_> = seeding.iter().enumerate().filter_map(bye).collect();
        let settings = swiss::Settings { rounds: rounds as usize, initial_colour: Colour::White };
        swiss::pair(&self.crosstable(seeding), settings, &sitting_out).map_err(|error| error.to_string())
    }

    fn pair_knockout(&self, seeding: &[usize]) -> Round {
        let bracket: Vec<_> = match self.rounds.last() {
            None => knockout::bracket(seeding.len()).into_iter().map(|seed| Some(seeding[seed?])).collect(),
            Some(last) => last.survivors(),
        };
        let mut round = Round::default();
        for tie in bracket.chunks(2) {
            let mut players: Vec<_> = tie.iter().flatten().copied().collect();
            players.sort_by_key(|player| seeding.iter().position(|other| other == player));
            match players[..] {
                [higher, lower] => round.boards.push(Board::new([higher, lower])),
                _ => round.byes.extend(players.iter().map(|&player| (player, Bye::Pairing))),
            }
        }
        Round { bracket, ..round }
    }
}

impl Round {
    /// The places of a knockout's next round, as far as they are decided.
    pub(super) fn survivors(&self) -> Vec<Option<usize>> {
        let mut boards = self.boards.iter();
        let survivor = |tie: &[Option<usize>]| match tie {
            [Some(_), Some(_)] => boards.next()?.winner(),
            _ => tie.iter().flatten().copied().next(),
        };
        self.bracket.chunks(2).map(survivor).collect()
    }
}
