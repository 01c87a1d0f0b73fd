//! How the writer gains, keeps and gives up its epoch: alone, or as one node of a cluster.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::time::sleep;
use uuid::Uuid;

use super::engine::Engine;
use super::events::{FencingError, StoreEvent};
use super::journal::{Journal, Progress};
use super::lease::Lease;
use super::play_time::PlayTimeCheckpoint;
use super::priority_readers::PriorityReaders;
use super::sql::{Connection, SqlError, SqlResult, with_timeout};
use super::{membership, recovery};
use crate::domain::Result;

const RETRY_EVERY: Duration = Duration::from_millis(250);
/// Seen twice in a row, since a process that has been paused finds every read overdue at first.
const READ_OUTAGE: Duration = Duration::from_secs(1);

/// One epoch's connection and journal.
pub struct Epoch {
    pub connection: Connection,
    pub journal: Journal,
}

pub struct EpochManager {
    pub engine: Engine,
    /// Tells this server's epochs from another's.
    pub instance: Uuid,
    pub lease: Option<Arc<Lease>>,
    pub checkpoint: PlayTimeCheckpoint,
    pub readers: PriorityReaders,
    /// How many upkeeps in a row have found that no read works.
    pub unreadable_ticks: u32,
}

impl EpochManager {
    pub async fn begin(&self, mut connection: Connection) -> SqlResult<Epoch> {
        let journal = match &self.lease {
            Some(lease) => membership::join(&mut connection, lease, self.checkpoint.now()).await?,
            None => recovery::take_over(&mut connection, self.instance).await?,
        };
        Ok(Epoch { connection, journal })
    }

    pub async fn renew_lease(&self, Epoch { connection, journal }: &mut Epoch) -> SqlResult<()> {
        let Some(lease) = &self.lease else { return Ok(()) };
        membership::renew(connection, lease, journal.epoch(), self.checkpoint.now()).await
    }

    /// Due once a second. An idle server must notice too that its database has gone, or is no longer its own.
    pub async fn check(&mut self, Epoch { connection, journal }: &mut Epoch) -> SqlResult<()> {
        if self.lease.is_some() {
            // A node that cannot read cannot check a token, so it gives its matches up as if its writer had failed.
            self.unreadable_ticks = if self.readers.outage() > READ_OUTAGE { self.unreadable_ticks + 1 } else { 0 };
            if self.unreadable_ticks > 1 {
                self.unreadable_ticks = 0;
                return Err(SqlError::NoReader);
            }
            return self.checkpoint.save_in_cluster(connection).await;
        }
        self.engine.check_in_place()?;
        if recovery::fencing_error(connection, self.instance, journal.progress()).await?.is_some() {
            return Err(SqlError::Fenced);
        }
        if self.checkpoint.is_due() {
            self.checkpoint.save(connection, journal.epoch()).await?;
        }
        Ok(())
    }

    /// A clean stop leaves nothing to recover.
    pub async fn end(&mut self, Epoch { connection, journal }: &mut Epoch) -> SqlResult<()> {
        if self.lease.is_some() {
            self.checkpoint.save_in_cluster(connection).await?;
            return membership::leave(connection, journal.epoch(), self.checkpoint.now()).await;
        }
        journal.trim(connection).await?;
        self.checkpoint.save(connection, journal.epoch()).await
    }

    /// Tries until a new epoch has begun. If the database is no longer this server's, it says so and never returns.
    pub async fn reacquire(&self, acknowledged: Progress, events: &mpsc::Sender<StoreEvent>) -> Epoch {
        if self.lease.is_some() {
            let (done, forgotten) = oneshot::channel();
            let _ = events.send(StoreEvent::LeaseLost(done)).await;
            let _ = forgotten.await;
        }
        let mut last_cause = String::new();
        loop {
            match self.try_to_regain(acknowledged).await {
                Ok(Ok(epoch)) => return epoch,
                Ok(Err(fencing_error)) => {
                    let _ = events.send(StoreEvent::Fenced(fencing_error)).await;
                    return std::future::pending().await;
                }
                Err(error) if error.to_string() == last_cause => {}
                Err(error) => {
                    tracing::warn!(%error, "the database is still down");
                    last_cause = error.to_string();
                }
            }
            sleep(RETRY_EVERY).await;
        }
    }

    async fn try_to_regain(&self, acknowledged: Progress) -> SqlResult<Result<Epoch, FencingError>> {
        if self.lease.is_some() {
            self.readers.probe().await?;
        }
        let (mut connection, claimed) = with_timeout(self.engine.reconnect()).await?;
        // A node has kept nothing in memory that the database could contradict.
        if self.lease.is_none()
            && let Some(fencing_error) = recovery::fencing_error(&mut connection, self.instance, acknowledged).await?
        {
            return Ok(Err(fencing_error));
        }
        if !claimed {
            return Err(SqlError::Fenced);
        }
        recovery::check_disk_space(&mut connection).await?;
        self.begin(connection).await.map(Ok)
    }
}
