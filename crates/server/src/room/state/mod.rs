//! One match as a pure state machine: commands and the time go in, and decisions come out.
//! A decision changes nothing until it has been stored.

mod chores;
mod claims;
mod line;
mod moderation;
mod moves;
mod offers;
mod seating;
mod setup;
#[cfg(test)]
mod simulation;
mod timing;

use boardhall_core::{AnyGame, Board, Catalogue, Seat};
use compact_str::CompactString;
use serde::{Deserialize, Serialize};

pub use chores::{Chore, Task};
pub use claims::ClaimKind;
pub use line::{Line, find_game};
pub use setup::{Setup, Sketch};

use crate::error::{Code, Error, Result};
use crate::logging::Throttle;
use crate::ratings::Standings;
use crate::record::{
    Departure, Ending, FinalPosition, JournalEntry, MatchId, MatchRecord, OfferKind, Persona, PlayerId, Status,
    Summary, Verdict,
};
use crate::time::{Now, PlayTime};
use crate::wire::{Cause, Position};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Command {
    Join(Entrant),
    Act(PlayerId, Action),
    /// An admin's abort.
    Stop,
    Withdraw(PlayerId, Departure),
}

/// What a player who has a seat can do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Action {
    Move {
        text: CompactString,
        ply: Option<u32>,
    },
    Resign,
    Abort,
    /// Offers, or accepts.
    Agree(OfferKind),
    /// Declines, or withdraws.
    Decline(OfferKind),
    Claim(ClaimKind),
}

/// All that a decision depends on, beyond the match itself.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// When the command arrived.
    pub now: Now,
    pub catalogue: &'a Catalogue,
    pub first_move_ms: i64,
    /// The measured lag of the seat to move.
    pub lag_ms: i64,
    /// How long before the seat to move counts as away; zero once it does.
    pub away_in_ms: i64,
    /// Names a rematch.
    pub new_id: fn() -> MatchId,
}

/// A player about to sit down.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    pub persona: Persona,
    pub standings: Standings,
}

pub enum Decision {
    /// The command succeeds, and there is nothing to do.
    Unchanged,
    /// A move after which play goes on: the common case, stored in the journal.
    Move(JournalEntry),
    /// Anything else replaces the whole state.
    Change(Box<Change>),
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
    stage: Stage,
    /// Starts the first-move timer. It is not stored, since downtime restarts it.
    turn_began: PlayTime,
}

#[derive(Clone, Debug)]
enum Stage {
    Open(AnyGame),
    /// A finished match is served from its record, without the rules.
    Over(Box<FinalPosition>),
}

impl MatchState {
    pub fn restore(record: MatchRecord, catalogue: &Catalogue, now: PlayTime) -> Result<Self> {
        let stage = match &record.summary.ending {
            Some(ending) => Stage::Over(Box::new(ending.last.clone())),
            None => Stage::Open(replay(&record, record.moves.len(), catalogue)?),
        };
        let mut state = Self { record, stage, turn_began: now };
        state.resume(now);
        Ok(state)
    }

    /// Whatever [`Self::expire`] finds due at the same moment must have been applied first.
    pub fn decide(&self, command: &Command, context: Context<'_>) -> Result<Decision> {
        let now = context.now;
        match command {
            Command::Join(entrant) => self.join(entrant, now),
            Command::Stop => self.stop(now),
            Command::Withdraw(player, departure) => Ok(self.withdraw(*player, *departure, now)),
            Command::Act(player, Action::Abort) if let Some(seat) = self.summary().seat_kept_for(*player) => {
                self.decline_invitation(seat, now)
            }
            Command::Act(player, action) => {
                let seat = self.summary().seat_of(*player);
                let seat = seat.ok_or_else(|| Code::Forbidden.because("you have no seat in this match"))?;
                match action {
                    Action::Move { text, ply } => self.play(seat, text, *ply, context),
                    Action::Resign => self.resign(seat, now),
                    Action::Abort => self.abort(seat, now),
                    Action::Agree(kind) => self.agree(seat, *kind, context),
                    Action::Decline(kind) => self.decline(seat, *kind, now),
                    Action::Claim(kind) => self.claim(seat, *kind, context),
                }
            }
        }
    }

