//! Has a match's built-in bots do their chores, by sending the room the same commands as people do.

use std::sync::Arc;
use std::time::Duration;

use boardhall_bots::Level;
use tokio_util::task::AbortOnDropHandle;

use super::hall::Hall;
use super::live::LiveMatch;
use super::message::Request;
use super::state::{Action, Chore, Command, Task};
use crate::error::Code;
use crate::limits::Hold;
use crate::record::{MatchId, OfferKind};

const RETRY_EVERY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Prompter {
    /// The `seq` that has been attended to.
    seq: u32,
    errand: Option<AbortOnDropHandle<()>>,
    bot_game: Option<Hold<()>>,
}

impl Prompter {
    /// Any change to the match drops what was being thought, and starts on what is needed now.
    pub fn prompt(&mut self, hall: &Arc<Hall>, id: MatchId, live: Option<&LiveMatch>) {
        let seq = live.map_or(0, |live| live.summary().seq);
        if seq != self.seq {
            self.seq = seq;
            let is_bot_game = live.map(LiveMatch::summary).is_some_and(|summary| {
                summary.ending.is_none() && summary.seats.iter().any(|seat| seat.computer().is_some())
            });
            self.bot_game = is_bot_game.then(|| hall.services.guard.bot_games.take((), 1)).flatten();
            let chore = live.and_then(LiveMatch::chore);
            self.errand = chore.map(|chore| AbortOnDropHandle::new(tokio::spawn(run(hall.clone(), id, chore))));
        }
    }
}

async fn run(hall: Arc<Hall>, id: MatchId, chore: Chore) {
    let player = chore.player;
    let Some(action) = decide(&hall, chore).await else { return };
    let command = || Request::Command(Command::Act(player, action.clone()));
    while hall.ask(id, command()).await.is_err_and(|error| error.code == Code::Unavailable) {
        tokio::time::sleep(RETRY_EVERY).await;
    }
}

async fn decide(hall: &Hall, chore: Chore) -> Option<Action> {
    let (thinkers, level) = (&hall.services.thinkers, Level::new(chore.level)?);
    let budget = Duration::from_millis(chore.budget_ms.unsigned_abs());
    Some(match chore.task {
        Task::Agree(kind) => Action::Agree(kind),
        Task::WeighDraw { game, seat } => {
            match thinkers.think(budget, move |bot, stop| bot.accepts_draw(&game, seat, stop)).await {
                Some(true) => Action::Agree(OfferKind::Draw),
                _ => Action::Decline(OfferKind::Draw),
            }
        }
        Task::Move { game, ply } => {
            // Should the search panic, the game still goes on.
            let any_move = game.legal_moves().pop();
            let chosen = thinkers.think(budget, move |bot, stop| bot.choose(&game, level, rand::random(), stop)).await;
            Action::Move { text: chosen.flatten().or(any_move)?, ply: Some(ply) }
        }
    })
}
