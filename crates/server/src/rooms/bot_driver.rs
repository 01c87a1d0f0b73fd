//! Plays for a match's built-in bots, by sending the room the same commands as people do.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use boardhall_bots::Level;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use super::bot_pool::BotPool;
use super::context::RoomContext;
use super::reply::Reply;
use super::request::{Envelope, RoomRequest};
use super::step::{ShardEvent, ShardSender, Step};
use crate::domain::{Action, BotAction, BotTask, Code, Command, MatchId, MatchState, OfferKind};
use crate::support::Permit;

const RETRY_EVERY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct BotDriver {
    /// The `seq` that the current task was started for.
    seq: u32,
    task: Option<AbortOnDropHandle<()>>,
    bot_game: Option<Permit<()>>,
}

impl BotDriver {
    /// Any change to the match cancels the search under way, and starts on what is needed now.
    pub fn update(&mut self, state: Option<&MatchState>, step: &Step<'_>) {
        let seq = state.map_or(0, |state| state.summary().seq);
        if mem::replace(&mut self.seq, seq) == seq {
            return;
        }
        let is_bot_game = state
            .map(MatchState::summary)
            .is_some_and(|summary| summary.ending.is_none() && summary.seats.iter().any(|seat| seat.bot().is_some()));
        self.bot_game = is_bot_game.then(|| step.context.bot_games.take((), 1)).flatten();
        self.task = state.and_then(|state| {
            let task = state.bot_task(step.now.play)?;
            let running = run(step.context.clone(), step.events.clone(), state.record.id, task);
            Some(AbortOnDropHandle::new(tokio::spawn(running)))
        });
    }
}

async fn run(context: Arc<RoomContext>, events: ShardSender, id: MatchId, task: BotTask) {
    let player = task.player;
    let Some(action) = choose(&context.bots, task).await else { return };
    loop {
        let (reply, replied) = Reply::channel();
        let request = RoomRequest::Command { command: Command::Act(player, action.clone()), reply };
        let _ = events.send(ShardEvent::Request(id, Box::new(Envelope::new(request, context.time.now()))));
        if !replied.await.is_err_and(|error| error.code == Code::Unavailable) {
            return;
        }
        sleep(RETRY_EVERY).await;
    }
}

async fn choose(pool: &BotPool, task: BotTask) -> Option<Action> {
    let level = Level::new(task.level)?;
    let budget = Duration::from_millis(task.budget_ms.unsigned_abs());
    Some(match task.action {
        BotAction::Agree(kind) => Action::Agree(kind),
        BotAction::ConsiderDraw { game, seat } => {
            match pool.search(budget, move |bot, stop| bot.accepts_draw(&game, seat, stop)).await {
                Some(true) => Action::Agree(OfferKind::Draw),
                _ => Action::Decline(OfferKind::Draw),
            }
        }
        BotAction::Move { game, ply } => {
            // Should the search panic, the game still goes on.
            let any_move = game.legal_moves().pop();
            let chosen = pool.search(budget, move |bot, stop| bot.choose(&game, level, rand::random(), stop)).await;
            Action::Move { text: chosen.flatten().or(any_move)?, ply: Some(ply) }
        }
    })
}
