//! The rest of the server, as rooms see it.

use std::sync::Arc;

use boardhall_core::Catalogue;
use tokio_util::sync::CancellationToken;

use super::chat::ChatMode;
use super::state::{Action, Command};
use crate::error::Result;
use crate::limits::{Guard, Limits, Rate};
use crate::metrics::Metrics;
use crate::peers::Peers;
use crate::record::PlayerId;
use crate::sockets::Switchboard;
use crate::store::Store;
use crate::thinking::Thinkers;
use crate::time::Timeline;

pub struct Services {
    pub store: Store,
    pub catalogue: Catalogue,
    pub switchboard: Arc<Switchboard>,
    pub peers: Peers,
    pub timeline: Arc<Timeline>,
    pub limits: Limits,
    pub metrics: Arc<Metrics>,
    pub guard: Arc<Guard>,
    pub thinkers: Thinkers,
    pub chat_mode: ChatMode,
    pub first_move_ms: i64,
    pub away_ms: i64,
    pub chat_rate: Rate<PlayerId>,
    /// Cancelled when the server starts to stop.
    pub stopping: CancellationToken,
}

impl Services {
    /// Other commands were counted as they came in; a move counts only if it is refused.
    pub(super) fn count_refused(&self, command: &Command) -> Result<()> {
        match command {
            Command::Act(player, Action::Move { .. }) => self.guard.commands.spend(*player),
            _ => Ok(()),
        }
    }
}
