//! What is done to a match from outside it.

use super::cause::Cause;
use super::match_state::{Decision, MatchState, describe};
use crate::domain::error::{Code, Result};
use crate::domain::ids::PlayerId;
use crate::domain::record::{AbortReason, Departure, OfferKind, Reason, ResultCause, Status, Verdict};
use crate::domain::time::Now;

impl MatchState {
    pub(super) fn stop(&self, now: Now) -> Result<Decision> {
        match self.summary().status() {
            status if status.is_over() => Err(Code::NotAllowed.because(describe(status))),
            _ => Ok(self.aborted(AbortReason::Admin, None, now)),
        }
    }

    /// The store takes the ratings back, in the same commit.
    pub(super) fn void(&self, now: Now) -> Result<Decision> {
        match self.summary().status() {
            _ if self.summary().voided_at.is_some() => Ok(Decision::Unchanged),
            Status::Completed => {
                Ok(self.change(Cause::Voided, now, |next| next.record.summary.voided_at = Some(now.wall)))
            }
            _ => Err(Code::NotAllowed.because("only a match that has a result can be voided")),
        }
    }

    /// A player who is gone loses a game in progress, and holds up no other.
    pub(super) fn withdraw(&self, player: PlayerId, departure: Departure, now: Now) -> Decision {
        let summary = self.summary();
        let Some(seat) = summary.seat_of(player).or(summary.seat_kept_for(player)) else { return Decision::Unchanged };
        let (cause, reason, result_cause, abort_reason) = match departure {
            Departure::Banned => (Cause::Forfeit, Reason::Forfeit, ResultCause::Banned, AbortReason::Admin),
            Departure::Deleted => (Cause::Resigned, Reason::Resignation, ResultCause::Deleted, AbortReason::Player),
        };
        match summary.status() {
            Status::Waiting => self.aborted(abort_reason, Some(seat), now),
            Status::InProgress if self.require_in_play(seat).is_ok() => {
                self.change(cause, now, |next| next.drop_out(seat, reason, Some(result_cause), now))
            }
            _ if summary.rematch_seats().contains(&seat) => self.lapse(OfferKind::Rematch),
            _ => Decision::Unchanged,
        }
    }

    pub(super) fn aborted(&self, reason: AbortReason, seat: Option<u8>, now: Now) -> Decision {
        self.change(Cause::Aborted, now, |next| next.end(Verdict::Aborted { reason, seat }, now))
    }
}
