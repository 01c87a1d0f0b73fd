//! Starting, moving on and ending.

use std::collections::HashSet;

use boardhall_tournament::Outcome;

use super::games::OpenGame;
use super::record::{Digest, Game, GameState, Tournament, TournamentStatus};
use super::settings::{Format, Pace, TournamentSettings};
use super::standings::Place;
use crate::domain::error::{Code, Result};
use crate::domain::ids::{MatchId, PlayerId};
use crate::domain::time::Timestamp;

const TOP_MATCHES: usize = 4;
/// Programs can play very many games in a day, and each stays in memory.
const MOST_ARENA_GAMES: usize = 100_000;

/// What a tournament is told of the world when it moves on.
pub struct Surroundings<'a> {
    pub now: Timestamp,
    /// Those of `players_not_seen_lately` who have a socket open.
    pub online: &'a HashSet<PlayerId>,
    pub new_id: &'a dyn Fn() -> MatchId,
}

impl Tournament {
    /// Takes new settings, of which the caller has changed only those that can change.
    pub fn change_settings(&mut self, settings: TournamentSettings) -> Result<()> {
        self.require_unfinished()?;
        let settings = settings.checked()?;
        if self.head.status == TournamentStatus::Running && settings.starts_at != self.head.settings.starts_at {
            return Err(Code::NotAllowed.because("starts_at: this tournament has started"));
        }
        if settings.format.rounds(self.head.digest.entrants).is_some_and(|rounds| rounds < self.rounds.len()) {
            return Err(Code::NotAllowed.because(format!("rounds: {} have been paired", self.rounds.len())));
        }
        let has_new_length = settings.format != self.format() && self.head.status == TournamentStatus::Running;
        if let Some(cause) = settings.format.too_few(self.head.digest.entrants).filter(|_| has_new_length) {
            return Err(Code::NotAllowed.because(cause));
        }
        self.head.next_round_at.take_if(|_| settings.pace == Pace::Manual);
        self.head.settings = settings;
        Ok(())
    }

    pub fn start(&mut self, now: Timestamp) -> Result<()> {
        self.require_unfinished()?;
        if self.head.status == TournamentStatus::Running {
            return Err(Code::NotAllowed.because("this tournament has started"));
        }
        // An arena can fill up as it runs.
        if let Some(cause) = self.format().too_few(self.seeding().len()).filter(|_| !self.format().is_arena()) {
            return Err(Code::NotAllowed.because(cause));
        }
        self.begin(now).map_err(|cause| Code::NotAllowed.because(cause))
    }

    /// Pairs the next round at the organiser's word.
    pub fn pair_now(&mut self) -> Result<()> {
        self.require_unfinished()?;
        let paired = match self.head.status {
            TournamentStatus::Scheduled => Err("this tournament has not started".to_owned()),
            _ if !self.format().is_arena() && !self.is_round_over() => {
                Err(format!("a result of round {} is missing", self.rounds.len()))
            }
            _ => self.add_round(),
        };
        paired.map_err(|cause| Code::NotAllowed.because(cause))
    }

    /// Ends it with the standings as they are. Games in progress play on, and do not count.
    pub fn finish(&mut self, now: Timestamp) -> Result<()> {
        match self.head.status {
            TournamentStatus::Scheduled => {
                Err(Code::NotAllowed.because("this tournament has not started; cancel it instead"))
            }
            TournamentStatus::Finished => Ok(()),
            _ => self.require_unfinished().map(|()| self.end(TournamentStatus::Finished, None, now)),
        }
    }

    /// Ends it with no winner. Games in progress are aborted.
    pub fn cancel(&mut self, now: Timestamp) -> Result<()> {
        match self.head.status {
            TournamentStatus::Cancelled => Ok(()),
            _ => self.require_unfinished().map(|()| self.end(TournamentStatus::Cancelled, None, now)),
        }
    }

    pub fn is_due_to_start(&self, now: Timestamp) -> bool {
        self.head.status == TournamentStatus::Scheduled && self.head.settings.starts_at.is_some_and(|at| at <= now)
    }

    /// Does what follows from the results so far, but pairs no new round.
    pub fn settle(&mut self, surroundings: &Surroundings<'_>) {
        if self.head.status != TournamentStatus::Running {
            return;
        }
        self.continue_boards(surroundings);
        let is_over = match self.format().rounds(self.seeding().len()) {
            Some(total) => self.rounds.len() >= total && self.boards().all(|board| board.outcome.is_some()),
            None => self.head.ends_at().is_some_and(|end| end <= surroundings.now),
        };
        if is_over {
            self.end(TournamentStatus::Finished, None, surroundings.now);
        }
    }

