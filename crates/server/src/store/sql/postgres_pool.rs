//! The PostgreSQL connections that reads share. Each is made when it is first needed.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout_at};

use super::error::{SqlError, SqlResult};
use super::params::Param;
use super::postgres::{PostgresConnection, PostgresEndpoint};
use super::row::Row;

/// By then the database has cancelled a statement, unless it has gone silent.
const LONGEST_STATEMENT: Duration = Duration::from_secs(4);

#[derive(Clone)]
pub struct PostgresPool(Arc<Shared>);

struct Shared {
    endpoint: PostgresEndpoint,
    settings: String,
    size: u32,
    places: Arc<Semaphore>,
    idle: Mutex<Vec<PostgresConnection>>,
}

/// A statement keeps its place until it ends, even if its caller has gone, so the database never has more of them
/// than the pool's size.
struct RunningStatement {
    pool: Arc<Shared>,
    began: Instant,
    held: Option<(PostgresConnection, OwnedSemaphorePermit)>,
}

impl PostgresPool {
    /// Each connection runs `settings` first.
    pub fn new(endpoint: PostgresEndpoint, settings: String, size: u32) -> Self {
        let places = Arc::new(Semaphore::new(size as usize));
        Self(Arc::new(Shared { endpoint, settings, size, places, idle: Mutex::default() }))
    }

    pub async fn fetch(&self, sql: &str, params: &[Param<'_>]) -> SqlResult<Vec<Row>> {
        let pool = &self.0;
        let place = pool.places.clone().acquire_owned().await.map_err(|_| SqlError::Closed)?;
        let idle = std::iter::from_fn(|| pool.idle.lock().pop()).find(|connection| !connection.is_closed());
        let connection = match idle {
            Some(connection) => connection,
            None => pool.endpoint.connect(&pool.settings).await?,
        };
        let mut running = RunningStatement { pool: pool.clone(), began: Instant::now(), held: None };
        let rows = running.held.insert((connection, place)).0.fetch(sql, params).await?;
        if let Some((connection, _place)) = running.held.take() {
            pool.idle.lock().push(connection);
        }
        Ok(rows)
    }

    /// Waits for the statements under way, and refuses later ones.
    pub async fn close(&self) {
        let _all = self.0.places.acquire_many(self.0.size).await;
        self.0.places.close();
        let idle = std::mem::take(&mut *self.0.idle.lock());
        for connection in idle {
            connection.close().await;
        }
    }
}

/// After a failure, or with its caller gone, the connection is kept only if it answers.
impl Drop for RunningStatement {
    fn drop(&mut self) {
        let Some((connection, place)) = self.held.take() else { return };
        let (pool, until) = (self.pool.clone(), self.began + LONGEST_STATEMENT);
        tokio::spawn(async move {
            if let Ok(Ok(_)) = timeout_at(until, connection.run_script("")).await {
                pool.idle.lock().push(connection);
            }
            drop(place);
        });
    }
}
