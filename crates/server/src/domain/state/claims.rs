//! Endings that one seat may demand.

use boardhall_core::Seat;

use super::cause::Cause;
use super::command::{ClaimKind, DecisionContext};
use super::match_state::{Decision, MatchState};
use crate::domain::error::{Code, Result};
use crate::domain::record::{Reason, Verdict};

impl MatchState {
    pub(super) fn claim(&self, seat: Seat, kind: ClaimKind, context: DecisionContext<'_>) -> Result<Decision> {
        let game = self.game_open_to(seat)?;
        let (now, absentee) = (context.now, game.turn());
        let refuse = |cause: &str| Err(Code::NotAllowed.because(cause.to_owned()));
        match kind {
            ClaimKind::Draw => match game.claimable_draw() {
                Some(rule) => Ok(self.change(Cause::Claim, now, |next| next.end(Verdict::draw(rule.into()), now))),
                None => {
                    refuse("a draw is claimed under draws: claim, at a third repetition or after fifty quiet moves")
                }
            },
            ClaimKind::Win if !self.summary().needs_presence() => {
                refuse("a win can be claimed only in a real-time match")
            }
            ClaimKind::Win if absentee == seat => refuse("a win can be claimed only on the absent player's turn"),
            ClaimKind::Win if self.summary().rated && !self.record.has_moved(absentee) => {
                refuse("a rated match cannot be won from a player who has not moved; the first-move limit will end it")
            }
            ClaimKind::Win if context.away_in_ms > 0 => refuse(&format!(
                "{} is not away; that takes {} s more with no sign of them",
                self.side(absentee),
                (context.away_in_ms + 999) / 1_000
            )),
            ClaimKind::Win => {
                Ok(self.change(Cause::Claim, now, |next| next.time_out(absentee, Reason::Abandoned, now)))
            }
        }
    }
}
