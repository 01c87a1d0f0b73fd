//! A clock runs only while its seat could move. After any fault of the server's, each seat is awaited until it is
//! back or its grace runs out, and the seat to move has its clock held meanwhile.

use std::collections::HashSet;
use std::mem;

use super::audience::Audience;
use super::hold_state::HoldState;
use super::live_match::LiveMatch;
use super::step::Step;
use crate::domain::{MatchState, PlayTime, PlayerId};

/// A seat that is cut off is awaited this long at a time, even with no grace.
const SHORTEST_WAIT_MS: i64 = 1_000;
/// It takes this long to tell that a seat is cut off, and the seat is given that time back.
const NOTICE_MS: i64 = 600;

impl LiveMatch {
    /// Notices that play time has stopped, or has gone on again.
    pub fn follow_play_time(&mut self, step: &Step<'_>) {
        let status = step.status;
        if mem::replace(&mut self.holds.status, status) != status {
            let from = if status.is_stopped { step.now.play } else { status.resumed_at };
            self.await_everyone(from, from + step.context.settings.grace_ms);
            self.holds.are_watchers_ahead = true;
        }
    }

    /// For a match that has just been read. If `was_lost`, a panic took it from memory just now.
    pub fn hold_after_load(&mut self, was_paused: bool, was_lost: bool, step: &Step<'_>) {
        let (now, resumed_at) = (step.now.play, step.status.resumed_at);
        self.holds = HoldState::new(step.status);
        // A real-time match leaves memory only by a fault. Any other is owed a grace only just after one.
        let is_after_fault = self.summary().is_live() || was_paused || was_lost || step.status.is_stopped;
        let until = (if is_after_fault { now } else { resumed_at }) + step.context.settings.grace_ms;
        if until > now && self.state.turn().is_some() {
            self.await_everyone(if was_lost { now } else { resumed_at.min(now) }, until);
        }
        if was_paused {
            self.holds.stored = Some(PlayTime::NEVER);
        }
    }

    /// For a player whose connection the server itself has closed.
    pub fn await_player(&mut self, player: PlayerId, step: &Step<'_>) {
        if let Some(seat) = self.summary().seat_of(player) {
            self.attendance.await_seat(seat, step.now.play, step.now.play + step.context.settings.grace_ms);
        }
    }

    /// A request shows that its player is back, unless they will have to come back again.
    pub fn see_player(&mut self, player: PlayerId, now: PlayTime) {
        if let Some(seat) = self.summary().seat_of(player).filter(|_| !self.holds.status.is_stopped) {
            self.attendance.see(seat, now);
            self.holds.cut_off.remove(seat);
        }
    }

    /// Holds the seat to move exactly if it is awaited. A seat that is connected, or is a bot's, is back.
    pub fn settle_hold(&mut self, audience: &Audience, step: &Step<'_>) {
        let (now, is_stopped) = (step.now.play, self.holds.status.is_stopped);
        self.await_cut_off_seats(audience, step);
        for (number, seat) in self.state.summary().numbered_seats() {
            let may_be_back = !is_stopped && !self.holds.cut_off.has(number);
            if may_be_back && self.attendance.awaited_until(number, now).is_some() && audience.is_present(seat) {
                self.attendance.see(number, now);
            }
        }
        let timed_seat = self.state.turn().filter(|_| self.state.is_timed());
        match timed_seat.and_then(|seat| self.attendance.awaited_until(seat, now)) {
            Some(until) if self.state.held_until(now) != Some(until) => self.state.hold(now, until),
            Some(_) => {}
            None => self.state.release(now),
        }
        let held_until = clock_held_until(&self.state, now);
        // Or a second crash would charge the wait, or refund the time since.
        if !is_stopped && self.holds.stored != held_until {
            self.holds.stored = held_until;
            self.fold_soon();
        }
    }

    /// Whether the watchers have been shown the clock otherwise than it is. They are taken to be shown it next.
    pub fn take_clock_change(&mut self, now: PlayTime) -> bool {
        let held_until = clock_held_until(&self.state, now);
        let has_changed = mem::replace(&mut self.holds.shown, held_until) != held_until;
        let is_running = self.summary().clock.as_ref().is_some_and(|clock| clock.running.is_some());
        (mem::take(&mut self.holds.are_watchers_ahead) && is_running) || has_changed
    }

    /// Such a seat is awaited for as long as it is cut off, and then has its whole grace.
    fn await_cut_off_seats(&mut self, audience: &Audience, step: &Step<'_>) {
        let Some(remote) = &step.context.remote_seats else { return };
        let (now, grace_ms) = (step.now.play, step.context.settings.grace_ms);
        let seats = || self.state.summary().numbered_seats();
        let has_trouble = remote.has_trouble() && self.state.turn().is_some();
        let cut_off = seats().filter(|(_, seat)| {
            has_trouble && seat.player().is_some_and(|player| remote.is_cut_off(player, audience.is_present(seat)))
        });
        let earlier = mem::replace(&mut self.holds.cut_off, cut_off.map(|(number, _)| number).collect());
        for (seat, _) in seats() {
            match (earlier.has(seat), self.holds.cut_off.has(seat)) {
                (false, false) => {}
                (true, true) if self.attendance.awaited_until(seat, now).is_some() => {}
                (_, true) => self.attendance.await_seat(seat, now, now + grace_ms.max(SHORTEST_WAIT_MS)),
                (true, false) => self.attendance.await_seat(seat, now, now + grace_ms),
            }
        }
        if self.state.is_timed()
            && self.state.turn().is_some_and(|seat| self.holds.cut_off.has(seat) && !earlier.has(seat))
        {
            self.state.hold(now + -NOTICE_MS, now + SHORTEST_WAIT_MS);
        }
    }

    /// For the players whose node has left the cluster.
    pub fn await_players(&mut self, players: &HashSet<PlayerId>, step: &Step<'_>) {
        let seated: Vec<_> = self.summary().players().filter(|player| players.contains(player)).collect();
        if self.state.turn().is_some() {
            seated.into_iter().for_each(|player| self.await_player(player, step));
        }
    }

    fn await_everyone(&mut self, from: PlayTime, until: PlayTime) {
        for (seat, _) in self.state.summary().numbered_seats() {
            // Someone who walked away from a finished match is not coming back to their offer of a rematch.
            if !(self.state.summary().status().is_over() && self.attendance.has_left(seat)) {
                self.attendance.await_seat(seat, from, until);
            }
        }
        if self.state.turn().is_some() && self.state.is_timed() {
            self.state.hold(from, until);
            self.needs_fold = true;
        }
    }
}

fn clock_held_until(state: &MatchState, now: PlayTime) -> Option<PlayTime> {
    state.summary().clock.as_ref()?.held_ms(now).map(|ms| now + ms)
}
