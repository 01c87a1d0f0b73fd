//! The one task that writes: it commits batches while it can, and recovers when it cannot.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep, sleep_until};
use uuid::Uuid;

use super::batch::{Batch, Write};
use super::engine::{Engine, OpenError};
use super::journal::{Journal, Progress};
use super::pacing::Pacing;
use super::play_time::Timekeeper;
use super::sql::{Connection, SqlError, SqlResult, patiently};
use super::{Settings, Signal, Usurpation, recovery};

const LARGEST_BATCH: usize = 1_024;
const UPKEEP_EVERY: Duration = Duration::from_secs(1);
const RETRY_EVERY: Duration = Duration::from_millis(250);

pub enum Order {
    Write(Write),
    /// Answered if the writer's own connection works.
    Probe(oneshot::Sender<()>),
    Close(oneshot::Sender<()>),
}

/// The order to close, or nothing if every handle was dropped without one.
type Closing = Option<oneshot::Sender<()>>;

pub struct Writer {
    pub engine: Engine,
    pub timekeeper: Timekeeper,
    pub inbox: mpsc::Receiver<Order>,
    pub signals: mpsc::Sender<Signal>,
    pub settings: Settings,
    pub up: Arc<AtomicBool>,
    /// Tells this server's epochs from another's.
    pub instance: Uuid,
}

struct Session {
    connection: Connection,
    journal: Journal,
}

impl Writer {
    pub async fn start(self, mut connection: Connection) -> Result<(), OpenError> {
        let journal = (recovery::take_over(&mut connection, self.instance).await)
            .map_err(|error| OpenError::failed(self.engine.place(), error))?;
        tracing::info!(database = self.engine.place(), "opened");
        tokio::spawn(self.run(Session { connection, journal }));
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
            self.timekeeper.resume();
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
                            // A clean stop leaves nothing to recover; if this fails, the next start trims.
                            let _ = session.journal.trim(&mut session.connection).await;
                            let _ = self.timekeeper.mark(&mut session.connection, session.journal.progress().0).await;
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
            let committing = batch.commit(&mut session.connection, &mut session.journal, &*self.settings.ratings);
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
            // An idle server must notice too that its database has gone, or been swapped for another.
            self.engine.check_in_place()?;
            if recovery::usurpation(&mut session.connection, self.instance, session.journal.progress()).await?.is_some()
            {
                return Err(SqlError::Fenced);
            }
            if self.timekeeper.is_due() {
                self.timekeeper.mark(&mut session.connection, session.journal.progress().0).await?;
            }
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
            self.timekeeper.freeze();
        })
    }

    /// Tries until the database is back, failing whatever writes arrive meanwhile.
    async fn recover(&mut self, acknowledged: Progress) -> Result<Session, Closing> {
        let mut attempts = pin!(reconnect(&self.engine, self.instance, acknowledged, &self.signals));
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

async fn reconnect(engine: &Engine, instance: Uuid, acknowledged: Progress, signals: &mpsc::Sender<Signal>) -> Session {
    let mut last_cause = String::new();
    loop {
        match try_reconnect(engine, instance, acknowledged).await {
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

async fn try_reconnect(
    engine: &Engine,
    instance: Uuid,
    acknowledged: Progress,
) -> SqlResult<Result<Session, Usurpation>> {
    let (mut connection, claimed) = patiently(engine.reconnect()).await?;
    if let Some(usurpation) = recovery::usurpation(&mut connection, instance, acknowledged).await? {
        return Ok(Err(usurpation));
    }
    if !claimed {
        return Err(SqlError::Fenced);
    }
    recovery::prove_room(&mut connection).await?;
    let journal = recovery::take_over(&mut connection, instance).await?;
    Ok(Ok(Session { connection, journal }))
}
