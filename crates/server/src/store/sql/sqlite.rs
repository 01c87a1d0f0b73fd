//! Statements on SQLite. They block, so they run on other threads, and the trip there costs more than
//! most statements do: a transaction's statements are queued, and travel together.

use std::sync::Arc;

use compact_str::CompactString;
use parking_lot::Mutex;
use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};
use tokio::sync::Semaphore;

use super::error::{SqlError, SqlResult};
use super::params::Param;
use super::row::Row;

/// A value that is longer than a page takes new pages, where short ones keep changing the same few.
const PAGE_BYTES: usize = 4_096;
/// A checkpoint holds every write up while it copies pages, so this many bytes of long values bring it forward.
const CHECKPOINT_BYTES: usize = 1 << 20;

struct Statement {
    sql: String,
    /// Those of one run, or of several, one after another.
    values: Vec<Value>,
    is_fence: bool,
}

impl Statement {
    fn new<'a, 'b: 'a>(sql: &str, params: impl IntoIterator<Item = &'a Param<'b>>, is_fence: bool) -> Self {
        let values = params.into_iter().map(|param| match *param {
            Param::Bool(value) => value.into(),
            Param::Int(value) => value.into(),
            Param::Real(value) => value.into(),
            Param::Text(value) => value.map(str::to_owned).into(),
            Param::Bytes(value) => value.to_vec().into(),
            Param::Id(value) => value.map(Vec::from).into(),
        });
        // SQLite would number `$2` by where it first appears.
        Self { sql: sql.replace('$', "?"), values: values.collect(), is_fence }
    }

    fn long_value_bytes(&self) -> usize {
        let lengths = self.values.iter().map(|value| match value {
            Value::Text(text) => text.len(),
            Value::Blob(bytes) => bytes.len(),
            _ => 0,
        });
        lengths.filter(|&length| length > PAGE_BYTES).sum()
    }

    /// Returns the number of rows changed.
    fn execute(&self, connection: &Connection) -> SqlResult<u64> {
        let mut prepared = connection.prepare_cached(&self.sql)?;
        let changed = match prepared.parameter_count() {
            0 => prepared.raw_execute()?,
            width => {
                self.values.chunks(width).map(|run| prepared.execute(params_from_iter(run))).sum::<Result<_, _>>()?
            }
        };
        if changed == 0 && self.is_fence { Err(SqlError::Fenced) } else { Ok(changed as u64) }
    }

    fn fetch(&self, connection: &Connection) -> SqlResult<Vec<Row>> {
        let mut prepared = connection.prepare_cached(&self.sql)?;
        let names: Arc<[CompactString]> = prepared.column_names().map(Into::into).collect();
        let rows = prepared
            .query(params_from_iter(&self.values))?
            .mapped(|row| (0..names.len()).map(|column| row.get(column)).collect());
        rows.map(|values| Ok(Row::Sqlite { names: names.clone(), values: values? })).collect()
    }
}

pub async fn run_blocking<T: Send + 'static>(work: impl FnOnce() -> SqlResult<T> + Send + 'static) -> SqlResult<T> {
    tokio::task::spawn_blocking(work).await.unwrap_or(Err(SqlError::Panicked))
}

pub struct SqliteWriter {
    /// `None` only once it has been closed.
    connection: Arc<Mutex<Option<Connection>>>,
    queued: Vec<Statement>,
    /// The bytes of long values since the last checkpoint that they caused.
    long_value_bytes: usize,
}

impl SqliteWriter {
    pub async fn open(connect: impl FnOnce() -> SqlResult<Connection> + Send + 'static) -> SqlResult<Self> {
        let connection = Arc::new(Mutex::new(Some(run_blocking(connect).await?)));
        Ok(Self { connection, queued: Vec::new(), long_value_bytes: 0 })
    }

