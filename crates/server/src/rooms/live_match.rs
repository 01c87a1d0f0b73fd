//! A match in memory: its state, the names and chat that go with it, and what of it is not yet stored.

use std::mem;
use std::time::Duration;

use boardhall_core::Seat;
use uuid::Uuid;

use super::attendance::Attendance;
use super::audience::Audience;
use super::chat_mediator::ChatMediator;
use super::context::{RoomContext, RoomSettings};
use super::hold_state::HoldState;
use super::loader::LoadedMatch;
use super::step::Step;
use crate::domain::{
    AcceptedAmendment, AcceptedMove, DecisionContext, MatchRecord, MatchState, Now, PlayTime, PlayerId, Roster, Status,
    Summary,
};
use crate::support::{ClientAddress, RunningClock};
use crate::wire::ServerFrame;

/// After a write this slow, the turn's true start is stored too, so that a crash cannot charge the wait to the mover.
const SLOW_WRITE_MS: i64 = 1_000;
/// An offer of a real-time rematch outlasts its maker's socket by this long, which is enough to reload a page.
const RECONNECT_MS: i64 = 3_000;

pub struct LiveMatch {
    pub state: MatchState,
    pub roster: Roster,
    pub chat: ChatMediator,
    /// Where the match was made from, if it has stayed in memory since.
    pub origin: Option<ClientAddress>,
    pub attendance: Attendance,
    pub holds: HoldState,
    pub settings: RoomSettings,
    /// The pending offer of a rematch is from someone who has been banned or deleted.
    has_orphaned_offer: bool,
    running_clock: Option<RunningClock>,
    /// The match's row lacks lines that are in the journal, or a change to the clock.
    pub needs_fold: bool,
    /// The stored clock is so far from the true one that the fold must not wait.
    needs_fold_now: bool,
}

impl LiveMatch {
    /// If `was_lost`, a panic took the match from memory just now.
    pub fn loaded(loaded: LoadedMatch, was_lost: bool, step: &Step<'_>) -> Self {
        let LoadedMatch { state, roster, chat, was_paused, has_orphaned_offer } = loaded;
        // The writer keeps the journal's lines until the match is next saved.
        let mut live = Self { has_orphaned_offer, needs_fold: was_lost, ..Self::new(state, roster, chat, step) };
        if let Some(offered_at) = live.summary().offers.as_ref().and_then(|offers| offers.rematch.agreed_at) {
            let then = step.now.play + (offered_at.0 - step.now.wall.0);
            live.attendance = Attendance::everyone_seen(live.summary().seats.len(), then);
        }
        live.hold_after_load(was_paused, was_lost, step);
        live
    }

    /// A match that has just been stored for the first time.
    pub fn begin(state: MatchState, roster: Roster, origin: Option<ClientAddress>, step: &Step<'_>) -> Self {
        announce(step.context, &state.record, None);
        let chat = ChatMediator::new(step.context.club.clone());
        let mut live = Self { origin, ..Self::new(state, roster, chat, step) };
        live.begin_turn(step);
        live
    }

    fn new(state: MatchState, roster: Roster, chat: ChatMediator, step: &Step<'_>) -> Self {
        Self {
            attendance: Attendance::everyone_seen(state.summary().seats.len(), step.now.play),
            holds: HoldState::new(step.status),
            settings: step.context.settings,
            running_clock: state.summary().flag_at().map(|_| step.context.time.track_running_clock()),
            state,
            roster,
            chat,
            origin: None,
            has_orphaned_offer: false,
            needs_fold: false,
            needs_fold_now: false,
        }
    }

    pub fn summary(&self) -> &Summary {
        self.state.summary()
    }

    /// Applies a move that is in the journal.
    pub fn apply_move(&mut self, accepted: AcceptedMove, step: &Step<'_>) {
        self.needs_fold = true;
        self.state.apply(accepted);
        self.begin_turn(step);
    }

    /// Applies an offer or a takeback that is in the journal.
    pub fn amend(&mut self, accepted: AcceptedAmendment, step: &Step<'_>) {
        (self.needs_fold, self.has_orphaned_offer) = (true, false);
        let is_takeback = accepted.entry.takeback.is_some();
        self.state.amend(accepted);
        if is_takeback {
            self.begin_turn(step);
        }
    }

    /// Takes on a state that has been saved whole.
    pub fn replace(&mut self, next: MatchState, step: &Step<'_>) {
        (self.needs_fold, self.has_orphaned_offer) = (false, false);
        let before = mem::replace(&mut self.state, next);
        if self.state.turn_key() != before.turn_key() {
            self.begin_turn(step);
        }
        if before.summary().status() == Status::Waiting {
            self.attendance = Attendance::everyone_seen(self.summary().seats.len(), step.now.play);
        }
        announce(step.context, &self.state.record, Some(before.summary()));
    }

