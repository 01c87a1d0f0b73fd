//! A match in memory: its state, the names and chat that go with it, and what of it is not yet stored.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use super::audience::Audience;
use super::chat_mediator::ChatMediator;
use super::context::{MoverStatus, RoomContext};
use super::presence::{LastSeen, Seats};
use crate::domain::{
    AcceptedMove, BuiltInBot, DecisionContext, Error, MatchId, MatchRecord, MatchState, Now, PlayTime, PlayerId,
    Result, Roster, Status, Summary,
};
use crate::support::{LogThrottle, RunningClock};
use crate::wire::ServerFrame;

/// After a write this slow, the turn's true start is stored too, so that a crash cannot charge the wait to the mover.
const SLOW_WRITE_MS: i64 = 1_000;

pub struct LiveMatch {
    pub state: MatchState,
    pub roster: Roster,
    pub chat: ChatMediator,
    last_seen: LastSeen,
    running_clock: Option<RunningClock>,
    /// The match's row lacks moves that are in the journal, or a change to the clock.
    pub needs_fold: bool,
    /// The stored start of this turn is so early that the fold must not wait.
    needs_fold_now: bool,
}

impl LiveMatch {
    pub async fn load(context: Arc<RoomContext>, id: MatchId) -> Result<Self> {
        let store = &context.store;
        let record = store.load(id).await?.ok_or_else(Error::no_such_match)?;
        let roster = store.roster(record.summary.people().collect()).await?;
        let chat = ChatMediator::load(store, id, context.settings.chat_mode).await?;
        let (was_paused, now) = (record.summary.is_paused(), context.time.play());
        let state = MatchState::restore(record, &context.catalogue, now).inspect_err(|cause| {
            static FAILURES: LogThrottle = LogThrottle::new();
            if let Some(skipped) = FAILURES.admit() {
                tracing::error!(%id, %cause, skipped, "a stored match cannot be replayed");
            }
        })?;
        Ok(Self { needs_fold: was_paused, needs_fold_now: was_paused, ..Self::new(&context, state, roster, chat, now) })
    }

    /// A match that has just been stored for the first time.
    pub fn begin(context: &RoomContext, state: MatchState, roster: Roster, now: PlayTime) -> Self {
        announce(context, &state.record, None);
        let mut live = Self::new(context, state, roster, ChatMediator::new(context.settings.chat_mode), now);
        live.begin_turn(context, now);
        live
    }

    fn new(context: &RoomContext, state: MatchState, roster: Roster, chat: ChatMediator, now: PlayTime) -> Self {
        let last_seen = LastSeen::everyone(state.summary().seats.len(), now);
        let running_clock = state.summary().flag_at().map(|_| context.time.track_running_clock());
        Self { state, roster, chat, last_seen, running_clock, needs_fold: false, needs_fold_now: false }
    }

    pub fn summary(&self) -> &Summary {
        self.state.summary()
    }

    /// Applies a move that is in the journal.
    pub fn apply_move(&mut self, context: &RoomContext, accepted: AcceptedMove, now: PlayTime) {
        self.needs_fold = true;
        self.state.apply(accepted);
        self.begin_turn(context, now);
    }

    /// Takes on a state that has been saved whole.
    pub fn replace(&mut self, context: &RoomContext, next: MatchState, now: PlayTime) {
        self.needs_fold = false;
        let before = mem::replace(&mut self.state, next);
        if self.state.turn_key() != before.turn_key() {
            self.begin_turn(context, now);
        }
        if before.summary().status() == Status::Waiting {
            self.see_everyone(now);
        }
        announce(context, &self.state.record, Some(before.summary()));
    }

    pub fn take_needs_fold_now(&mut self) -> bool {
        mem::take(&mut self.needs_fold_now)
    }

    /// Restarts the timers that downtime must not count towards.
    pub fn resume(&mut self, now: PlayTime) {
        self.state.resume(now);
        self.see_everyone(now);
    }

    pub fn pause(&mut self, now: PlayTime) {
        self.needs_fold |= self.state.record.summary.pause(now);
    }

    /// Gives the seat to move back time for which the room was waiting on the database.
    pub fn refund(&mut self, stall: Duration, now: PlayTime) {
        self.state.refund(stall.as_millis() as i64, now);
        self.needs_fold |= self.summary().flag_at().is_some();
    }

    pub fn see_player(&mut self, player: PlayerId, now: PlayTime) {
        if let Some(seat) = self.summary().seat_of(player) {
            self.last_seen.see(seat, now);
        }
    }

    /// Notes the time for seats that were connected, and no longer are.
    pub fn note_departures(&mut self, before: Seats, after: Seats, now: PlayTime) {
        for (seat, _) in self.state.summary().numbered_seats() {
            if before.has(seat) && !after.has(seat) {
                self.last_seen.see(seat, now);
            }
        }
    }

    pub fn mover_status(&self, audience: &Audience, now: PlayTime) -> MoverStatus {
        let summary = self.summary();
        let seat = summary.clock.as_ref().and_then(|_| self.state.turn());
        let mover = seat.and_then(|seat| Some((seat, summary.seats[usize::from(seat)].player()?)));
        let unseen_ms = mover
            .filter(|&(_, player)| !audience.is_connected(player) && BuiltInBot::from_id(player).is_none())
            .map_or(0, |(seat, _)| self.last_seen.unseen_ms(seat, now));
        MoverStatus { lag_ms: mover.map_or(0, |(_, player)| audience.lag_ms(player)), unseen_ms }
    }

    pub fn decision_context<'a>(&self, context: &'a RoomContext, audience: &Audience, now: Now) -> DecisionContext<'a> {
        context.for_decision(now, self.mover_status(audience, now.play))
    }

    fn see_everyone(&mut self, now: PlayTime) {
        self.last_seen = LastSeen::everyone(self.summary().seats.len(), now);
    }

    fn begin_turn(&mut self, context: &RoomContext, now: PlayTime) {
        if self.state.begin_turn(now) >= SLOW_WRITE_MS {
            (self.needs_fold, self.needs_fold_now) = (true, true);
        }
        let is_timed = self.summary().flag_at().is_some();
        if is_timed != self.running_clock.is_some() {
            self.running_clock = is_timed.then(|| context.time.track_running_clock());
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
