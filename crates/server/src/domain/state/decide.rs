//! The way in: hands each command to the rule that decides it.

use super::command::{Action, Command, DecisionContext};
use super::match_state::{Decision, MatchState};
use crate::domain::error::{Code, Result};
use crate::domain::record::OfferKind;

impl MatchState {
    /// Whatever [`Self::expire`] finds due at the same moment must have been applied first.
    pub fn decide(&self, command: &Command, context: DecisionContext<'_>) -> Result<Decision> {
        let now = context.now;
        match command {
            Command::Join(entrant) => self.join(entrant, now),
            Command::Stop => self.stop(now),
            Command::Withdraw(player, departure) => Ok(self.withdraw(*player, *departure, now)),
            Command::Act(player, Action::Abort) if let Some(seat) = self.summary().seat_kept_for(*player) => {
                self.decline_invitation(seat, now)
            }
            Command::Act(player, action) => {
                let seat = self.summary().seat_of(*player);
                let seat = seat.ok_or_else(|| Code::Forbidden.because("you have no seat in this match"))?;
                match action {
                    Action::Move { text, ply } => self.play(seat, text, *ply, context),
                    Action::Resign => self.resign(seat, now),
                    Action::Abort => self.abort(seat, now),
                    Action::Agree(kind) => self.agree(seat, *kind, context),
                    Action::Decline(kind) => self.decline(seat, *kind, now),
                    Action::Claim(kind) => self.claim(seat, *kind, context),
                }
            }
        }
    }

    /// Whether deciding this command may replay the game from its start, which is slow in a long one.
    pub fn needs_replay(&self, command: &Command) -> bool {
        let Command::Act(player, action) = command else { return false };
        let Some(seat) = self.summary().seat_of(*player) else { return false };
        match action {
            Action::Move { text, ply: Some(ply) } => {
                self.earlier_move(seat, *ply as usize).is_some_and(|earlier| !earlier.is_spelt(text))
            }
            Action::Agree(OfferKind::Takeback) => !self.offer(OfferKind::Takeback).agreed.is_empty(),
            _ => false,
        }
    }
}
