//! What a room is given each time that it runs, and the events that make it run again.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use boardhall_core::AnyGame;
use futures_util::FutureExt;
use tokio::sync::mpsc;
use tokio::time::Instant;

use super::context::RoomContext;
use super::loader::LoadedMatch;
use super::request::Envelope;
use crate::domain::{Error, MatchId, Now, Result};
use crate::store::Receipt;
use crate::support::ClockStatus;

/// One run of one room, with its shard locked. The clock is read once for all of it.
pub struct Step<'a> {
    pub context: &'a Arc<RoomContext>,
    pub events: &'a ShardSender,
    pub now: Now,
    pub instant: Instant,
    pub status: ClockStatus,
}

/// Unbounded, since a room waits for one thing at a time and a subscription leaves once.
pub type ShardSender = mpsc::UnboundedSender<ShardEvent>;

/// Work for a shard's own task.
pub enum ShardEvent {
    /// One commit's receipts, for this shard's rooms.
    Committed(Vec<Receipt>),
    Finished(MatchId, Box<TaskResult>),
    Request(MatchId, Box<Envelope>),
    /// The room had more to do, and stopped so that others could run.
    Continue(MatchId),
    /// A room's deadline is now the shard's earliest, or the shard has closed.
    CheckTimers,
}

/// The result of slow work that a room ran outside its shard.
pub enum TaskResult {
    JournalFolded,
    NeedsClaim,
    Loaded(Box<LoadedMatch>),
    Replayed(AnyGame),
    Failed(Error),
}

impl Step<'_> {
    /// Runs `work` as a task of its own, and brings its result back to the room. A panic becomes an error.
    pub fn spawn(&self, id: MatchId, work: impl Future<Output = Result<TaskResult>> + Send + 'static) {
        let events = self.events.clone();
        tokio::spawn(async move {
            let result = AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|_| Err(Error::interrupted()));
            let _ = events.send(ShardEvent::Finished(id, Box::new(result.unwrap_or_else(TaskResult::Failed))));
        });
    }
}
