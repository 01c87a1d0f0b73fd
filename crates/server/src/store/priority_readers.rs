//! The reads that a move may have to wait for: its token, its match, and which node holds that.
//! They have connections of their own, and clocks stop while they are in trouble.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::sql::{Param, Readers, Row, SqlResult};

/// One read that works may be luck, so trouble lasts until none has failed for this long.
const CALM: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct PriorityReaders {
    pool: Readers,
    health: Arc<Mutex<Health>>,
}

/// In real time, like leases.
#[derive(Default)]
struct Health {
    last_read: u64,
    /// When each read that is under way began.
    under_way: BTreeMap<u64, Instant>,
    /// When the first of a run of failed reads began, and when the last one failed.
    failing: Option<(Instant, Instant)>,
    succeeded_at: Option<Instant>,
}

struct ReadGuard<'a>(&'a Mutex<Health>, u64);

impl PriorityReaders {
    pub fn new(pool: Readers) -> Self {
        Self { pool, health: Arc::default() }
    }

    pub async fn fetch(&self, sql: &str, params: &[Param<'_>]) -> SqlResult<Vec<Row>> {
        let began = Instant::now();
        let _guard = ReadGuard(&self.health, self.health.lock().begin(began));
        let rows = self.pool.fetch(sql, params).await;
        let (mut health, now) = (self.health.lock(), Instant::now());
        match &rows {
            Err(error) if !error.is_local() => {
                health.failing = Some((health.failing.map_or(began, |(first, _)| first), now))
            }
            _ => {
                health.failing.take_if(|(_, last)| now - *last >= CALM);
                health.succeeded_at = Some(now);
            }
        }
        rows
    }

    pub async fn fetch_one(&self, sql: &str, params: &[Param<'_>]) -> SqlResult<Option<Row>> {
        Ok(self.fetch(sql, params).await?.pop())
    }

    pub async fn probe(&self) -> SqlResult<()> {
        self.fetch("SELECT epoch FROM hall", &[]).await.map(drop)
    }

    /// For how long reads have been failing, or the oldest has been waiting.
    pub fn trouble(&self) -> Duration {
        let health = self.health.lock();
        let since =
            health.under_way.values().next().into_iter().chain(health.failing.as_ref().map(|(first, _)| first)).min();
        since.map_or(Duration::ZERO, Instant::elapsed)
    }

    /// For how much of that time no read at all has worked.
    pub fn outage(&self) -> Duration {
        let succeeded_at = self.health.lock().succeeded_at;
        self.trouble().min(succeeded_at.map_or(Duration::MAX, |at| at.elapsed()))
    }

    pub fn is_failing(&self) -> bool {
        self.health.lock().failing.is_some()
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}

impl Health {
    fn begin(&mut self, now: Instant) -> u64 {
        self.last_read += 1;
        self.under_way.insert(self.last_read, now);
        self.last_read
    }
}

impl Drop for ReadGuard<'_> {
    fn drop(&mut self) {
        self.0.lock().under_way.remove(&self.1);
    }
}
