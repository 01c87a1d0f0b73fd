//! Taking a seat, and leaving one.

use boardhall_core::Seat;

use super::cause::Cause;
use super::command::{DecisionContext, Entrant};
use super::match_state::{Decision, MatchState, Stage, describe};
use crate::domain::error::{Code, Result};
use crate::domain::record::{AbortReason, HeldAs, Occupant, Reason, ResultCause, Status, Verdict};
use crate::domain::time::Now;

impl MatchState {
    pub(super) fn join(&self, entrant: &Entrant, context: DecisionContext<'_>) -> Result<Decision> {
        let (summary, now) = (self.summary(), context.now);
        if summary.seat_of(entrant.profile.id).is_some() {
            return Ok(Decision::Unchanged);
        }
        if summary.is_full() {
            return Err(Code::MatchFull.because("every seat is taken"));
        }
        if summary.status().is_over() {
            return Err(Code::NotInProgress.because(describe(summary.status())));
        }
        let is_wanted = |number| entrant.wanted_seat.is_none_or(|wanted| wanted == number);
        let open = (summary.numbered_seats())
            .find(|&(number, seat)| seat.occupant.is_none() && seat.invited.is_none() && is_wanted(number));
        let seat = summary.seat_kept_for(entrant.profile.id).or(open.map(|(number, _)| number));
        let seat = seat.ok_or_else(|| match entrant.wanted_seat {
            Some(wanted) => Code::MatchFull.because(format!("seat {wanted} is not free")),
            None => Code::Forbidden.because("the free seat is kept for someone else"),
        })?;
        Ok(self.change(Cause::Joined, now, |next| {
            next.sit(seat, entrant);
            if next.summary().is_full() && (context.is_everyone_here || !summary.waits_for_players) {
                next.start(now);
            }
        }))
    }

    pub(super) fn sit(&mut self, seat: Seat, entrant: &Entrant) {
        let summary = &mut self.record.summary;
        let rating = entrant.ratings.of(&summary.pool).whole();
        let seat = &mut summary.seats[usize::from(seat)];
        seat.occupant = Some(Occupant { player: entrant.profile.id, rating, rating_after: None });
        seat.held_as = seat.invited.take().map(|_| HeldAs::Invitee);
    }

    pub(super) fn start(&mut self, now: Now) {
        self.record.summary.started_at = Some(now.wall);
    }

    /// Frees a seat. One that was kept for its player is kept for them again, so the match is no more open than it was.
    pub(super) fn leave(&self, seat: Seat, now: Now) -> Result<Decision> {
        let summary = self.summary();
        if summary.status() != Status::Waiting {
            return Err(Code::NotAllowed.because(describe(summary.status())));
        }
        if summary.seats[usize::from(seat)].held_as == Some(HeldAs::Creator) || summary.players().count() == 1 {
            return Err(Code::NotAllowed.because("you made this match, so it can only be aborted"));
        }
        Ok(self.change(Cause::Left, now, |next| {
            let seat = &mut next.record.summary.seats[usize::from(seat)];
            let player = seat.occupant.take().map(|occupant| occupant.player);
            seat.invited = player.filter(|_| seat.held_as.take() == Some(HeldAs::Invitee));
        }))
    }

    pub(super) fn resign(&self, seat: Seat, cause: Option<ResultCause>, now: Now) -> Result<Decision> {
        self.game_in_progress()?;
        self.require_in_play(seat)?;
        Ok(self.change(Cause::Resigned, now, |next| next.drop_out(seat, Reason::Resignation, cause, now)))
    }

    pub(super) fn abort(&self, seat: Seat, now: Now) -> Result<Decision> {
        let status = self.summary().status();
        if status.is_over() {
            return Err(Code::NotAllowed.because(describe(status)));
        }
        self.require_in_play(seat)?;
        if self.summary().organised {
            return Err(Code::NotAllowed.because("an organiser made this match, so it can only be resigned"));
        }
        if self.everyone_has_moved() {
            return Err(Code::NotAllowed.because("every seat has moved, so the match can only be resigned"));
        }
        let verdict = Verdict::Aborted { reason: AbortReason::Player, seat: Some(seat) };
        Ok(self.change(Cause::Aborted, now, |next| next.end(verdict, now)))
    }

    pub(super) fn decline_invitation(&self, seat: Seat, now: Now) -> Result<Decision> {
        let status = self.summary().status();
        if status.is_over() {
            return Err(Code::NotAllowed.because(describe(status)));
        }
        let verdict = Verdict::Aborted { reason: AbortReason::Declined, seat: Some(seat) };
        Ok(self.change(Cause::Aborted, now, |next| next.end(verdict, now)))
    }

    /// Takes a seat out of the game. The last one left wins.
    pub(super) fn drop_out(&mut self, seat: Seat, reason: Reason, cause: Option<ResultCause>, now: Now) {
        let others: Vec<_> = self.summary().seats_in_play().filter(|&other| other != seat).collect();
        if let [other] = others[..] {
            let is_drawn = matches!(reason, Reason::Resignation | Reason::Forfeit)
                && self.game_in_progress().is_ok_and(|game| game.resignation_draws(seat));
            return self
                .end(Verdict::Completed { winner: (!is_drawn).then_some(other), reason, line: None, cause }, now);
        }
        self.record.summary.seats[usize::from(seat)].out_at = Some(self.record.moves.len() as u32);
        if let Some(offers) = &mut self.record.summary.offers {
            // They were made among other seats than now remain.
            offers.draw.agreed.clear();
            offers.takeback.agreed.clear();
        }
        if let Stage::Open(game) = &mut self.stage {
            game.retire(seat);
        }
    }

    pub(super) fn require_in_play(&self, seat: Seat) -> Result<()> {
        match self.summary().seats[usize::from(seat)].out_at {
            Some(_) => Err(Code::NotAllowed.because("you are out of this game")),
            None => Ok(()),
        }
    }

    pub(super) fn everyone_has_moved(&self) -> bool {
        self.summary().seats_in_play().all(|seat| self.record.has_moved(seat))
    }
}
