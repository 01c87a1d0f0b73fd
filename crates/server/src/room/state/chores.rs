//! What the built-in bots of a match owe it.

use boardhall_core::{AnyGame, Seat};

use super::{MatchState, Stage};
use crate::record::{OfferKind, PlayerId};
use crate::time::PlayTime;

/// It leaves a tenth of a second for the search to unwind and the move to be stored.
const LONGEST_THOUGHT_MS: i64 = 900;
/// A bot plans as if this many moves were always still to come.
const MOVES_TO_GO: i64 = 30;

pub struct Chore {
    pub player: PlayerId,
    pub level: u8,
    pub budget_ms: i64,
    pub task: Task,
}

pub enum Task {
    Move { game: AnyGame, ply: u32 },
    WeighDraw { game: AnyGame, seat: Seat },
    Agree(OfferKind),
}

impl MatchState {
    /// The next thing for a bot to do. Offers come first, since a move would let them lapse.
    pub fn chore(&self, now: PlayTime) -> Option<Chore> {
        let summary = self.summary();
        let bots = || summary.numbered_seats().filter_map(|(number, seat)| Some((number, seat.computer()?)));
        bots().next()?;
        let awaited = |kind| {
            let agreed = &summary.offers.as_ref()?.of(kind).agreed;
            let votes = |seat| kind == OfferKind::Rematch || summary.seats_in_play().any(|in_play| in_play == seat);
            bots().find(|&(seat, _)| !agreed.is_empty() && !agreed.contains(&seat) && votes(seat))
        };
        let gladly = |kind| Some((awaited(kind)?, Task::Agree(kind)));
        let ((seat, computer), task) = match &self.stage {
            Stage::Over(_) => gladly(OfferKind::Rematch)?,
            Stage::Open(game) => gladly(OfferKind::Takeback)
                .or_else(|| {
                    awaited(OfferKind::Draw).map(|bot| (bot, Task::WeighDraw { game: game.clone(), seat: bot.0 }))
                })
                .or_else(|| {
                    let bot = bots().find(|&(seat, _)| Some(seat) == self.turn())?;
                    Some((bot, Task::Move { game: game.clone(), ply: self.record.moves.len() as u32 }))
                })?,
        };
        let affordable_ms = summary.clock.as_ref().map_or(i64::MAX, |clock| {
            let remaining = clock.remaining_ms(seat, now);
            (remaining / MOVES_TO_GO + clock.control.increment_ms / 2).min(remaining / 4)
        });
        // An offer must not be a way to run a bot's clock down.
        let share = if matches!(task, Task::Move { .. }) { 1 } else { 8 };
        let budget_ms = affordable_ms.min(LONGEST_THOUGHT_MS) / share;
        Some(Chore { player: computer.persona().id, level: computer.level, budget_ms, task })
    }
}