    pub fn queue<'a, 'b: 'a>(&mut self, sql: &str, params: impl IntoIterator<Item = &'a Param<'b>>, is_fence: bool) {
        let statement = self.statement(sql, params, is_fence);
        self.queued.push(statement);
    }

    pub async fn flush(&mut self) -> SqlResult<()> {
        if self.queued.is_empty() { Ok(()) } else { self.after_queued(|_| Ok(())).await }
    }

    pub async fn execute(&mut self, sql: &str, params: &[Param<'_>]) -> SqlResult<u64> {
        let statement = self.statement(sql, params, false);
        self.after_queued(move |connection| statement.execute(connection)).await
    }

    pub async fn fetch(&mut self, sql: &str, params: &[Param<'_>]) -> SqlResult<Vec<Row>> {
        let statement = self.statement(sql, params, false);
        self.after_queued(move |connection| statement.fetch(connection)).await
    }

    pub async fn close(self) -> SqlResult<()> {
        let connection = self.connection.clone();
        run_blocking(move || {
            connection.lock().take().map_or(Ok(()), |open| Ok(open.close().map_err(|(_, error)| error)?))
        })
        .await
    }

    fn statement<'a, 'b: 'a>(
        &mut self,
        sql: &str,
        params: impl IntoIterator<Item = &'a Param<'b>>,
        is_fence: bool,
    ) -> Statement {
        let statement = Statement::new(sql, params, is_fence);
        self.long_value_bytes += statement.long_value_bytes();
        statement
    }

    async fn after_queued<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Connection) -> SqlResult<T> + Send + 'static,
    ) -> SqlResult<T> {
        let (connection, queued) = (self.connection.clone(), std::mem::take(&mut self.queued));
        let wants_checkpoint = self.long_value_bytes >= CHECKPOINT_BYTES;
        let (done, has_checkpointed) = run_blocking(move || {
            let connection = connection.lock();
            let connection = connection.as_ref().ok_or(SqlError::Closed)?;
            queued.iter().try_for_each(|statement| statement.execute(connection).map(drop))?;
            let done = work(connection)?;
            // What was committed is safe in the log, whether or not this succeeds.
            let checkpoint = || connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)").is_ok();
            Ok((done, wants_checkpoint && connection.is_autocommit() && checkpoint()))
        })
        .await?;
        if has_checkpointed {
            self.long_value_bytes = 0;
        }
        Ok(done)
    }
}

#[derive(Clone)]
pub struct SqliteReaders(Arc<Pool>);

struct Pool {
    connect: Box<dyn Fn() -> SqlResult<Connection> + Send + Sync>,
    idle: Mutex<Vec<Connection>>,
    size: u32,
    permits: Arc<Semaphore>,
}

impl SqliteReaders {
    /// Connects as connections are needed.
    pub fn new(size: u32, connect: impl Fn() -> SqlResult<Connection> + Send + Sync + 'static) -> Self {
        let permits = Arc::new(Semaphore::new(size as usize));
        Self(Arc::new(Pool { connect: Box::new(connect), idle: Mutex::default(), size, permits }))
    }

    /// Dropping the future interrupts the statement.
    pub async fn fetch(&self, sql: &str, params: &[Param<'_>]) -> SqlResult<Vec<Row>> {
        let (pool, statement) = (self.0.clone(), Statement::new(sql, params, false));
        let permit = pool.permits.clone().acquire_owned().await.map_err(|_| SqlError::Closed)?;
        let interrupter = Interrupter::default();
        let running = Arc::downgrade(&interrupter.0);
        run_blocking(move || {
            let idle = pool.idle.lock().pop();
            let connection = idle.map_or_else(&pool.connect, Ok)?;
            let set_running = |handle| running.upgrade().map(|running| *running.lock() = handle);
            let rows = set_running(Some(connection.get_interrupt_handle())).map(|()| statement.fetch(&connection));
            set_running(None);
            let rows = rows.transpose()?.unwrap_or_default();
            pool.idle.lock().push(connection);
            drop(permit);
            Ok(rows)
        })
        .await
    }

    /// Waits for the reads under way, and refuses later ones.
    pub async fn close(&self) {
        let _every_permit = self.0.permits.acquire_many(self.0.size).await;
        self.0.permits.close();
        self.0.idle.lock().clear();
    }
}

/// Interrupts a statement that is still running when its caller gives up.
#[derive(Default)]
struct Interrupter(Arc<Mutex<Option<rusqlite::InterruptHandle>>>);

impl Drop for Interrupter {
    fn drop(&mut self) {
        self.0.lock().iter().for_each(rusqlite::InterruptHandle::interrupt);
    }
}
