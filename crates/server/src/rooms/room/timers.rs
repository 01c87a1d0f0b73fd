//! What a room does unasked: ending a match on time, reporting presence, driving bots and leaving when idle.

use std::mem;
use std::time::Duration;

use tokio::time::Instant;

use super::state::{Exit, Room};
use crate::rooms::spectators::Readers;
use crate::rooms::step::Step;

/// A room whose deadline is this near stays in memory, and the sweeper looks as far ahead.
pub const LOOK_AHEAD: Duration = Duration::from_secs(90);
const IDLE_WHILE_OPEN: Duration = Duration::from_secs(30);
const IDLE_ONCE_OVER: Duration = Duration::from_secs(2);
const IDLE_WITH_NO_MATCH: Duration = Duration::from_millis(50);
/// How soon a deadline is looked at again while nothing can be stored.
const RETRY_DEADLINE: Duration = Duration::from_millis(250);

impl Room {
    /// When [`Self::tick`] next has something to do. A room that is busy needs no timer, as it will run again anyway.
    pub fn wake_at(&self, step: &Step<'_>) -> Option<Instant> {
        let timers = || [self.deadline(step), self.end_of_hold(step), self.presence.due(), self.bots.counted_until()];
        (!self.is_busy()).then(|| timers().into_iter().flatten().fold(self.idle_at(), Instant::min))
    }

    pub fn tick(&mut self, step: &Step<'_>) {
        // Requests go first, so that a move that arrived in time is played before its flag can fall.
        if self.is_busy() {
            return;
        }
        if let Some(live) = &self.live
            && let Some(decision) = live.state.expire(live.decision_context(step.context, &self.audience, step.now))
        {
            // If it cannot be stored, the deadline stays due.
            self.expire(decision, step);
        }
        if self.pending.is_none() && step.instant >= self.idle_at() {
            self.last_active = step.instant;
            self.unload_if_idle(step);
        }
    }

    /// Brings up to date whatever follows from the state and the audience.
    pub(super) fn update_derived_state(&mut self, step: &Step<'_>) {
        self.bots.update(self.live.as_deref(), step);
        let Some(live) = &mut self.live else {
            (self.connected, self.presence) = Default::default();
            if self.wants_load {
                self.start_loading(step);
            }
            return;
        };
        let presence = self.audience.presence(live.summary());
        self.connected = presence.connected;
        self.presence.observe(presence, self.audience.watcher_count(), step.instant);
        let now = step.now.play;
        live.settle_hold(&self.audience, step);
        if live.take_clock_change(now) | mem::take(&mut self.owes_snapshots) {
            live.send_snapshots(&mut self.audience, now);
        }
        if live.take_needs_fold_now() {
            self.fold(None, step);
        } else if self.presence.should_announce(presence, step.instant) {
            let frame = live.presence_frame(presence, &self.audience, now).into();
            self.audience.send_to_players(&frame);
            self.audience.spectators.send(frame, Readers::ALL);
        }
    }

    fn is_busy(&self) -> bool {
        self.pending.is_some() || !self.backlog.is_empty()
    }

    fn unload_if_idle(&mut self, step: &Step<'_>) {
        if !self.audience.is_empty() || self.was_lost {
            // If the match is not loaded, its watchers await the outcome of a write, or its clock needs watching.
            self.wants_load = self.live.is_none();
            return;
        }
        let keeps_time = self
            .live
            .as_ref()
            .is_some_and(|live| live.summary().is_live() || live.state.record.awaits_untimed_first_move())
            || self.end_of_hold(step).is_some()
            || self.deadline(step).is_some_and(|deadline| deadline <= step.instant + LOOK_AHEAD);
        if !keeps_time {
            self.fold(Some(Exit::Idle), step);
        }
    }

    /// When the match's own time runs out.
    fn deadline(&self, step: &Step<'_>) -> Option<Instant> {
        let live = self.live.as_ref()?;
        let due_in_ms = live.state.due_in_ms(live.decision_context(step.context, &self.audience, step.now))?;
        let due_in = Duration::from_millis(due_in_ms.max(0).unsigned_abs());
        Some(
            step.instant
                + if step.context.store.is_up() && !step.status.is_stopped {
                    due_in
                } else {
                    due_in.max(RETRY_DEADLINE)
                },
        )
    }

    fn end_of_hold(&self, step: &Step<'_>) -> Option<Instant> {
        let until = self.live.as_ref()?.state.held_until(step.now.play)?;
        Some(step.instant + Duration::from_millis((until - step.now.play).unsigned_abs()))
    }

    fn idle_at(&self) -> Instant {
        self.last_active
            + match &self.live {
                Some(live) if live.summary().status().is_over() => IDLE_ONCE_OVER,
                Some(_) => IDLE_WHILE_OPEN,
                None if self.must_fold_journal || !self.audience.is_empty() => IDLE_ONCE_OVER,
                None => IDLE_WITH_NO_MATCH,
            }
    }
}
