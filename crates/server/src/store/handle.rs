//! The handle through which everything reads and writes. Each table's file adds its own methods to it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::future::{BoxFuture, OptionFuture};
use tokio::sync::{Semaphore, mpsc, oneshot, watch};
use uuid::Uuid;

use super::lease::Lease;
use super::locks::Locks;
use super::priority_readers::PriorityReaders;
use super::sql::{Connection, Readers, SqlResult, with_timeout};
use super::writes::{Acknowledgement, RoomWrite, Transaction, WriteError, WriterRequest};
use crate::domain::{Code, MatchId, Result};

/// Callers wait while this many transactions are queued. Rooms never wait: each has at most one write queued.
pub(super) const QUEUED_TRANSACTIONS: usize = 8_192;

#[derive(Clone)]
pub struct Store {
    /// For lists, and whatever else no move waits for.
    pub(super) readers: Readers,
    pub(super) priority_readers: PriorityReaders,
    /// Present on PostgreSQL, for the writes of jobs.
    pub(super) background: Option<Readers>,
    /// Marked after each commit that may hold an event.
    pub(super) events_written: watch::Sender<()>,
    pub(super) writer: mpsc::UnboundedSender<WriterRequest>,
    pub(super) queue_permits: Arc<Semaphore>,
    pub(super) up: Arc<AtomicBool>,
    /// Tells this server's epochs from another's.
    pub(super) instance: Uuid,
    /// Present in a cluster.
    pub(super) lease: Option<Arc<Lease>>,
}

impl Store {
    pub fn is_up(&self) -> bool {
        self.up.load(Ordering::Acquire)
    }

    /// This node's lease, or nothing on a single server.
    pub fn lease(&self) -> Option<&Lease> {
        self.lease.as_deref()
    }

    /// Whether no other node can have taken what this one holds in memory.
    pub fn holds_lease(&self) -> bool {
        self.is_up() && self.lease().is_none_or(Lease::is_valid)
    }

    /// Whether a node of an older release is in the cluster. Nothing may then be stored that it would lose or misread.
    pub fn has_older_peers(&self) -> bool {
        self.lease().is_some_and(Lease::has_older_peers)
    }

    /// Refuses a use of `feature` for as long as [`Self::has_older_peers`].
    pub fn require_current_peers(&self, feature: &str) -> Result<()> {
        if self.has_older_peers() {
            return Err(Code::Unavailable.because(format!("{feature} must wait until every node has been upgraded")));
        }
        Ok(())
    }

    /// For how long the reads that moves depend on have been failing, or waiting.
    pub fn read_trouble(&self) -> Duration {
        self.priority_readers.trouble()
    }

    /// Tries such a read if the last one failed, so that the trouble ends even if no client asks.
    pub async fn retry_failed_reads(&self) {
        if self.priority_readers.is_failing() {
            let _ = self.priority_readers.probe().await;
        }
    }

    /// Adds a write to the next commit without waiting. Unless it is refused here, a [`Receipt`] follows.
    pub fn submit(&self, id: MatchId, write: RoomWrite) -> Result<(), WriteError> {
        self.require_up()?;
        self.send(WriterRequest::Room(id, write))
    }

    /// Succeeds when the database responds, and no write has failed since the last recovery.
    pub async fn check(&self) -> Result<()> {
        self.require_up()?;
        self.priority_readers.probe().await?;
        let (done, probed) = oneshot::channel();
        self.send(WriterRequest::Probe(done))?;
        Ok(probed.await.map_err(|_| WriteError::Refused)?)
    }

    /// Finishes the writes that are queued, then closes the database.
    pub async fn close(&self) {
        let (done, closed) = oneshot::channel();
        // The writer goes last, since SQLite's last connection is the one that tidies up.
        let _ = with_timeout(async {
            tokio::join!(
                self.readers.close(),
                self.priority_readers.close(),
                OptionFuture::from(self.background.as_ref().map(Readers::close))
            );
            Ok(())
        })
        .await;
        if self.send(WriterRequest::Close(done)).is_ok() {
            let _ = closed.await;
        }
    }

    pub(super) fn require_up(&self) -> Result<(), WriteError> {
        if self.is_up() { Ok(()) } else { Err(WriteError::Refused) }
    }

    /// Runs `work` inside the next commit, whole or not at all. In a cluster, that is the next in which its `locks`
    /// are free.
    pub(super) async fn transact<T, F>(&self, locks: Locks, work: F) -> Result<T, WriteError>
    where
        T: Send + 'static,
        F: for<'c> FnOnce(&'c mut Connection) -> BoxFuture<'c, SqlResult<T>> + Send + 'static,
    {
        let place = self.queue_permits.clone().acquire_owned().await.map_err(|_| WriteError::Refused)?;
        self.require_up()?;
        let (done, committed) = oneshot::channel();
        let transaction: Transaction = Box::new(|connection| {
            Box::pin(async move {
                let value = work(connection).await?;
                Ok(Box::new(move || drop(done.send(value))) as Acknowledgement)
            })
        });
        self.send(WriterRequest::Transaction(Box::new(locks), transaction, place))?;
        committed.await.map_err(|_| WriteError::InDoubt)
    }

    fn send(&self, request: WriterRequest) -> Result<(), WriteError> {
        self.writer.send(request).map_err(|_| WriteError::Refused)
    }
}
