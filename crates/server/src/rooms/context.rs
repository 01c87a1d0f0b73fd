//! What every room depends on.

use std::sync::Arc;

use boardhall_core::Catalogue;
use uuid::Uuid;

use super::bot_pool::BotPool;
use super::connections::ConnectionRegistry;
use crate::domain::{Action, ChatMode, Command, DecisionContext, Error, Now, PlayerId};
use crate::store::Store;
use crate::support::{Metrics, Quota, RateLimiter, TimeSource};

pub struct RoomSettings {
    pub chat_mode: ChatMode,
    pub max_chat_messages: u32,
    pub first_move_ms: i64,
    pub away_ms: i64,
}

pub struct RoomContext {
    pub settings: RoomSettings,
    pub catalogue: Catalogue,
    pub store: Store,
    pub time: Arc<TimeSource>,
    pub metrics: Arc<Metrics>,
    pub connections: Arc<ConnectionRegistry>,
    pub bots: BotPool,
    /// Counts without refusing, since a game that has begun must be able to load.
    pub bot_games: Quota<()>,
    pub chat_rate: RateLimiter<PlayerId>,
    /// Shared with the API, which charges every command but a move before it gets here.
    pub command_rate: Arc<RateLimiter<Uuid>>,
}

/// What a room knows of the seat to move, and its stored state does not.
#[derive(Clone, Copy)]
pub(super) struct MoverStatus {
    pub lag_ms: i64,
    pub unseen_ms: i64,
}

impl RoomContext {
    pub(super) fn for_decision(&self, now: Now, mover: MoverStatus) -> DecisionContext<'_> {
        DecisionContext {
            now,
            catalogue: &self.catalogue,
            first_move_ms: self.settings.first_move_ms,
            lag_ms: mover.lag_ms,
            away_in_ms: (self.settings.away_ms - mover.unseen_ms).max(0),
            new_id: Uuid::now_v7,
        }
    }

    /// A move counts against its player's rate only if it is refused. Returns the error to give them.
    pub(super) fn charge_refusal(&self, command: &Command, refusal: Error) -> Error {
        match command {
            Command::Act(player, Action::Move { .. }) => self.command_rate.spend(*player).err().unwrap_or(refusal),
            _ => refusal,
        }
    }
}
