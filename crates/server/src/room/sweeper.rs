//! Opens a room for each match whose time is nearly up, so that it ends without being asked.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::time::sleep;

use super::hall::Hall;
use super::message::Request;
use super::state::Command;
use crate::error::Result;
use crate::record::PlayerId;

const SWEEP_EVERY: Duration = Duration::from_secs(30);
/// A sweep looks this far ahead, and a room whose deadline is this near stays in memory.
pub(super) const LOOK_AHEAD_MS: i64 = 90_000;
const OPENED_AT_A_TIME: usize = 16;

impl Hall {
    pub async fn keep_sweeping(self: Arc<Self>) {
        loop {
            self.sweep().await;
            sleep(SWEEP_EVERY).await;
        }
    }

    /// Answers whether every room opened. What fails is found again by the next sweep.
    pub async fn sweep(self: &Arc<Self>) -> bool {
        let services = &self.services;
        let Ok(due) = services.store.due_matches(services.timeline.now(), LOOK_AHEAD_MS).await else { return false };
        let opened: Vec<_> =
            stream::iter(due).map(|id| self.wake(id)).buffer_unordered(OPENED_AT_A_TIME).collect().await;
        // A crash may have come between a ban and its forfeits, or a join may have raced it.
        let _ = self.withdraw(None).await;
        opened.iter().all(Result::is_ok)
    }

    /// Ends the unfinished matches of a player who is banned or deleted; with `None`, of all such.
    pub async fn withdraw(self: &Arc<Self>, player: Option<PlayerId>) -> Result<()> {
        let seats = self.services.store.deserted_seats(player).await?;
        let commands = stream::iter(seats)
            .map(|(id, player, departure)| self.ask(id, Request::Command(Command::Withdraw(player, departure))));
        let outcomes: Vec<_> = commands.buffer_unordered(OPENED_AT_A_TIME).map(|view| view.map(drop)).collect().await;
        outcomes.into_iter().collect()
    }
}
