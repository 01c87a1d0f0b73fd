//! What every room depends on.

use std::sync::Arc;

use boardhall_core::Catalogue;
use uuid::Uuid;

use super::bot_games::BotGames;
use super::bot_pool::BotPool;
use super::connections::ConnectionRegistry;
use super::remote_seats::RemoteSeats;
use crate::domain::{Action, Command, PlayerId, Result};
use crate::store::Store;
use crate::support::{BlockingPool, LiveSettings, Metrics, RateLimiter, TimeSource};

const LONG_GAME_PLIES: usize = 250;
const PLIES_SENT_PER_COMMAND: f64 = 1_000.0;

#[derive(Clone, Copy)]
pub struct RoomSettings {
    pub max_chat_messages: u32,
    pub first_move_ms: i64,
    pub away_ms: i64,
    pub grace_ms: i64,
}

pub struct RoomContext {
    pub settings: RoomSettings,
    pub club: LiveSettings,
    pub catalogue: Catalogue,
    pub store: Store,
    pub time: Arc<TimeSource>,
    pub metrics: Arc<Metrics>,
    pub connections: Arc<ConnectionRegistry>,
    pub remote_seats: Option<Arc<dyn RemoteSeats>>,
    pub bots: BotPool,
    pub bot_games: Arc<BotGames>,
    pub blocking: BlockingPool,
    pub chat_rate: RateLimiter<PlayerId>,
    /// Shared with the API, which charges every command but a move before it gets here.
    pub command_rate: Arc<RateLimiter<Uuid>>,
}

impl RoomContext {
    /// An offer sends the whole match to every watcher, and so does its answer. Its maker pays for that in commands, or
    /// two players could flood all who watch a long game.
    pub(super) fn charge_offer(&self, command: &Command, plies: usize, spectators: usize) -> Result<()> {
        match command {
            Command::Act(player, Action::Agree(_)) if plies > LONG_GAME_PLIES => {
                self.command_rate.surcharge(*player, (plies * spectators) as f64 / PLIES_SENT_PER_COMMAND)
            }
            _ => Ok(()),
        }
    }

    /// A move is free if it is played. If it changes nothing, or is costly, it counts like any other command.
    pub(super) fn charge_move(&self, command: &Command) -> Result<()> {
        match command {
            Command::Act(player, Action::Move { .. }) => self.command_rate.spend(*player),
            _ => Ok(()),
        }
    }
}
