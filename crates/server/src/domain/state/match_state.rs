//! A match and its game, and the helpers that every kind of decision shares.

use boardhall_core::{AnyGame, Catalogue, Seat};

use super::cause::Cause;
use super::command::DecisionContext;
use super::replay::{Checkpoints, Replay, ReplayError, Replayed};
use crate::domain::error::{Code, Result};
use crate::domain::record::{
    Amendment, Ending, FinalPosition, JournalEntry, MatchRecord, Reason, ResultCause, Status, Summary, Verdict,
};
use crate::domain::time::{Now, PlayTime};

pub enum Decision {
    /// The command succeeds, and there is nothing to do.
    Unchanged,
    /// A move after which play goes on: the common case, stored in the journal.
    Move(AcceptedMove),
    /// A change to the offers, or a takeback. It is journalled too, so its cost does not grow with the game.
    Amend(Box<AcceptedAmendment>),
    /// Anything else replaces the whole state.
    Change(Box<Change>),
}

pub struct AcceptedMove {
    pub entry: JournalEntry,
    /// The game after the move, kept so that the move is played only once.
    pub(super) game: AnyGame,
}

pub struct AcceptedAmendment {
    pub entry: Amendment,
    /// The game after a takeback.
    pub(super) game: Option<AnyGame>,
}

impl AcceptedAmendment {
    pub fn cause(&self) -> Cause {
        if self.entry.takeback.is_some() { Cause::Takeback } else { Cause::Offer }
    }
}

pub struct Change {
    pub next: MatchState,
    /// `None` when a move made the change.
    pub cause: Option<Cause>,
    /// A rematch, to be stored along with the change.
    pub rematch: Option<MatchState>,
}

#[derive(Clone, Debug)]
pub struct MatchState {
    pub record: MatchRecord,
    pub(super) stage: Stage,
    /// Starts the first-move timer, and is in the future during a hold. It is not stored, since a load restarts it.
    pub(super) turn_began: PlayTime,
    pub(super) checkpoints: Checkpoints,
}

#[derive(Clone, Debug)]
pub enum Stage {
    Open(AnyGame),
    /// A finished match is served from its record, without the rules.
    Over(Box<FinalPosition>),
}

impl MatchState {
    /// A stored match that is over, which needs no replay.
    pub fn finished(record: MatchRecord, now: PlayTime) -> Option<Self> {
        let stage = Stage::Over(Box::new(record.summary.ending.as_ref()?.last.clone()));
        Some(Self { record, stage, turn_began: now, checkpoints: Checkpoints::default() })
    }

    pub fn unfinished(record: MatchRecord, Replayed { game, checkpoints }: Replayed, now: PlayTime) -> Self {
        let mut state = Self { record, stage: Stage::Open(game), turn_began: now, checkpoints };
        // After a crash, play time is back at its last stored mark, perhaps before the turn began.
        state.release(now);
        state
    }

    /// Replays the whole game at once, so it is for short ones.
    pub fn restore(record: MatchRecord, catalogue: &Catalogue, now: PlayTime) -> Result<Self, ReplayError> {
        let replayed = Replay::whole(&record).finish(catalogue)?;
        Ok(Self::unfinished(record, replayed, now))
    }

    /// Takes on a move that `decide` allowed.
    pub fn apply(&mut self, accepted: AcceptedMove) {
        self.record.apply(accepted.entry);
        self.checkpoints.note(self.record.moves.len(), &accepted.game);
        self.stage = Stage::Open(accepted.game);
    }

    pub fn amend(&mut self, accepted: AcceptedAmendment) {
        self.record.amend(accepted.entry);
        if let Some(game) = accepted.game {
            self.checkpoints.truncate(self.record.moves.len());
            self.stage = Stage::Open(game);
        }
    }

    /// The same amendment as a change of the whole state, for when it cannot be journalled.
    pub fn amended(&self, accepted: AcceptedAmendment) -> Box<Change> {
        let (mut next, cause) = (self.clone(), Some(accepted.cause()));
        next.amend(accepted);
        Box::new(Change { next, cause, rematch: None })
    }

    /// The game as it stood after `plies` moves.
    pub(super) fn game_after(&self, plies: usize, context: DecisionContext<'_>) -> Result<AnyGame, ReplayError> {
        let replay = || Ok(self.checkpoints.replay(&self.record, plies).finish(context.catalogue)?.game);
        context.replayed.cloned().map_or_else(replay, Ok)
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
        Box::new(Change { next, cause: Some(cause), rematch: None })
    }

    /// The game, for an offer or a claim, which the contract refuses differently from a move.
    pub(super) fn game_open_to(&self, seat: Seat) -> Result<&AnyGame> {
        let game = self.game_in_progress().map_err(|error| Code::NotAllowed.because(error.detail))?;
        self.require_in_play(seat)?;
        Ok(game)
    }

    pub(super) fn end(&mut self, verdict: Verdict, now: Now) {
        // Ratings come from play, or from a player's own choice to resign.
        let is_unplayed = matches!(verdict, Verdict::Completed { reason, cause, .. } if reason != Reason::Resignation || cause == Some(ResultCause::Deleted))
            && !self.everyone_has_moved();
        if is_unplayed && self.summary().rated {
            let occupants = self.record.summary.seats.iter_mut().filter_map(|seat| seat.occupant.as_mut());
            occupants.for_each(|occupant| occupant.rating_after = Some(occupant.rating));
        }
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
