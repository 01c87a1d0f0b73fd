//! Keeps tournaments in memory. The database's `seq` says whether a copy is current, so another node's change is never
//! missed, and only what has changed is read again.

use std::sync::Arc;
use std::time::Duration;

use quick_cache::sync::Cache;
use tokio::sync::{Mutex, watch};
use tokio::time::timeout;
use uuid::Uuid;

use super::snapshot::Snapshot;
use crate::domain::{Error, Result};
use crate::store::Store;
use crate::support::{BlockingPool, Payer};

const CAPACITY: usize = 400;
/// Other nodes do not say when they change a tournament.
const POLL_CLUSTER_EVERY: Duration = Duration::from_millis(500);
/// In case an entry has been evicted, and its successor is the one that hears.
const POLL_EVERY: Duration = Duration::from_secs(5);

pub struct TournamentCache {
    store: Store,
    entries: Cache<Uuid, Arc<CacheEntry>>,
    /// Apart from the pool that pairs, so that a read never waits for a pairing.
    blocking: BlockingPool,
}

#[derive(Default)]
pub(super) struct CacheEntry {
    latest: watch::Sender<Option<Arc<Snapshot>>>,
    loading: Mutex<()>,
    /// Held for a whole change, so that this node's own do not race each other.
    pub changing: Mutex<()>,
}

impl CacheEntry {
    pub fn publish(&self, snapshot: &Arc<Snapshot>) {
        self.latest.send_if_modified(|latest| {
            let is_newer = latest.as_ref().is_none_or(|latest| latest.state.head.seq < snapshot.state.head.seq);
            if is_newer {
                *latest = Some(snapshot.clone());
            }
            is_newer
        });
    }

    fn at_least(&self, seq: u32) -> Option<Arc<Snapshot>> {
        self.latest.borrow().clone().filter(|latest| latest.state.head.seq >= seq)
    }
}

impl TournamentCache {
    pub fn new(store: Store) -> Self {
        Self { store, entries: Cache::new(CAPACITY), blocking: BlockingPool::new(2) }
    }

    pub(super) fn entry(&self, id: Uuid) -> Arc<CacheEntry> {
        let Ok(entry) = self.entries.get_or_insert_with(&id, || Ok::<_, std::convert::Infallible>(Arc::default()));
        entry
    }

    /// The tournament as it is stored now.
    pub(super) async fn current(&self, id: Uuid) -> Result<Arc<Snapshot>> {
        let seq = self.store.tournament_seq(id).await?.ok_or_else(Error::no_such_tournament)?;
        let entry = self.entry(id);
        let _loading = entry.loading.lock().await;
        if let Some(snapshot) = entry.at_least(seq) {
            return Ok(snapshot);
        }
        let earlier = entry.at_least(0);
        let changes = self.store.tournament_changes(id, earlier.as_ref().map_or(0, |it| it.state.head.seq)).await?;
        let rebuild = move || changes.apply(earlier.as_ref().map(|it| &it.state)).map(Snapshot::new);
        let snapshot = Arc::new(self.blocking.run(Payer::Player(id), rebuild).await??);
        entry.publish(&snapshot);
        Ok(snapshot)
    }

    /// The tournament, once its `seq` is past `after`.
    pub(super) async fn changed(&self, id: Uuid, after: u32) -> Result<Arc<Snapshot>> {
        let poll_every = if self.store.lease().is_some() { POLL_CLUSTER_EVERY } else { POLL_EVERY };
        loop {
            let snapshot = self.current(id).await?;
            if snapshot.state.head.seq > after {
                return Ok(snapshot);
            }
            let entry = self.entry(id);
            let is_past = |latest: &Option<Arc<Snapshot>>| latest.as_ref().is_some_and(|it| it.state.head.seq > after);
            let _ = timeout(poll_every, entry.latest.subscribe().wait_for(is_past)).await.is_ok();
        }
    }
}
