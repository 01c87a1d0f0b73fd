//! All the SQL. Reads share a pool; writes queue for one writer, which commits
//! whatever has gathered as one transaction.

mod batch;
mod chat;
mod engine;
#[cfg(test)]
mod index_tests;
mod journal;
mod leaderboards;
mod lease;
mod listing;
mod matches;
mod membership;
mod owners;
mod pacing;
mod play_time;
mod players;
mod rating_system;
mod ratings;
mod recovery;
mod sql;
mod tenure;
mod tokens;
mod transfer;
mod writer;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::sync::{mpsc, oneshot};
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

pub use chat::ChatFilter;
pub use engine::{OpenError, backup, is_sqlite};
pub use leaderboards::Leaderboard;
pub use lease::{Lease, Node, NodeId, Standing};
pub use listing::MatchFilter;
pub use matches::Save;
pub use players::{Credentials, Declined, Member, NewPlayer, PlayerEdit, StoredName};
pub use recovery::Usurpation;
pub use tokens::{HeldToken, NewToken, TokenHash};
pub use transfer::transfer;

use crate::error::{Code, Error, Result};
use crate::metrics::Metrics;
use crate::ratings::RatingSystem;
use crate::record::MatchId;
use crate::time::Timeline;
use batch::Write;
use engine::{Access, Engine, IfMissing};
use play_time::Timekeeper;
use sql::{Connection, Readers, SqlResult};
use tenure::Tenure;
use writer::{Order, Writer};

/// Senders wait when this many writes are queued.
const QUEUE: usize = 8_192;

/// Why a write was not acknowledged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteError {
    /// It was never sent to the database.
    Refused,
    /// It may have landed. Nothing can be loaded until recovery has settled that.
    InDoubt,
}

impl From<WriteError> for Error {
    fn from(_: WriteError) -> Self {
        Code::Unavailable.because("the database cannot be written just now")
    }
}

/// What the store needs others to know.
#[derive(Debug)]
pub enum Signal {
    /// These matches hold the journal's oldest moves: saving them lets it be trimmed.
    Fold(Vec<MatchId>),
    /// Writing works again, and every write that was in doubt is settled.
    Recovered,
    /// This node's rooms may be another's by now. It writes again only once told that they are forgotten.
    Dispossessed(oneshot::Sender<()>),
    /// Nothing held in memory can be trusted.
    Superseded(Usurpation),
}

pub struct Settings {
    pub metrics: Arc<Metrics>,
    pub ratings: Arc<dyn RatingSystem>,
    /// Whether `ratings` may take over from another system that has rated games.
    pub may_change_ratings: bool,
    /// A match is asked to fold once its oldest journalled move is this old.
    pub fold_after: Duration,
    pub timeline: Arc<Timeline>,
    /// Present in a cluster.
    pub lease: Option<Arc<Lease>>,
}

#[derive(Clone)]
pub struct Store {
    readers: Readers,
    orders: mpsc::Sender<Order>,
    up: Arc<AtomicBool>,
    instance: Uuid,
    lease: Option<Arc<Lease>>,
}

impl Store {
    /// Opens, migrates and recovers the database.
    pub async fn open(url: &str, settings: Settings) -> Result<(Self, mpsc::Receiver<Signal>), OpenError> {
        let lease = settings.lease.clone();
        let access = if lease.is_some() { Access::Shared } else { Access::Sole };
        let (engine, mut connection) = Engine::open(url, IfMissing::Create, access).await?;
        let adopted =
            rating_system::adopt(&mut connection, engine.place(), &*settings.ratings, settings.may_change_ratings);
        if let Err(error) = adopted.await {
            connection.close().await;
            return Err(error);
        }
        let readers = engine.readers();
        let (orders, inbox) = mpsc::channel(QUEUE);
        let (signals, signalled) = mpsc::channel(16);
        let up = Arc::new(AtomicBool::new(true));
        let timekeeper = (Timekeeper::start(&mut connection, settings.timeline.clone()).await)
            .map_err(|error| OpenError::failed(engine.place(), error))?;
        let instance = lease.as_ref().map_or_else(Uuid::new_v4, |lease| lease.node);
        let retiring = (lease.as_ref().and(engine.connector())).map(|connector| {
            AbortOnDropHandle::new(tokio::spawn(membership::keep_retiring(readers.clone(), connector)))
        });
        let tenure = Tenure { engine, instance, lease: lease.clone(), timekeeper, _retiring: retiring };
        Writer { tenure, inbox, signals, settings, up: up.clone() }.start(connection).await?;
        Ok((Self { readers, orders, up, instance, lease }, signalled))
    }

    pub fn is_up(&self) -> bool {
        self.up.load(Ordering::Acquire)
    }

    /// Succeeds when the database answers, and no write has failed since the last recovery.
    pub async fn check(&self) -> Result<()> {
        self.require_up()?;
        self.readers.fetch("SELECT epoch FROM hall", &[]).await?;
        let (done, answered) = oneshot::channel();
        self.orders.send(Order::Probe(done)).await.map_err(|_| WriteError::Refused)?;
        Ok(answered.await.map_err(|_| WriteError::Refused)?)
    }

    /// Finishes the writes that are queued, then lets go of the database.
    pub async fn close(&self) {
        let (done, closed) = oneshot::channel();
        // The writer goes last, since SQLite's last connection is the one that tidies up.
        let _ = sql::patiently(async {
            self.readers.close().await;
            Ok(())
        })
        .await;
        if self.orders.send(Order::Close(done)).await.is_ok() {
            let _ = closed.await;
        }
    }

    fn require_up(&self) -> Result<(), WriteError> {
        if self.is_up() { Ok(()) } else { Err(WriteError::Refused) }
    }

    async fn write<T>(&self, write: impl FnOnce(oneshot::Sender<T>) -> Write) -> Result<T, WriteError> {
        self.require_up()?;
        let (done, committed) = oneshot::channel();
        self.orders.send(Order::Write(write(done))).await.map_err(|_| WriteError::Refused)?;
        committed.await.map_err(|_| WriteError::InDoubt)
    }

    /// Runs `work` inside the next commit, whole or not at all.
    async fn transact<T, F>(&self, work: F) -> Result<T, WriteError>
    where
        T: Send + 'static,
        F: for<'c> FnOnce(&'c mut Connection) -> BoxFuture<'c, SqlResult<T>> + Send + 'static,
    {
        self.write(|done| {
            Write::Work(Box::new(|connection| {
                Box::pin(async move {
                    let value = work(connection).await?;
                    Ok(batch::acknowledgement(done, value))
                })
            }))
        })
        .await
    }
}
