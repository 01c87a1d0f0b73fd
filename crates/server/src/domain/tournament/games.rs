//! A tournament's games, and how they become results.

use std::collections::HashMap;
use std::sync::Arc;

use boardhall_tournament::{Colour, Outcome, knockout};

use super::record::{Board, GameState, Tournament, TournamentStatus, Withdrawal};
use super::settings::Format;
use crate::domain::error::{Code, Result};
use crate::domain::ids::{MatchId, PlayerId};
use crate::domain::record::{MatchRecord, Reason, ResultCause, TournamentBoard, Verdict};
use crate::domain::time::Timestamp;

const MOST_NO_SHOWS: u8 = 2;

/// A game whose match has yet to be made, to end or to be stopped.
#[derive(Clone, Copy)]
pub struct OpenGame {
    pub id: MatchId,
    pub board: TournamentBoard,
    /// By seat.
    pub players: [PlayerId; 2],
    pub must_stop: bool,
}

/// How a game's match ended.
#[derive(Clone, Copy, Debug)]
pub struct GameEnd {
    pub outcome: Outcome,
    pub plies: usize,
    pub at: Timestamp,
}

impl GameEnd {
    pub fn of(record: &MatchRecord) -> Option<Self> {
        let ending = record.summary.ending.as_ref()?;
        let outcome = match ending.verdict {
            Verdict::Aborted { .. } => Outcome::DoubleForfeit,
            Verdict::Completed { winner: None, .. } => Outcome::Draw,
            Verdict::Completed { winner: Some(winner), reason, cause, .. } => {
                let chose_to_resign = reason == Reason::Resignation && cause != Some(ResultCause::Deleted);
                let win = if chose_to_resign || record.has_moved(1 - winner) {
                    Outcome::WhiteWins
                } else {
                    Outcome::WhiteByForfeit
                };
                if winner == 0 { win } else { win.reversed() }
            }
        };
        Some(Self { outcome, plies: record.moves.len(), at: ending.at })
    }
}

impl Board {
    /// The players of the game with this index, by seat.
    pub fn seats(&self, game: usize) -> [usize; 2] {
        let [first, second] = self.players;
        if knockout::colour_of_higher_seed(game) == Colour::White { [first, second] } else { [second, first] }
    }

    /// The outcome, if it is not how the board's one game ended.
    pub fn correction(&self) -> Option<Outcome> {
        self.outcome.filter(|&outcome| self.games.len() == 1 && self.outcomes() != [outcome])
    }

    /// Of the games that count, each from its own first seat's side.
    pub fn outcomes(&self) -> Vec<Outcome> {
        self.games
            .iter()
            .filter_map(|game| if let GameState::Ended { outcome, .. } = game.state { Some(outcome) } else { None })
            .collect()
    }
}

impl Tournament {
    pub fn open_games(&self) -> Vec<OpenGame> {
        let mut open = Vec::new();
        for (round, boards) in (1..).zip(self.rounds.iter().map(|round| &round.boards)) {
            for (number, board) in (1..).zip(boards) {
                open.extend(board.games.iter().enumerate().filter(|(_, game)| game.is_unfinished()).map(
                    |(index, game)| OpenGame {
                        id: game.id,
                        board: TournamentBoard { tournament: self.id, round, board: number },
                        players: board.seats(index).map(|entrant| self.entrants[entrant].player),
                        must_stop: game.state == GameState::Stopping,
                    },
                ));
            }
        }
        open
    }

    /// Takes in the ends of matches. One that it has already, or does not know, changes nothing.
    pub fn record_ends(&mut self, ends: &HashMap<MatchId, GameEnd>) {
        for open in self.open_games() {
            let Some(&GameEnd { outcome, plies, at }) = ends.get(&open.id) else { continue };
            let counts = !open.must_stop && self.head.ends_at().is_none_or(|end| at <= end);
            let is_tie = matches!(self.format(), Format::Knockout { .. });
            let board = &mut Arc::make_mut(&mut self.rounds[open.board.round as usize - 1]).boards
                [open.board.board as usize - 1];
            let Some(index) = board.games.iter().position(|game| game.id == open.id) else { continue };
            board.games[index].state = if counts { GameState::Ended { outcome, plies } } else { GameState::Dropped };
            if counts && !is_tie {
                board.outcome = Some(outcome);
            }
            for (entrant, colour) in
                board.seats(index).into_iter().zip([Colour::White, Colour::Black]).filter(|_| counts)
            {
                let entrant = &mut self.entrants[entrant];
                let is_no_show = !outcome.is_played() && outcome.halves(colour.opposite()) > 0;
                entrant.seen_at = if is_no_show { Timestamp::default() } else { at };
                // Whoever wins by forfeit before moving may have been absent too.
                let has_come = outcome.is_played() || (colour == Colour::White && plies > 0);
                entrant.no_shows = if has_come { 0 } else { entrant.no_shows.saturating_add(is_no_show.into()) };
                if entrant.no_shows >= MOST_NO_SHOWS {
                    entrant.withdrawn.get_or_insert(Withdrawal::NoShow);
                }
            }
        }
    }

    /// Enters or corrects a board's outcome. A game on it that is still being played is stopped.
    pub fn set_outcome(&mut self, round: usize, board: usize, outcome: Outcome) -> Result<()> {
        if self.head.status == TournamentStatus::Cancelled {
            return self.require_unfinished();
        }
        if outcome == Outcome::Draw && matches!(self.format(), Format::Knockout { .. }) {
            return Err(Code::InvalidRequest.because("outcome: a knockout's tie cannot be drawn; say who goes through"));
        }
        let boards = round
            .checked_sub(1)
            .and_then(|index| self.rounds.get_mut(index))
            .map(|round| &mut Arc::make_mut(round).boards);
        let found = boards.and_then(|boards| boards.get_mut(board.checked_sub(1)?));
        let found =
            found.ok_or_else(|| Code::NotFound.because(format!("there is no board {board} in round {round}")))?;
        found.outcome = Some(outcome);
        found.games.iter_mut().filter(|game| game.is_unfinished()).for_each(|game| game.state = GameState::Stopping);
        if outcome.is_played() {
            found.players.into_iter().for_each(|entrant| self.entrants[entrant].no_shows = 0);
        }
        Ok(())
    }

    pub(super) fn close_open_games(&mut self, state: GameState) {
        let is_open = |board: &Board| board.games.iter().any(|game| game.state == GameState::Open);
        for round in self.rounds.iter_mut().filter(|round| round.boards.iter().any(is_open)) {
            let games = Arc::make_mut(round).boards.iter_mut().flat_map(|board| &mut board.games);
            games.filter(|game| game.state == GameState::Open).for_each(|game| game.state = state);
        }
    }
}
