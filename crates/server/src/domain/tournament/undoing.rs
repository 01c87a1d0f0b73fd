//! Taking back a wrong tap, in a tournament on real boards. Online, the games that it led to have been made.

use std::sync::Arc;

use super::record::{Round, Tournament};
use super::settings::Venue;
use crate::domain::error::{Code, Result};

impl Tournament {
    pub fn clear_outcome(&mut self, round: usize, board: usize) -> Result<()> {
        let found = self.latest_round_on_boards(round)?.boards.get_mut(board.wrapping_sub(1));
        found.ok_or_else(|| Code::NotFound.because(format!("there is no board {board} in round {round}")))?.outcome =
            None;
        self.head.next_round_at = None;
        Ok(())
    }

    pub fn unpair(&mut self, round: usize) -> Result<()> {
        let boards = &self.latest_round_on_boards(round)?.boards;
        if boards.iter().any(|board| board.outcome.is_some_and(|outcome| outcome.is_played())) {
            return Err(Code::NotAllowed.because(format!("round {round} has results; clear them first")));
        }
        self.rounds.pop();
        self.head.next_round_at = None;
        Ok(())
    }

    fn latest_round_on_boards(&mut self, round: usize) -> Result<&mut Round> {
        self.require_unfinished()?;
        let (count, venue) = (self.rounds.len(), self.head.settings.venue);
        match self.rounds.last_mut() {
            _ if !(1..=count).contains(&round) => {
                Err(Code::NotFound.because(format!("round {round} has not been paired")))
            }
            Some(latest) if round == count && venue == Venue::Board => Ok(Arc::make_mut(latest)),
            _ => Err(Code::NotAllowed.because("this is only for the latest round of a tournament on real boards")),
        }
    }
}
