//! Playing a move.

use boardhall_core::Seat;

use super::command::DecisionContext;
use super::match_state::{AcceptedMove, Change, Decision, MatchState};
use crate::domain::error::{Code, Result};
use crate::domain::limits::MOVES_PER_MATCH;
use crate::domain::record::{JournalEntry, MoveRecord, Reason, Verdict};

impl MatchState {
    pub(super) fn play(
        &self,
        seat: Seat,
        text: &str,
        ply: Option<u32>,
        context: DecisionContext<'_>,
    ) -> Result<Decision> {
        let now = context.now;
        let ply = ply.map(|ply| ply as usize);
        if ply.is_some_and(|ply| self.is_repeat(seat, text, ply, context)) {
            return Ok(Decision::Unchanged);
        }
        let game = self.game_in_progress()?;
        let plies = self.record.moves.len();
        if let Some(ply) = ply.filter(|&ply| ply != plies) {
            return Err(Code::StaleMove.because(format!("the move is for ply {ply}, but the match is at ply {plies}")));
        }
        if self.summary().seats_in_play().all(|in_play| in_play != seat) {
            return Err(Code::NotYourTurn.because("you are out of this game"));
        }
        if game.turn() != seat {
            return Err(Code::NotYourTurn.because(format!("it is {}'s turn", self.side(game.turn()))));
        }
        let mut after = game.clone();
        let played = after.play(text).map_err(|error| Code::IllegalMove.because(error.to_string()))?;
        let clock_update = self.clock_update(seat, after.turn(), context);
        let entry = JournalEntry {
            match_id: self.record.id,
            seq: self.summary().seq + 1,
            at: now.wall,
            played: MoveRecord { clock_ms: clock_update.map(|update| update.mover.remaining_ms), ..(&played).into() },
            clock_update,
        };
        let accepted = AcceptedMove { entry, game: after };
        let too_long = || (plies + 1 >= MOVES_PER_MATCH).then(|| Verdict::draw(Reason::MoveRule));
        let Some(verdict) = played.outcome.map(Verdict::from).or_else(too_long) else {
            return Ok(Decision::Move(accepted));
        };
        let mut next = self.clone();
        next.apply(accepted);
        next.end(verdict, now);
        Ok(Decision::Change(Box::new(Change { next, cause: None, rematch: None })))
    }

    pub(super) fn earlier_move(&self, seat: Seat, ply: usize) -> Option<&MoveRecord> {
        self.record.moves.get(ply).filter(|earlier| earlier.seat == seat)
    }

    /// Whether `seat` played this very move at `ply`, however it is spelt now.
    fn is_repeat(&self, seat: Seat, text: &str, ply: usize, context: DecisionContext<'_>) -> bool {
        let Some(earlier) = self.earlier_move(seat, ply) else { return false };
        earlier.is_spelt(text)
            || self
                .game_after(ply, context)
                .is_ok_and(|game| game.preview(text).is_ok_and(|played| played.text == earlier.text))
    }
}
