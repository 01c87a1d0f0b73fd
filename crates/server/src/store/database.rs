//! Opening the database, and starting its writer.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tokio::sync::{Semaphore, mpsc, watch};
use uuid::Uuid;

use super::engine::{Connector, Engine, IfMissing, OpenError, Sharing};
use super::epoch::EpochManager;
use super::events::StoreEvent;
use super::handle::{QUEUED_TRANSACTIONS, Store};
use super::lease::Lease;
use super::play_time::PlayTimeCheckpoint;
use super::priority_readers::PriorityReaders;
use super::sql::Connection;
use super::writer::{StoreSettings, Writer};
use super::writes::Receipt;
use crate::domain::Result;

const READERS: u32 = 4;
const PRIORITY_READERS: u32 = 4;
const BACKGROUND_CONNECTIONS: u32 = 2;

/// A database that is locked and migrated, and not yet serving.
pub struct Database {
    engine: Engine,
    pub(super) connection: Connection,
    lease: Option<Arc<Lease>>,
}

/// The handle, and the two streams on which the store reports back.
pub struct StartedStore {
    pub store: Store,
    /// One message for each commit that held a [`RoomWrite`].
    pub receipts: mpsc::UnboundedReceiver<Vec<Receipt>>,
    pub events: mpsc::Receiver<StoreEvent>,
}

impl Database {
    /// With a `lease`, it is shared with the other nodes of a cluster.
    pub async fn open(url: &str, lease: Option<Arc<Lease>>) -> Result<Self, OpenError> {
        let sharing = if lease.is_some() { Sharing::Shared } else { Sharing::Sole };
        let (engine, connection) = Engine::open(url, IfMissing::Create, sharing).await?;
        Ok(Self { engine, connection, lease })
    }

    /// The error for not serving this database, which names it.
    pub fn error(&self, cause: impl ToString) -> OpenError {
        OpenError::failed(self.engine.place(), cause)
    }

    /// A way to more connections that write, where the engine allows those.
    pub fn connector(&self) -> Option<Connector> {
        self.engine.connector()
    }

    pub async fn close(self) {
        self.connection.close().await;
    }

    /// Recovers what the last run left in the journal, and starts the writer.
    pub async fn start(mut self, settings: StoreSettings) -> Result<StartedStore, OpenError> {
        let checkpoint = PlayTimeCheckpoint::start(&mut self.connection, settings.time.clone()).await;
        let checkpoint = checkpoint.map_err(|error| self.error(error))?;
        let Self { engine, connection, lease } = self;
        let (writer, inbox) = mpsc::unbounded_channel();
        let store = Store {
            readers: engine.readers(READERS),
            priority_readers: PriorityReaders::new(engine.readers(PRIORITY_READERS)),
            background: connection.is_postgres().then(|| engine.readers(BACKGROUND_CONNECTIONS)),
            events_written: watch::Sender::new(()),
            writer,
            queue_permits: Arc::new(Semaphore::new(QUEUED_TRANSACTIONS)),
            up: Arc::new(AtomicBool::new(true)),
            instance: lease.as_ref().map_or_else(Uuid::new_v4, |lease| lease.node),
            lease: lease.clone(),
        };
        let epochs = EpochManager {
            engine,
            instance: store.instance,
            lease,
            checkpoint,
            readers: store.priority_readers.clone(),
            unreadable_ticks: 0,
        };
        let ((receipts, receipts_out), (events, events_out)) = (mpsc::unbounded_channel(), mpsc::channel(16));
        let (up, events_written) = (store.up.clone(), store.events_written.clone());
        Writer { epochs, inbox, receipts, events, settings, up, events_written, postponed: Vec::new() }
            .start(connection)
            .await?;
        Ok(StartedStore { store, receipts: receipts_out, events: events_out })
    }
}
