//! Tells the pure state what time it is, how laggy the mover is, and who is away.

use std::time::Duration;

use uuid::Uuid;

use super::LiveMatch;
use crate::error::Result;
use crate::record::{Computer, PlayerId};
use crate::room::Services;
use crate::room::audience::Audience;
use crate::room::message::Responder;
use crate::room::presence::{LastSeen, Seats};
use crate::room::state::Context;
use crate::time::Now;

/// After a write this slow, the turn's true start is stored too, lest a crash charge the wait to the mover.
const SLOW_WRITE_MS: i64 = 1_000;

impl LiveMatch {
    /// Whether the match should be folded now, for its clock's sake.
    pub fn take_late_start(&mut self) -> bool {
        std::mem::take(&mut self.began_late)
    }

    pub fn due_in_ms(&self, services: &Services, audience: &Audience, now: Now) -> Option<i64> {
        self.state.due_in_ms(self.context(services, audience, now))
    }

    /// Carries out what was due by `now`, such as a flag.
    pub async fn expire(&mut self, services: &Services, audience: &mut Audience, now: Now) -> Result<()> {
        if let Some(decision) = self.state.expire(self.context(services, audience, now)) {
            let frame = self.carry_out(services, audience, decision).await?;
            self.publish(audience, frame, false, Responder::Nobody).await;
        }
        Ok(())
    }

    /// Restarts the timers that downtime must not count towards.
    pub fn resume(&mut self) {
        self.state.resume(self.timeline.play());
        self.see_everyone();
    }

    pub fn pause(&mut self) {
        self.unfolded |= self.state.record.summary.pause(self.timeline.play());
    }

    pub fn excuse(&mut self, stall: Duration) {
        self.state.excuse(stall.as_millis() as i64, self.timeline.play());
        self.unfolded |= self.summary().flag_at().is_some();
    }

    pub fn see_player(&mut self, player: PlayerId, now: Now) {
        if let Some(seat) = self.summary().seat_of(player) {
            self.last_seen.see(seat, now.play);
        }
    }

    /// Notes the departure of seats that were connected, and no longer are.
    pub fn see_off(&mut self, before: Seats, after: Seats) {
        for (seat, _) in self.state.summary().numbered_seats() {
            if before.has(seat) && !after.has(seat) {
                self.last_seen.see(seat, self.timeline.play());
            }
        }
    }

    pub(super) fn see_everyone(&mut self) {
        self.last_seen = LastSeen::everyone(self.summary().seats.len(), self.timeline.play());
    }

    pub(super) fn begin_turn(&mut self) {
        if self.state.begin_turn(self.timeline.play()) >= SLOW_WRITE_MS {
            self.unfolded = true;
            self.began_late = true;
        }
        self.hold_clock();
    }

    pub(super) fn hold_clock(&mut self) {
        let is_timed = self.summary().flag_at().is_some();
        if is_timed != self.clock_hold.is_some() {
            self.clock_hold = is_timed.then(|| self.timeline.hold());
        }
    }

    pub(super) fn context<'a>(&self, services: &'a Services, audience: &Audience, now: Now) -> Context<'a> {
        let summary = self.summary();
        let seat = summary.clock.as_ref().and_then(|_| self.state.turn());
        let mover = seat.and_then(|seat| Some((seat, summary.seats[usize::from(seat)].player()?)));
        let unseen_ms = mover
            .filter(|&(_, player)| !audience.is_connected(player) && Computer::behind(player).is_none())
            .map_or(0, |(seat, _)| self.last_seen.unseen_ms(seat, now.play));
        Context {
            now,
            catalogue: &services.catalogue,
            first_move_ms: services.first_move_ms,
            lag_ms: mover.map_or(0, |(_, player)| audience.lag_ms(player)),
            away_in_ms: (services.away_ms - unseen_ms).max(0),
            new_id: Uuid::now_v7,
        }
    }
}