    pub fn fold_soon(&mut self) {
        (self.needs_fold, self.needs_fold_now) = (true, true);
    }

    pub fn take_needs_fold_now(&mut self) -> bool {
        mem::take(&mut self.needs_fold_now)
    }

    pub fn pause(&mut self, now: PlayTime) {
        self.needs_fold |= self.state.record.summary.pause(now);
    }

    /// Gives the seat to move back time for which the room was waiting on the database.
    pub fn refund(&mut self, stall: Duration, now: PlayTime) {
        self.state.refund(stall.as_millis() as i64, now);
        self.needs_fold |= self.summary().flag_at().is_some();
    }

    /// Lets a player's offer of a rematch lapse, as they have been banned or deleted.
    pub fn note_account_gone(&mut self, player: PlayerId) {
        let summary = self.summary();
        self.has_orphaned_offer |= summary.seat_of(player).is_some_and(|seat| summary.rematch_seats().contains(&seat));
    }

    pub fn decision_context<'a>(&self, context: &'a RoomContext, audience: &Audience, now: Now) -> DecisionContext<'a> {
        let summary = self.summary();
        let seat = self.state.turn().filter(|_| summary.clock.is_some() || summary.needs_presence());
        let mover = seat.and_then(|seat| summary.seats[usize::from(seat)].player());
        let away_ms = context.settings.away_ms;
        let away_in_ms = seat.and_then(|seat| self.away_in_ms(seat, away_ms, audience, now.play));
        DecisionContext {
            now,
            catalogue: &context.catalogue,
            first_move_ms: context.settings.first_move_ms,
            is_everyone_here: summary.started_at.is_none() && self.is_everyone_here(audience),
            lag_ms: mover.map_or(0, |player| audience.lag_ms(player)),
            away_in_ms: away_in_ms.unwrap_or(away_ms).max(0),
            rematch_lapses_in_ms: self.rematch_lapses_in_ms(context, audience, now.play),
            replayed: None,
            new_id: Uuid::now_v7,
        }
    }

    /// A program listens for the start rather than watch the board, so it counts as there.
    fn is_everyone_here(&self, audience: &Audience) -> bool {
        let is_program = |player| self.roster.get(player).is_some_and(|profile| profile.bot);
        self.summary().seats.iter().all(|seat| seat.player().is_none_or(is_program) || audience.is_present(seat))
    }

    /// Nothing for a seat that is connected.
    pub fn away_in_ms(&self, seat: Seat, allowed_ms: i64, audience: &Audience, now: PlayTime) -> Option<i64> {
        let is_present = audience.is_present(&self.summary().seats[usize::from(seat)]);
        (!is_present).then(|| self.attendance.away_in_ms(seat, allowed_ms, now))
    }

    /// Nobody is to be put on the clock in a game that they are not at.
    fn rematch_lapses_in_ms(&self, context: &RoomContext, audience: &Audience, now: PlayTime) -> Option<i64> {
        if self.has_orphaned_offer {
            return Some(0);
        }
        let away_ms = context.settings.away_ms;
        let left_in_ms = |&seat| {
            let allowed_ms = if self.attendance.has_left(seat) { RECONNECT_MS.min(away_ms) } else { away_ms };
            self.away_in_ms(seat, allowed_ms, audience, now)
        };
        self.summary().rematch_seats().iter().filter(|_| self.summary().is_real_time()).filter_map(left_in_ms).min()
    }

    fn begin_turn(&mut self, step: &Step<'_>) {
        if self.state.begin_turn(step.now.play) >= SLOW_WRITE_MS {
            self.fold_soon();
        }
        let is_timed = self.summary().flag_at().is_some();
        if is_timed != self.running_clock.is_some() {
            self.running_clock = is_timed.then(|| step.context.time.track_running_clock());
        }
    }
}

/// Sends people what they should hear even if they are not watching.
fn announce(context: &RoomContext, record: &MatchRecord, before: Option<&Summary>) {
    let (match_id, summary) = (record.id, &record.summary);
    if before.is_none() {
        for invitee in summary.invitees() {
            context.connections.send_to_player(invitee, &ServerFrame::Invited { match_id }.into());
        }
    }
    if before.is_none_or(|before| before.status() == Status::Waiting) && summary.status() == Status::InProgress {
        let started = ServerFrame::MatchStarted { match_id }.into();
        summary.players().for_each(|player| context.connections.send_to_player(player, &started));
    }
}
