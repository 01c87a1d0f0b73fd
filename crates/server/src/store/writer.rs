//! The one task that writes: it commits batches while it can, and recovers when it cannot.

use std::mem;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep};

use super::batch::{Batch, LockingWrite};
use super::engine::OpenError;
use super::epoch::{Epoch, EpochManager};
use super::events::StoreEvent;
use super::journal::Progress;
use super::lease::RENEW_EVERY;
use super::pacing::Pacing;
use super::sql::{Connection, SqlError, SqlResult};
use super::writes::{Receipt, WriteError, WriterRequest};
use crate::domain::{RatingSystem, Result};
use crate::support::{Metrics, TimeSource};

const LARGEST_BATCH: usize = 1_024;
const UPKEEP_EVERY: Duration = Duration::from_secs(1);
const RETRY_LOCKS_AFTER: Duration = Duration::from_millis(5);

pub struct StoreSettings {
    pub metrics: Arc<Metrics>,
    pub time: Arc<TimeSource>,
    pub rating_system: Arc<dyn RatingSystem>,
    /// A match is asked to fold once its oldest journalled move is this old.
    pub fold_after: Duration,
}

/// Whom to tell once the writer has closed; nobody, if every handle was dropped without asking it to.
type Closing = Option<oneshot::Sender<()>>;

pub(super) struct Writer {
    pub epochs: EpochManager,
    pub inbox: mpsc::UnboundedReceiver<WriterRequest>,
    pub receipts: mpsc::UnboundedSender<Vec<Receipt>>,
    pub events: mpsc::Sender<StoreEvent>,
    pub settings: StoreSettings,
    pub up: Arc<AtomicBool>,
    pub events_written: watch::Sender<()>,
    /// Writes whose locks another node held at the last commit.
    pub postponed: Vec<LockingWrite>,
}

impl Writer {
    pub async fn start(self, connection: Connection) -> Result<(), OpenError> {
        let place = self.epochs.engine.place();
        let epoch = self.epochs.begin(connection).await.map_err(|error| OpenError::failed(place, error))?;
        tracing::info!("opened {place}");
        tokio::spawn(self.run(epoch));
        Ok(())
    }

    async fn run(mut self, mut epoch: Epoch) {
        let closing = loop {
            let served = self.serve(&mut epoch).await;
            let _ = self.receipts.send(self.postponed.drain(..).filter_map(LockingWrite::refuse).collect());
            match served {
                Ok(closing) => {
                    epoch.connection.close().await;
                    break closing;
                }
                Err(error) => tracing::error!(%error, "the database failed; refusing commands until it is back"),
            }
            let acknowledged = epoch.journal.progress();
            drop(epoch);
            match self.recover(acknowledged).await {
                Ok(recovered) => epoch = recovered,
                Err(closing) => break closing,
            }
            tracing::info!("the database is back");
            self.epochs.checkpoint.resume();
            self.up.store(true, Ordering::Release);
            // A commit that was in doubt may have held some.
            self.events_written.send_replace(());
            let _ = self.events.send(StoreEvent::Recovered).await;
        };
        self.up.store(false, Ordering::Release);
        self.inbox.close();
        while let Some(request) = self.inbox.recv().await {
            fail(request, &self.receipts);
        }
        drop(self);
        if let Some(done) = closing {
            let _ = done.send(());
        }
    }

