//! A match and its game, and the helpers that every kind of decision shares.

use boardhall_core::{AnyGame, Catalogue, Seat};

use super::cause::Cause;
use super::replay::{ReplayError, replay};
use crate::domain::error::{Code, Result};
use crate::domain::record::{Ending, FinalPosition, JournalEntry, MatchRecord, Status, Summary, Verdict};
use crate::domain::time::{Now, PlayTime};

pub enum Decision {
    /// The command succeeds, and there is nothing to do.
    Unchanged,
    /// A move after which play goes on: the common case, stored in the journal.
    Move(AcceptedMove),
    /// Anything else replaces the whole state.
    Change(Box<Change>),
}

pub struct AcceptedMove {
    pub entry: JournalEntry,
    /// The game after the move, kept so that the move is played only once.
    pub(super) game: AnyGame,
}

pub struct Change {
    pub next: MatchState,
    /// `None` when a move made the change.
    pub cause: Option<Cause>,
    /// A rematch, to be stored along with the change.
    pub successor: Option<MatchState>,
}

#[derive(Clone, Debug)]
pub struct MatchState {
    pub record: MatchRecord,
    pub(super) stage: Stage,
    /// Starts the first-move timer. It is not stored, since downtime restarts it.
    pub(super) turn_began: PlayTime,
}

#[derive(Clone, Debug)]
pub enum Stage {
    Open(AnyGame),
    /// A finished match is served from its record, without the rules.
    Over(Box<FinalPosition>),
}

impl MatchState {
    pub fn restore(record: MatchRecord, catalogue: &Catalogue, now: PlayTime) -> Result<Self, ReplayError> {
        let stage = match &record.summary.ending {
            Some(ending) => Stage::Over(Box::new(ending.last.clone())),
            None => Stage::Open(replay(&record, record.moves.len(), catalogue)?),
        };
        let mut state = Self { record, stage, turn_began: now };
        state.resume(now);
        Ok(state)
    }

    /// Takes on a move that `decide` allowed.
    pub fn apply(&mut self, accepted: AcceptedMove) {
        self.stage = Stage::Open(accepted.game);
        self.record.apply(accepted.entry);
    }

    pub fn summary(&self) -> &Summary {
        &self.record.summary
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The game, if it is being played.
    pub(super) fn game_in_progress(&self) -> Result<&AnyGame> {
        match (&self.stage, self.summary().status()) {
            (Stage::Open(game), Status::InProgress) => Ok(game),
            (_, status) => Err(Code::NotInProgress.because(describe(status))),
        }
    }

    pub(super) fn side(&self, seat: Seat) -> &str {
        &self.summary().seats[usize::from(seat)].side
    }

    /// The decision to become what `edit` makes of a copy, one `seq` later.
    pub(super) fn change(&self, cause: Cause, now: Now, edit: impl FnOnce(&mut Self)) -> Decision {
        Decision::Change(self.edited(cause, now, edit))
    }

    pub(super) fn edited(&self, cause: Cause, now: Now, edit: impl FnOnce(&mut Self)) -> Box<Change> {
        let mut next = self.clone();
        next.record.summary.seq += 1;
        edit(&mut next);
        next.settle_clock(now.play);
        if next.turn_key() != self.turn_key() {
            next.record.summary.active_at = now.wall;
        }
        Box::new(Change { next, cause: Some(cause), successor: None })
    }

    /// The game, for an offer or a claim, which the contract refuses differently from a move.
    pub(super) fn game_open_to(&self, seat: Seat) -> Result<&AnyGame> {
        let game = self.game_in_progress().map_err(|error| Code::NotAllowed.because(error.detail))?;
        self.require_in_play(seat)?;
        Ok(game)
    }

    pub(super) fn end(&mut self, verdict: Verdict, now: Now) {
        if let Stage::Open(game) = &self.stage {
            let last = FinalPosition::of(game);
            self.record.summary.ending = Some(Box::new(Ending { at: now.wall, verdict, last: last.clone() }));
            self.stage = Stage::Over(Box::new(last));
            self.record.summary.offers = None;
            self.settle_clock(now.play);
        }
    }
}

pub(super) fn describe(status: Status) -> &'static str {
    match status {
        Status::Waiting => "the match is still waiting for players",
        Status::InProgress => "the match is in progress",
        Status::Completed => "the match is over",
        Status::Aborted => "the match was aborted",
    }
}
