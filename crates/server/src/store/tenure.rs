//! How the writer gains, keeps and gives up its epoch: alone, or as one node of a cluster.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use super::engine::Engine;
use super::journal::{Journal, Progress};
use super::play_time::Timekeeper;
use super::sql::{Connection, SqlError, SqlResult, patiently};
use super::{Lease, Signal, Usurpation, membership, recovery};

const RETRY_EVERY: Duration = Duration::from_millis(250);

/// One epoch's connection and journal.
pub struct Session {
    pub connection: Connection,
    pub journal: Journal,
}

pub struct Tenure {
    pub engine: Engine,
    /// Tells this server's epochs from another's.
    pub instance: Uuid,
    pub lease: Option<Arc<Lease>>,
    pub timekeeper: Timekeeper,
    pub _retiring: Option<AbortOnDropHandle<()>>,
}

impl Tenure {
    pub async fn begin(&self, mut connection: Connection) -> SqlResult<Session> {
        let journal = match &self.lease {
            Some(lease) => membership::join(&mut connection, lease, self.timekeeper.now()).await?,
            None => recovery::take_over(&mut connection, self.instance).await?,
        };
        Ok(Session { connection, journal })
    }

    /// Due once a second. An idle server must notice too that its database has gone, or is no longer its own.
    pub async fn keep(&mut self, Session { connection, journal }: &mut Session) -> SqlResult<()> {
        if let Some(lease) = &self.lease {
            self.timekeeper.mark_among_nodes(connection).await?;
            return lease.renew(connection, journal.epoch(), self.timekeeper.now()).await;
        }
        self.engine.check_in_place()?;
        if recovery::usurpation(connection, self.instance, journal.progress()).await?.is_some() {
            return Err(SqlError::Fenced);
        }
        if self.timekeeper.is_due() {
            self.timekeeper.mark(connection, journal.epoch()).await?;
        }
        Ok(())
    }

    /// A clean stop leaves nothing to recover.
    pub async fn end(&mut self, Session { connection, journal }: &mut Session) -> SqlResult<()> {
        if self.lease.is_some() {
            self.timekeeper.mark_among_nodes(connection).await?;
            return membership::leave(connection, journal.epoch(), self.timekeeper.now()).await;
        }
        journal.trim(connection).await?;
        self.timekeeper.mark(connection, journal.epoch()).await
    }

    /// Tries until a new epoch has begun. If the database is no longer this server's, it says so and never returns.
    pub async fn regain(&self, acknowledged: Progress, signals: &mpsc::Sender<Signal>) -> Session {
        if self.lease.is_some() {
            let (done, forgotten) = oneshot::channel();
            let _ = signals.send(Signal::Dispossessed(done)).await;
            let _ = forgotten.await;
        }
        let mut last_cause = String::new();
        loop {
            match self.try_to_regain(acknowledged).await {
                Ok(Ok(session)) => return session,
                Ok(Err(usurpation)) => {
                    let _ = signals.send(Signal::Superseded(usurpation)).await;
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

    async fn try_to_regain(&self, acknowledged: Progress) -> SqlResult<Result<Session, Usurpation>> {
        let (mut connection, claimed) = patiently(self.engine.reconnect()).await?;
        // A node has kept nothing in memory that the database could contradict.
        if self.lease.is_none()
            && let Some(usurpation) = recovery::usurpation(&mut connection, self.instance, acknowledged).await?
        {
            return Ok(Err(usurpation));
        }
        if !claimed {
            return Err(SqlError::Fenced);
        }
        recovery::prove_room(&mut connection).await?;
        self.begin(connection).await.map(Ok)
    }
}