    async fn serve(&mut self, epoch: &mut Epoch) -> SqlResult<Closing> {
        let mut upkeep = interval(UPKEEP_EVERY);
        upkeep.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut renewals = interval(RENEW_EVERY);
        renewals.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let is_clustered = self.epochs.lease.is_some();
        let mut requests = Vec::new();
        let mut pacing = Pacing::new(Instant::now());
        loop {
            tokio::select! {
                biased;
                // First, so that a renewal stores no play time that an overdue check would take back.
                _ = upkeep.tick() => self.upkeep(epoch).await?,
                _ = renewals.tick(), if is_clustered => {
                    let renewed = self.epochs.renew_lease(epoch).await;
                    self.go_down_on(renewed)?;
                }
                count = self.inbox.recv_many(&mut requests, LARGEST_BATCH) => {
                    pacing.gather(&mut self.inbox, &mut requests, LARGEST_BATCH).await;
                    let mut batch = Batch::new(is_clustered, mem::take(&mut self.postponed), requests.len());
                    let mut closing = None;
                    let mut probes = Vec::new();
                    for request in requests.drain(..) {
                        match request {
                            WriterRequest::Room(id, write) => batch.add(id, write),
                            WriterRequest::Transaction(locks, transaction, _place) => batch.add_transaction(*locks, transaction),
                            WriterRequest::Probe(done) => probes.push(done),
                            WriterRequest::Close(done) => closing = Some(done),
                        }
                    }
                    pacing.note_commit(Instant::now(), batch.size());
                    let committed = self.commit(epoch, batch).await;
                    if closing.is_some() || count == 0 {
                        if committed.is_ok() {
                            // If this fails, it is recovered from like a crash.
                            let _ = self.epochs.end(epoch).await;
                        }
                        return Ok(closing);
                    }
                    committed?;
                    if !probes.is_empty() {
                        let probed = epoch.connection.fetch("SELECT 1", &[]).await;
                        self.go_down_on(probed.map(drop))?;
                        probes.into_iter().for_each(|done| _ = done.send(()));
                    }
                }
                // The wait is only set up if it is needed, as this loop runs for every commit.
                () = async { sleep(RETRY_LOCKS_AFTER).await }, if !self.postponed.is_empty() => {
                    let batch = Batch::new(is_clustered, mem::take(&mut self.postponed), 0);
                    self.commit(epoch, batch).await?;
                }
            }
        }
    }

    async fn commit(&mut self, epoch: &mut Epoch, mut batch: Batch) -> SqlResult<()> {
        if batch.size() > 0 {
            let began = std::time::Instant::now();
            let committing = batch.commit(epoch, &*self.settings.rating_system, self.epochs.lease.as_deref());
            let committed = AssertUnwindSafe(committing).catch_unwind().await.unwrap_or(Err(SqlError::Panicked));
            // Going down comes before the receipts, so that a room in doubt cannot reload too early.
            let committed = self.go_down_on(committed);
            if committed.is_ok() {
                epoch.journal.commit();
                self.postponed = batch.take_postponed();
                if batch.may_have_events() {
                    self.events_written.send_replace(());
                }
                self.settings.metrics.committed(batch.size(), began.elapsed());
            }
            let _ = self.receipts.send(batch.finish(committed.as_ref().copied().map_err(|_| WriteError::InDoubt)));
            committed?;
        }
        Ok(())
    }

    async fn upkeep(&mut self, epoch: &mut Epoch) -> SqlResult<()> {
        let tidied = async {
            self.epochs.check(epoch).await?;
            epoch.journal.trim(&mut epoch.connection).await
        };
        let tidied = AssertUnwindSafe(tidied).catch_unwind().await.unwrap_or(Err(SqlError::Panicked));
        self.go_down_on(tidied)?;
        let overdue_folds = epoch.journal.overdue_folds(self.settings.fold_after);
        if !overdue_folds.is_empty() {
            // If nobody is listening just now, the next upkeep asks again.
            let _ = self.events.try_send(StoreEvent::Fold(overdue_folds));
        }
        Ok(())
    }

    fn go_down_on(&self, result: SqlResult<()>) -> SqlResult<()> {
        result.inspect_err(|_| {
            self.up.store(false, Ordering::Release);
            self.epochs.checkpoint.freeze();
        })
    }

    /// Tries until the database is back, failing whatever writes arrive meanwhile.
    async fn recover(&mut self, acknowledged: Progress) -> Result<Epoch, Closing> {
        let mut attempts = pin!(self.epochs.reacquire(acknowledged, &self.events));
        loop {
            tokio::select! {
                epoch = &mut attempts => return Ok(epoch),
                request = self.inbox.recv() => match request {
                    Some(WriterRequest::Close(done)) => return Err(Some(done)),
                    Some(request) => fail(request, &self.receipts),
                    None => return Err(None),
                },
            }
        }
    }
}

/// Fails a request that the writer will not carry out. Callers who wait learn it from their dropped channel.
fn fail(request: WriterRequest, receipts: &mpsc::UnboundedSender<Vec<Receipt>>) {
    if let WriterRequest::Room(id, _) = request {
        let _ = receipts.send(vec![Receipt { id, outcome: Err(WriteError::InDoubt) }]);
    }
}
