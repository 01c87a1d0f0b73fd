//! The one task that writes: it commits batches while it can, and recovers when it cannot.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{MissedTickBehavior, interval, sleep};
use uuid::Uuid;

use super::batch::{Batch, Write};
use super::engine::{Engine, OpenError};
use super::journal::Journal;
use super::sql::{Connection, SqlError, SqlResult, patiently};
use super::{Settings, Signal, recovery};

const LARGEST_BATCH: usize = 1_024;
const UPKEEP_EVERY: Duration = Duration::from_secs(1);
const RETRY_EVERY: Duration = Duration::from_millis(250);

pub enum Order {
    Write(Write),
    Close(oneshot::Sender<()>),
}

/// The order to close, or nothing if every handle was dropped without one.
type Closing = Option<oneshot::Sender<()>>;

pub struct Writer {
    pub engine: Engine,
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
            drop(session);
            match self.recover().await {
                Ok(recovered) => session = recovered,
                Err(closing) => break closing,
            }
            tracing::info!("the database is back");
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
        loop {
            tokio::select! {
                biased;
                _ = upkeep.tick() => self.upkeep(session).await?,
                count = self.inbox.recv_many(&mut orders, LARGEST_BATCH) => {
                    let mut batch = Batch::default();
                    let mut closing = None;
                    for order in orders.drain(..) {
                        match order {
                            Order::Write(write) => batch.add(write),
                            Order::Close(done) => closing = Some(done),
                        }
                    }
                    let committed = self.commit(session, batch).await;
                    if closing.is_some() || count == 0 {
                        if committed.is_ok() {
                            // A clean stop leaves nothing to recover; if this fails, the next start trims.
                            let _ = session.journal.trim(&mut session.connection).await;
                        }
                        return Ok(closing);
                    }
                    committed?;
                }
            }
        }
    }

    async fn commit(&mut self, session: &mut Session, mut batch: Batch) -> SqlResult<()> {
        if batch.size() > 0 {
            let committing = batch.commit(&mut session.connection, &mut session.journal, &*self.settings.ratings);
            let committed = AssertUnwindSafe(committing).catch_unwind().await.unwrap_or(Err(SqlError::Panicked));
            // Going down comes before the batch is dropped, so a room in doubt cannot reload too early.
            self.go_down_on(committed)?;
            batch.acknowledge();
        }
        Ok(())
    }

    async fn upkeep(&mut self, session: &mut Session) -> SqlResult<()> {
        let trimmed = session.journal.trim(&mut session.connection).await;
        self.go_down_on(trimmed)?;
        let laggards = session.journal.laggards(self.settings.fold_after);
        if !laggards.is_empty() {
            // If nobody is listening just now, the next upkeep asks again.
            let _ = self.signals.try_send(Signal::Fold(laggards));
        }
        Ok(())
    }

    fn go_down_on(&self, result: SqlResult<()>) -> SqlResult<()> {
        result.inspect_err(|_| self.up.store(false, Ordering::Release))
    }

    /// Tries until the database is back, failing whatever writes arrive meanwhile.
    async fn recover(&mut self) -> Result<Session, Closing> {
        let mut attempts = pin!(reconnect(&self.engine, self.instance, &self.signals));
        loop {
            tokio::select! {
                session = &mut attempts => return Ok(session),
                order = self.inbox.recv() => match order {
                    Some(Order::Write(write)) => drop(write),
                    Some(Order::Close(done)) => return Err(Some(done)),
                    None => return Err(None),
                },
            }
        }
    }
}

async fn reconnect(engine: &Engine, instance: Uuid, signals: &mpsc::Sender<Signal>) -> Session {
    loop {
        match try_reconnect(engine, instance).await {
            Ok(Some(session)) => return session,
            Ok(None) => {
                let _ = signals.send(Signal::Superseded).await;
                return std::future::pending().await;
            }
            Err(error) => tracing::debug!(%error, "the database is still down"),
        }
        sleep(RETRY_EVERY).await;
    }
}

/// Answers `None` if another server has had the database meanwhile.
async fn try_reconnect(engine: &Engine, instance: Uuid) -> SqlResult<Option<Session>> {
    let mut connection = patiently(engine.reconnect()).await?;
    if !recovery::is_held_by(&mut connection, instance).await? {
        return Ok(None);
    }
    let journal = recovery::take_over(&mut connection, instance).await?;
    Ok(Some(Session { connection, journal }))
}