    /// Does all that follows from the results so far, and from the time.
    pub fn advance(&mut self, surroundings: &Surroundings<'_>) {
        let now = surroundings.now;
        if self.is_due_to_start(now) {
            // With too many rounds for its field, it plays as many as can be paired.
            let begun = match self.seeding().len() {
                0 | 1 if !self.format().is_arena() => Err("fewer than two players had entered at its start".to_owned()),
                _ => self.begin(now),
            };
            begun.unwrap_or_else(|cause| self.end(TournamentStatus::Cancelled, Some(cause), now));
        }
        self.settle(surroundings);
        while self.head.status == TournamentStatus::Running && !self.format().is_arena() && self.is_next_round_due(now)
        {
            match self.add_round() {
                Ok(()) => self.settle(surroundings),
                Err(cause) => self.end(
                    TournamentStatus::Finished,
                    Some(format!("round {} could not be paired: {cause}", self.rounds.len() + 1)),
                    now,
                ),
            }
        }
        match self.boards().count() {
            _ if self.head.status != TournamentStatus::Running || !self.format().is_arena() => {}
            MOST_ARENA_GAMES.. => self.end(
                TournamentStatus::Finished,
                Some(format!("it reached the limit of {MOST_ARENA_GAMES} games")),
                now,
            ),
            _ => self.pair_arena(surroundings),
        }
    }

    /// Brings the head's digest up to date.
    pub fn digest(&mut self, standings: &[Place], open: &[OpenGame]) {
        let leaders = standings.iter().map(|place| self.entrants[place.entrant].player);
        let mut top_matches = Vec::new();
        let game_of = |player| open.iter().find(|game| !game.must_stop && game.players.contains(&player));
        for id in leaders.clone().filter_map(|player| Some(game_of(player)?.id)).take(2 * TOP_MATCHES) {
            if top_matches.len() < TOP_MATCHES && !top_matches.contains(&id) {
                top_matches.push(id);
            }
        }
        let is_decided = match standings {
            [first, second, ..] if matches!(self.format(), Format::Knockout { .. }) => first.rank < second.rank,
            _ => self.boards().any(|board| board.outcome.is_some_and(|outcome| outcome != Outcome::DoubleForfeit)),
        };
        let has_winner = self.head.status == TournamentStatus::Finished && is_decided;
        let winner = leaders.clone().next().filter(|_| has_winner);
        self.head.digest = Digest { entrants: standings.len(), round: self.rounds.len(), winner, top_matches };
    }

    /// When it must next be looked at. While it waits for games or for players, that is always.
    pub fn due_at(&self) -> Option<Timestamp> {
        let is_running_arena = self.format().is_arena() && self.head.status == TournamentStatus::Running;
        let is_waiting = is_running_arena || self.boards().flat_map(|board| &board.games).any(Game::is_unfinished);
        if is_waiting { Some(Timestamp::default()) } else { self.head.next_step_at() }
    }

    fn begin(&mut self, now: Timestamp) -> Result<(), String> {
        if self.format().is_arena() {
            self.entrants.iter_mut().for_each(|entrant| entrant.seen_at = now);
        } else {
            self.add_round()?;
        }
        (self.head.status, self.head.started_at) = (TournamentStatus::Running, Some(now));
        Ok(())
    }

    /// The gap before it begins when this first finds the round over.
    fn is_next_round_due(&mut self, now: Timestamp) -> bool {
        let TournamentSettings { pace, round_gap_ms, .. } = self.head.settings;
        pace == Pace::Automatic
            && self.is_round_over()
            && *self.head.next_round_at.get_or_insert(Timestamp(now.0 + round_gap_ms)) <= now
    }

    /// A match that is being stopped still has its players, so the round waits for that too.
    fn is_round_over(&self) -> bool {
        self.boards().all(|board| board.outcome.is_some() && !board.games.iter().any(Game::is_unfinished))
    }

    fn end(&mut self, status: TournamentStatus, note: Option<String>, now: Timestamp) {
        self.close_open_games(if status == TournamentStatus::Cancelled {
            GameState::Stopping
        } else {
            GameState::Dropped
        });
        (self.head.status, self.head.note, self.head.ended_at, self.head.next_round_at) =
            (status, note, Some(now), None);
    }
}
