//! Runs one SQL text on whichever engine is in use.

use super::error::{SqlError, SqlResult};
use super::params::{Param, params, placeholders, power_of_two_chunks};
use super::postgres::PostgresConnection;
use super::postgres_pool::PostgresPool;
use super::row::{Row, readable};
use super::sqlite::{SqliteReaders, SqliteWriter};
use super::timeout::{USUAL_TICKS, with_timeout, within};

/// The connections that reads share.
#[derive(Clone)]
pub enum Readers {
    Sqlite(SqliteReaders),
    Postgres(PostgresPool),
}

impl Readers {
    pub async fn fetch(&self, sql: &str, params: &[Param<'_>]) -> SqlResult<Vec<Row>> {
        // Boxed, so that tasks which read now and then stay small.
        match self {
            Self::Sqlite(pool) => Box::pin(with_timeout(pool.fetch(sql, params))).await,
            Self::Postgres(pool) => Box::pin(with_timeout(pool.fetch(sql, params))).await,
        }
    }

    pub async fn fetch_one(&self, sql: &str, params: &[Param<'_>]) -> SqlResult<Option<Row>> {
        Ok(self.fetch(sql, params).await?.pop())
    }

    /// The first `limit` rows that `read` can make sense of, of a statement that has no `LIMIT`. A page
    /// that came up short would be taken for the last.
    pub async fn fetch_readable<T>(
        &self,
        sql: &str,
        params: &[Param<'_>],
        limit: u32,
        read: impl Fn(&Row) -> SqlResult<T>,
    ) -> SqlResult<Vec<T>> {
        let sql = format!("{sql} LIMIT ${}", params.len() + 1);
        let mut asked = limit;
        loop {
            let rows = self.fetch(&sql, &[params, &params![asked]].concat()).await?;
            let mut items = readable(&rows, &read);
            if items.len() >= limit as usize || rows.len() < asked as usize {
                items.truncate(limit as usize);
                return Ok(items);
            }
            asked = asked.saturating_mul(2);
        }
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(pool) => pool.close().await,
        }
    }
}

pub enum Driver {
    Sqlite(SqliteWriter),
    Postgres(Box<PostgresConnection>),
}

/// The one connection that writes. After any error it is dropped, never used again.
pub struct Connection {
    driver: Driver,
    ticks: u32,
}

impl From<Driver> for Connection {
    fn from(driver: Driver) -> Self {
        Self { driver, ticks: USUAL_TICKS }
    }
}

impl From<PostgresConnection> for Connection {
    fn from(connection: PostgresConnection) -> Self {
        Driver::Postgres(Box::new(connection)).into()
    }
}

impl Connection {
    /// Lifts the time limit on statements, for work that no player is waiting on.
    pub fn lift_timeout(&mut self) {
        self.ticks = u32::MAX;
    }

    /// Ends a `SELECT` so that its rows cannot change before this transaction does.
    /// SQLite has one writer at a time, and needs nothing.
    pub fn share_lock(&self) -> &'static str {
        match self.driver {
            Driver::Sqlite(_) => "",
            Driver::Postgres(_) => "FOR SHARE",
        }
    }

    pub fn is_postgres(&self) -> bool {
        matches!(self.driver, Driver::Postgres(_))
    }

    /// Takes a lock until this transaction ends, unless another writer has it.
    pub async fn try_lock(&mut self, key: i64) -> SqlResult<bool> {
        if !self.is_postgres() {
            return Ok(true);
        }
        let row = self.fetch_one("SELECT pg_try_advisory_xact_lock($1) AS locked", &params![key]).await?;
        row.map_or(Ok(false), |row| row.get("locked"))
    }

    /// Returns the number of rows changed.
    pub async fn execute(&mut self, sql: &str, params: &[Param<'_>]) -> SqlResult<u64> {
        within(self.ticks, async {
            Ok(match &mut self.driver {
                Driver::Sqlite(connection) => connection.execute(sql, params).await?,
                Driver::Postgres(connection) => connection.execute(sql, params).await?,
            })
        })
        .await
    }

    /// Runs a statement now or with the next, whichever is cheaper, so its failure may show there.
    pub async fn queue(&mut self, sql: &str, params: &[Param<'_>]) -> SqlResult<()> {
        match &mut self.driver {
            Driver::Sqlite(connection) => connection.queue(sql, params, false),
            Driver::Postgres(_) => _ = self.execute(sql, params).await?,
        }
        Ok(())
    }

    /// As [`Self::queue`]. If the statement changes no row, none after it runs, and the error is `Fenced`.
    pub async fn queue_fence(&mut self, sql: &str, params: &[Param<'_>]) -> SqlResult<()> {
        if let Driver::Sqlite(connection) = &mut self.driver {
            connection.queue(sql, params, true);
        } else if self.execute(sql, params).await? == 0 {
            return Err(SqlError::Fenced);
        }
        Ok(())
    }

    /// Runs whatever is queued.
    pub async fn flush(&mut self) -> SqlResult<()> {
        match &mut self.driver {
            Driver::Sqlite(connection) => within(self.ticks, connection.flush()).await,
            Driver::Postgres(_) => Ok(()),
        }
    }

    pub async fn fetch(&mut self, sql: &str, params: &[Param<'_>]) -> SqlResult<Vec<Row>> {
        within(self.ticks, async {
            Ok(match &mut self.driver {
                Driver::Sqlite(connection) => connection.fetch(sql, params).await?,
                Driver::Postgres(connection) => connection.fetch(sql, params).await?,
            })
        })
        .await
    }

    pub async fn fetch_one(&mut self, sql: &str, params: &[Param<'_>]) -> SqlResult<Option<Row>> {
        Ok(self.fetch(sql, params).await?.pop())
    }

    pub async fn begin(&mut self) -> SqlResult<()> {
        let sql = match self.driver {
            Driver::Sqlite(_) => "BEGIN IMMEDIATE",
            Driver::Postgres(_) => "BEGIN",
        };
        self.queue(sql, &[]).await
    }

    pub async fn commit(&mut self) -> SqlResult<()> {
        self.execute("COMMIT", &[]).await.map(drop)
    }

    /// Queues `{before} (…), (…) {after}` over all the rows, in few statements.
    pub async fn queue_rows<'a, R: AsRef<[Param<'a>]>>(
        &mut self,
        before: &str,
        rows: &[R],
        after: &str,
    ) -> SqlResult<()> {
        if let (Driver::Sqlite(connection), Some(first)) = (&mut self.driver, rows.first()) {
            // A run for each row, since SQLite would first copy every page that a statement of several rows changes.
            let sql = format!("{before} ({}) {after}", placeholders(1, first.as_ref().len()));
            connection.queue(&sql, rows.iter().flat_map(AsRef::as_ref), false);
            return Ok(());
        }
        for chunk in power_of_two_chunks(rows) {
            let width = chunk[0].as_ref().len();
            let groups: Vec<_> =
                (0..chunk.len()).map(|row| format!("({})", placeholders(row * width + 1, width))).collect();
            let mut values = Vec::with_capacity(chunk.len() * width);
            for row in chunk {
                values.extend_from_slice(row.as_ref());
            }
            self.queue(&format!("{before} {} {after}", groups.join(", ")), &values).await?;
        }
        Ok(())
    }

    pub async fn close(self) {
        let closing = async {
            match self.driver {
                Driver::Sqlite(connection) => connection.close().await,
                Driver::Postgres(connection) => {
                    connection.close().await;
                    Ok(())
                }
            }
        };
        if let Err(error) = within(self.ticks, closing).await {
            tracing::warn!(%error, "the database did not close cleanly");
        }
    }
}
