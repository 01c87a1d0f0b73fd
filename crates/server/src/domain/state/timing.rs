//! Whose clock runs, and what happens when time is up.

use boardhall_core::Seat;

use super::cause::Cause;
use super::command::DecisionContext;
use super::match_state::{Decision, MatchState, Stage};
use crate::domain::record::{AbortReason, ClockUpdate, OfferKind, Reason, ResultCause, Status, Turn, Verdict};
use crate::domain::time::{Now, PlayTime};

/// Nobody is kept waiting, so this only frees the memory of a game that was never begun.
const FIRST_MOVE_AGAINST_BOTS_MS: i64 = 3_600_000;

impl MatchState {
    /// The seat to move, if the match is being played.
    pub fn turn(&self) -> Option<Seat> {
        match &self.stage {
            Stage::Open(game) if self.summary().started_at.is_some() => Some(game.turn()),
            _ => None,
        }
    }

    /// Differs between two states exactly when a new turn has begun.
    pub fn turn_key(&self) -> (usize, Option<Seat>) {
        (self.record.moves.len(), self.turn())
    }

    /// Starts the turn's time over, once the change that began it is on disk and can be shown.
    /// Returns how much later that is than the start which was stored.
    pub fn begin_turn(&mut self, now: PlayTime) -> i64 {
        self.turn_began = now;
        self.running_turn().map_or(0, |turn| now - std::mem::replace(&mut turn.since, now))
    }

    /// Gives back time in which the seat to move could not even read the match. A hold goes on.
    pub fn refund(&mut self, ms: i64, now: PlayTime) {
        let later = |start: PlayTime| (start + ms).min(now).max(start);
        self.turn_began = later(self.turn_began);
        if let Some(turn) = self.running_turn() {
            turn.since = later(turn.since);
        }
    }

    /// Whether the seat to move has only so long.
    pub fn is_timed(&self) -> bool {
        self.summary().clock.is_some() || self.record.awaits_untimed_first_move()
    }

    /// Runs neither the mover's clock nor the limit on a first move before `until`.
    pub fn hold(&mut self, now: PlayTime, until: PlayTime) {
        self.turn_began = until;
        self.record.summary.clock.iter_mut().for_each(|clock| clock.hold(now, until));
    }

    /// Ends a hold, unless it has run out already.
    pub fn release(&mut self, now: PlayTime) {
        self.turn_began = self.turn_began.min(now);
        if let Some(turn) = self.running_turn() {
            turn.since = turn.since.min(now);
        }
    }

    /// When the hold on the seat to move runs out, if there is one.
    pub fn held_until(&self, now: PlayTime) -> Option<PlayTime> {
        Some(self.turn_began).filter(|&until| until > now)
    }

    /// How long until [`Self::expire`] has something to do; zero or less if it has now.
    pub fn due_in_ms(&self, context: DecisionContext<'_>) -> Option<i64> {
        let summary = self.summary();
        if summary.status().is_over() {
            return context.rematch_lapses_in_ms.filter(|_| !summary.rematch_seats().is_empty());
        }
        if self.can_start(context) {
            return Some(0);
        }
        if let Some(expiry) = summary.expires_at().filter(|_| !self.record.awaits_untimed_first_move()) {
            return Some(expiry.0 - context.now.wall.0);
        }
        let flag_in_ms =
            summary.clock.as_ref().and_then(|clock| clock.flag_at(context.lag_ms)).map(|at| at - context.now.play);
        flag_in_ms.or_else(|| self.first_move_in_ms(context.first_move_ms, context.now.play))
    }

    /// How long the seat to move has left for a first move, while no clock runs yet.
    pub fn first_move_in_ms(&self, limit_ms: i64, now: PlayTime) -> Option<i64> {
        let summary = self.summary();
        let awaits_clock = summary.is_live() && summary.clock.as_ref().is_some_and(|clock| clock.running.is_none());
        if !awaits_clock && !self.record.awaits_untimed_first_move() {
            return None;
        }
        let has_bots = summary.seats.iter().any(|seat| seat.bot().is_some());
        Some(self.turn_began + (if has_bots { limit_ms.max(FIRST_MOVE_AGAINST_BOTS_MS) } else { limit_ms }) - now)
    }

    fn can_start(&self, context: DecisionContext<'_>) -> bool {
        context.is_everyone_here && self.summary().status() == Status::Waiting && self.summary().is_full()
    }

    /// What the passing of time has decided, if anything.
    pub fn expire(&self, context: DecisionContext<'_>) -> Option<Decision> {
        self.due_in_ms(context).filter(|&due| due <= 0)?;
        let now = context.now;
        let abort =
            |reason, seat| self.change(Cause::Aborted, now, |next| next.end(Verdict::Aborted { reason, seat }, now));
        Some(match (self.turn(), &self.summary().clock) {
            _ if self.summary().status().is_over() => self.lapse(OfferKind::Rematch),
            _ if self.can_start(context) => self.change(Cause::Started, now, |next| next.start(now)),
            // In a tournament of days, the clock is the limit on a first move.
            (Some(seat), Some(clock))
                if clock.running.is_some() && (self.summary().tournament.is_none() || self.record.has_moved(seat)) =>
            {
                self.change(Cause::Timeout, now, |next| next.time_out(seat, Reason::Timeout, now))
            }
            (Some(seat), _) if self.summary().organised && !self.record.has_moved(seat) => {
                self.change(Cause::Forfeit, now, |next| {
                    next.drop_out(seat, Reason::Forfeit, Some(ResultCause::NoFirstMove), now)
                })
            }
            (Some(seat), Some(_)) if !self.summary().organised => abort(AbortReason::NoFirstMove, Some(seat)),
            (Some(seat), _) if self.summary().organised || self.everyone_has_moved() => {
                self.change(Cause::Abandoned, now, |next| next.drop_out(seat, Reason::Abandoned, None, now))
            }
            _ => abort(AbortReason::Expired, None),
        })
    }

    /// What a move by `seat`, after which it is `next`'s turn, does to the clocks.
    pub(super) fn clock_update(&self, seat: Seat, next: Seat, context: DecisionContext<'_>) -> Option<ClockUpdate> {
        let clock = self.summary().clock.as_ref()?;
        let runs = clock.running.is_some()
            || self.summary().seats_in_play().all(|other| other == seat || self.record.has_moved(other));
        Some(ClockUpdate {
            mover: clock.after_move(seat, context.now.play, context.lag_ms),
            next: runs.then_some(Turn { seat: next, since: context.now.play }),
        })
    }

    /// Runs the clock that should be running, after any change but a move.
    pub(super) fn settle_clock(&mut self, now: PlayTime) {
        let running = self.turn().filter(|_| !self.summary().is_live() || self.everyone_has_moved());
        if let Some(clock) = &mut self.record.summary.clock {
            clock.run(running, now);
        }
    }

    /// A seat that has stopped playing loses, unless nobody left has the means to win.
    pub(super) fn time_out(&mut self, seat: Seat, reason: Reason, now: Now) {
        let can_win = |other| self.game_in_progress().is_ok_and(|game| game.can_win(other));
        if self.summary().seats_in_play().any(|other| other != seat && can_win(other)) {
            self.drop_out(seat, reason, None, now);
        } else {
            self.end(Verdict::draw(reason), now);
        }
    }

    fn running_turn(&mut self) -> Option<&mut Turn> {
        self.record.summary.clock.as_mut()?.running.as_mut()
    }
}
