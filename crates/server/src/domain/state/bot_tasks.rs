//! What the built-in bots of a match must do next.

use boardhall_core::{AnyGame, Seat};

use super::match_state::{MatchState, Stage};
use crate::domain::ids::PlayerId;
use crate::domain::record::OfferKind;
use crate::domain::time::PlayTime;

/// It leaves a tenth of a second for the search to unwind and the move to be stored.
const LONGEST_SEARCH_MS: i64 = 900;
/// A bot plans as if this many moves were always still to come.
const MOVES_TO_GO: i64 = 30;

pub struct BotTask {
    pub player: PlayerId,
    pub level: u8,
    pub budget_ms: i64,
    pub action: BotAction,
}

pub enum BotAction {
    Move { game: AnyGame, ply: u32 },
    ConsiderDraw { game: AnyGame, seat: Seat },
    Agree(OfferKind),
}

impl MatchState {
    /// The next thing for a bot to do. Offers come first, since a move would let them lapse.
    pub fn bot_task(&self, now: PlayTime) -> Option<BotTask> {
        let summary = self.summary();
        let bots = || summary.numbered_seats().filter_map(|(number, seat)| Some((number, seat.bot()?)));
        bots().next()?;
        let awaited = |kind| {
            let agreed = &summary.offers.as_ref()?.of(kind).agreed;
            let votes = |seat| kind == OfferKind::Rematch || summary.seats_in_play().any(|in_play| in_play == seat);
            bots().find(|&(seat, _)| !agreed.is_empty() && !agreed.contains(&seat) && votes(seat))
        };
        let always_accept = |kind| Some((awaited(kind)?, BotAction::Agree(kind)));
        let ((seat, bot), action) = match &self.stage {
            Stage::Over(_) => always_accept(OfferKind::Rematch)?,
            Stage::Open(game) => always_accept(OfferKind::Takeback)
                .or_else(|| {
                    awaited(OfferKind::Draw)
                        .map(|bot| (bot, BotAction::ConsiderDraw { game: game.clone(), seat: bot.0 }))
                })
                .or_else(|| {
                    let bot = bots().find(|&(seat, _)| Some(seat) == self.turn())?;
                    Some((bot, BotAction::Move { game: game.clone(), ply: self.record.moves.len() as u32 }))
                })?,
        };
        let affordable_ms = summary.clock.as_ref().map_or(i64::MAX, |clock| {
            let remaining = clock.remaining_ms(seat, now);
            (remaining / MOVES_TO_GO + clock.control.increment_ms / 2).min(remaining / 4)
        });
        // An offer must not be a way to run a bot's clock down.
        let share = if matches!(action, BotAction::Move { .. }) { 1 } else { 8 };
        let budget_ms = affordable_ms.min(LONGEST_SEARCH_MS) / share;
        Some(BotTask { player: bot.profile().id, level: bot.level, budget_ms, action })
    }
}
