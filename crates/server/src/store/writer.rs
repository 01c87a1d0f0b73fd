//! The one task that writes: it commits batches while it can, and recovers when it cannot.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep_until};

use super::batch::{Batch, Write};
use super::engine::OpenError;
use super::journal::Progress;
use super::pacing::Pacing;
use super::sql::{Connection, SqlError, SqlResult};
use super::tenure::{Session, Tenure};
use super::{Settings, Signal};

const LARGEST_BATCH: usize = 1_024;
const UPKEEP_EVERY: Duration = Duration::from_secs(1);

pub enum Order {
    Write(Write),
    /// Answered if the writer's own connection works.
    Probe(oneshot::Sender<()>),
    Close(oneshot::Sender<()>),
}

/// The order to close, or nothing if every handle was dropped without one.
type Closing = Option<oneshot::Sender<()>>;

pub struct Writer {
    pub tenure: Tenure,
    pub inbox: mpsc::Receiver<Order>,
    pub signals: mpsc::Sender<Signal>,
    pub settings: Settings,
    pub up: Arc<AtomicBool>,
}

impl Writer {
    pub async fn start(self, connection: Connection) -> Result<(), OpenError> {
        let place = self.tenure.engine.place();
        let session = self.tenure.begin(connection).await.map_err(|error| OpenError::failed(place, error))?;
        tracing::info!(database = place, "opened");
        tokio::spawn(self.run(session));
        Ok(())
    }

    async fn run(mut self, mut session: Session) {
        let closing = loop {
            match self.serve(&mut session).await {
                Ok(closing) => {
                    session.connection.close().await;
                    break closing;
                }
                Err(error) => tracing::error!(%error, "the database failed; refusing commands until it is back"),
            }
            let acknowledged = session.journal.progress();
            drop(session);
            match self.recover(acknowledged).await {
                Ok(recovered) => session = recovered,
                Err(closing) => break closing,
            }
            tracing::info!("the database is back");
            self.tenure.timekeeper.resume();
            self.up.store(true, Ordering::Release);
            let _ = self.signals.send(Signal::Recovered).await;
        };
        self.up.store(false, Ordering::Release);
        drop(self);
        if let Some(done) = closing {
            let _ = done.send(());
        }
    }

    async fn serve(&mut self, session: &mut Session) -> SqlResult<Closing> {
        let mut upkeep = interval(UPKEEP_EVERY);
        upkeep.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut orders = Vec::new();
        let mut pacing = Pacing::new(Instant::now());
        loop {
            if let Some(end) = pacing.pause_until(Instant::now()) {
                sleep_until(end).await;
            }
            tokio::select! {
                biased;
                _ = upkeep.tick() => self.upkeep(session).await?,
                count = self.inbox.recv_many(&mut orders, LARGEST_BATCH) => {
                    let mut batch = Batch::default();
                    let mut closing = None;
                    let mut probes = Vec::new();
                    for order in orders.drain(..) {
                        match order {
                            Order::Write(write) => batch.add(write),
                            Order::Probe(done) => probes.push(done),
                            Order::Close(done) => closing = Some(done),
                        }
                    }
                    pacing.note_commit(Instant::now(), batch.size());
                    let committed = self.commit(session, batch).await;
                    if closing.is_some() || count == 0 {
                        if committed.is_ok() {
                            // If this fails, it is recovered from like a crash.
                            let _ = self.tenure.end(session).await;
                        }
                        return Ok(closing);
                    }
                    committed?;
                    if !probes.is_empty() {
                        let answered = session.connection.fetch("SELECT 1", &[]).await;
                        self.go_down_on(answered.map(drop))?;
                        probes.into_iter().for_each(|done| _ = done.send(()));
                    }
                }
            }
        }
    }

    async fn commit(&mut self, session: &mut Session, mut batch: Batch) -> SqlResult<()> {
        if batch.size() > 0 {
            let began = std::time::Instant::now();
            let committing = batch.commit(&mut session.connection, &mut session.journal, &self.settings);
            let committed = AssertUnwindSafe(committing).catch_unwind().await.unwrap_or(Err(SqlError::Panicked));
            // Going down comes before the batch is dropped, so a room in doubt cannot reload too early.
            self.go_down_on(committed)?;
            session.journal.commit();
            self.settings.metrics.committed(batch.size(), began.elapsed());
            batch.acknowledge();
        }
        Ok(())
    }

    async fn upkeep(&mut self, session: &mut Session) -> SqlResult<()> {
        let tidied = async {
            self.tenure.keep(session).await?;
            session.journal.trim(&mut session.connection).await
        };
        let tidied = tidied.await;
        self.go_down_on(tidied)?;
        let laggards = session.journal.laggards(self.settings.fold_after);
        if !laggards.is_empty() {
            // If nobody is listening just now, the next upkeep asks again.
            let _ = self.signals.try_send(Signal::Fold(laggards));
        }
        Ok(())
    }

    fn go_down_on(&self, result: SqlResult<()>) -> SqlResult<()> {
        result.inspect_err(|_| {
            self.up.store(false, Ordering::Release);
            self.tenure.timekeeper.freeze();
        })
    }

    /// Tries until the database is back, failing whatever writes arrive meanwhile.
    async fn recover(&mut self, acknowledged: Progress) -> Result<Session, Closing> {
        let mut attempts = pin!(self.tenure.regain(acknowledged, &self.signals));
        loop {
            tokio::select! {
                session = &mut attempts => return Ok(session),
                order = self.inbox.recv() => match order {
                    Some(Order::Write(_) | Order::Probe(_)) => {}
                    Some(Order::Close(done)) => return Err(Some(done)),
                    None => return Err(None),
                },
            }
        }
    }
}
