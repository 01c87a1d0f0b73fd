//! Plays for a match's built-in bots, by sending the room the same commands as people do.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use boardhall_bots::Level;
use tokio::time::{Instant, sleep};
use tokio_util::task::AbortOnDropHandle;

use super::bot_games::{BotGamePermit, IDLE_BOT_GAME};
use super::bot_pool::BotPool;
use super::context::RoomContext;
use super::live_match::LiveMatch;
use super::reply::Reply;
use super::request::{Envelope, RoomRequest};
use super::step::{ShardEvent, ShardSender, Step};
use crate::domain::{Action, BotAction, BotTask, BuiltInBot, Code, Command, MatchId, OfferKind, PlayerId, Summary};

const RETRY_EVERY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct BotDriver {
    /// The `seq` that the current task was started for.
    seq: u32,
    task: Option<AbortOnDropHandle<()>>,
    /// Counts the game, until this time.
    permit: Option<Box<(BotGamePermit, Instant)>>,
}

impl BotDriver {
    /// Any change to the match cancels the search under way, and starts on what is needed now.
    pub fn update(&mut self, live: Option<&LiveMatch>, step: &Step<'_>) {
        self.permit.take_if(|permit| permit.1 <= step.instant);
        let seq = live.map_or(0, |live| live.summary().seq);
        let earlier_seq = mem::replace(&mut self.seq, seq);
        if earlier_seq == seq {
            return;
        }
        let task = live.and_then(|live| Some((live.state.record.id, live.state.bot_task(step.now.play)?)));
        // Someone has only looked at a game that is loaded with nothing for its bots to do.
        let is_active = earlier_seq > 0 || task.is_some() || live.is_some_and(|live| live.origin.is_some());
        let earlier = self.permit.take().map(|permit| permit.0);
        self.permit = live.filter(|_| is_active).and_then(|live| {
            let player = opponent_of_bots(live.summary())?;
            let permit = earlier.or_else(|| step.context.bot_games.admit(player, live.origin).ok())?;
            Some(Box::new((permit, step.instant + IDLE_BOT_GAME)))
        });
        self.task = task.map(|(id, task)| {
            AbortOnDropHandle::new(tokio::spawn(run(step.context.clone(), step.events.clone(), id, task)))
        });
    }

    pub fn counted_until(&self) -> Option<Instant> {
        self.permit.as_ref().map(|permit| permit.1)
    }
}

/// The person in an unfinished match against built-in bots.
pub fn opponent_of_bots(summary: &Summary) -> Option<PlayerId> {
    let is_bot_game = summary.ending.is_none() && summary.seats.iter().any(|seat| seat.bot().is_some());
    summary.players().find(|&player| is_bot_game && BuiltInBot::from_id(player).is_none())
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