    /// Plays a move that `decide` allowed.
    pub fn apply(&mut self, entry: JournalEntry) {
        if let Stage::Open(game) = &mut self.stage {
            game.play(&entry.played.text).expect("the move was legal in this very position");
        }
        self.record.apply(entry);
    }

    pub fn summary(&self) -> &Summary {
        &self.record.summary
    }

    pub fn position(&self) -> Position {
        match &self.stage {
            Stage::Open(game) => Position::of(game, self.summary().status() == Status::InProgress),
            Stage::Over(last) => Position::from(&**last),
        }
    }

    pub fn board(&self) -> Board {
        match &self.stage {
            Stage::Open(game) => game.board(),
            Stage::Over(last) => last.board(),
        }
    }

    /// The game, if it is being played.
    fn game_in_progress(&self) -> Result<&AnyGame> {
        match (&self.stage, self.summary().status()) {
            (Stage::Open(game), Status::InProgress) => Ok(game),
            (_, status) => Err(Code::NotInProgress.because(describe(status))),
        }
    }

    fn side(&self, seat: Seat) -> &str {
        &self.summary().seats[usize::from(seat)].side
    }

    /// The decision to become what `edit` makes of a copy, one `seq` later.
    fn change(&self, cause: Cause, now: Now, edit: impl FnOnce(&mut Self)) -> Decision {
        Decision::Change(self.edited(cause, now, edit))
    }

    fn edited(&self, cause: Cause, now: Now, edit: impl FnOnce(&mut Self)) -> Box<Change> {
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
    fn game_open_to(&self, seat: Seat) -> Result<&AnyGame> {
        let game = self.game_in_progress().map_err(|error| Code::NotAllowed.because(error.detail))?;
        self.require_in_play(seat)?;
        Ok(game)
    }

    fn end(&mut self, verdict: Verdict, now: Now) {
        if let Stage::Open(game) = &self.stage {
            let last = FinalPosition::of(game);
            self.record.summary.ending = Some(Box::new(Ending { at: now.wall, verdict, last: last.clone() }));
            self.stage = Stage::Over(Box::new(last));
            self.record.summary.offers = None;
            self.settle_clock(now.play);
        }
    }
}

fn describe(status: Status) -> &'static str {
    match status {
        Status::Waiting => "the match is still waiting for players",
        Status::InProgress => "the match is in progress",
        Status::Completed => "the match is over",
        Status::Aborted => "the match was aborted",
    }
}

/// The game as it stood after `plies` of the record's moves.
fn replay(record: &MatchRecord, plies: usize, catalogue: &Catalogue) -> Result<AnyGame> {
    let broken = |cause: &dyn std::fmt::Display| -> Error {
        static FAILURES: Throttle = Throttle::new();
        if let Some(skipped) = FAILURES.admit() {
            tracing::error!(id = %record.id, %cause, skipped, "a stored match cannot be replayed");
        }
        Code::Unavailable.because("this server cannot replay the stored match")
    };
    let summary = &record.summary;
    let kind = catalogue.find(&summary.game).ok_or_else(|| broken(&"its game is not hosted here"))?;
    let options = serde_json::from_str(summary.options.get()).map_err(|error| broken(&error))?;
    let mut game = kind.start(&options, 0).map_err(|error| broken(&error))?;
    for ply in 0..=plies {
        for (seat, _) in summary.numbered_seats().filter(|(_, seat)| seat.out_at == Some(ply as u32)) {
            game.retire(seat);
        }
        if let Some(played) = record.moves[..plies].get(ply) {
            game.play(&played.text).map_err(|error| broken(&error))?;
        }
    }
    Ok(game)
}
