//! The way in: hands each command to the rule that decides it.

use super::command::{Action, Command, DecisionContext};
use super::match_state::{Decision, MatchState};
use super::replay::Replay;
use crate::domain::error::{Code, Result};
use crate::domain::record::OfferKind;

impl MatchState {
    /// Whatever [`Self::expire`] finds due at the same moment must have been applied first.
    pub fn decide(&self, command: &Command, context: DecisionContext<'_>) -> Result<Decision> {
        let now = context.now;
        match command {
            Command::Join(entrant) => self.join(entrant, context),
            Command::Stop => self.stop(now),
            Command::Void => self.void(now),
            Command::Withdraw(player, departure) => Ok(self.withdraw(*player, *departure, now)),
            Command::Act(player, Action::Abort) if let Some(seat) = self.summary().seat_kept_for(*player) => {
                self.decline_invitation(seat, now)
            }
            Command::Act(player, action) => {
                let seat = self.summary().seat_of(*player);
                let seat = seat.ok_or_else(|| Code::Forbidden.because("you have no seat in this match"))?;
                match action {
                    Action::Move { text, ply } => self.play(seat, text, *ply, context),
                    Action::Resign => self.resign(seat, None, now),
                    Action::ResignAfter(fault) => self.resign(seat, Some((*fault).into()), now),
                    Action::Abort => self.abort(seat, now),
                    Action::Leave => self.leave(seat, now),
                    Action::Agree(kind) => self.agree(seat, *kind, context),
                    Action::Decline(kind) => self.decline(seat, *kind),
                    Action::AcceptRematch => self.accept_rematch(seat, context),
                    Action::Claim(kind) => self.claim(seat, *kind, context),
                }
            }
        }
    }

    /// The earlier position that deciding this command takes. Replaying is slow, so a room does that first, elsewhere.
    pub fn replay_for(&self, command: &Command) -> Option<Replay> {
        let Command::Act(player, action) = command else { return None };
        let seat = self.summary().seat_of(*player)?;
        let plies = match action {
            Action::Move { text, ply: Some(ply) } => {
                Some(*ply as usize).filter(|&ply| self.earlier_move(seat, ply).is_some_and(|it| !it.is_spelt(text)))?
            }
            Action::Agree(OfferKind::Takeback) => {
                let offer = self.offer(OfferKind::Takeback);
                self.plies_before_last_move(*offer.agreed.first().filter(|_| !offer.agreed.contains(&seat))?)
            }
            _ => return None,
        };
        Some(self.checkpoints.replay(&self.record, plies))
    }
}
