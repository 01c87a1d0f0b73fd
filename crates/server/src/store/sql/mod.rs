//! Runs one SQL text on whichever engine is in use.

mod error;
mod postgres;
mod sqlite;

use std::pin::pin;
use std::time::Duration;

use sqlx::postgres::PgRow;
use sqlx::{Decode, PgConnection, PgPool, Postgres, Row as _, Type};
use uuid::Uuid;

pub use error::{SqlError, SqlResult};
pub use sqlite::{SqliteReaders, SqliteWriter};

use crate::time::Timestamp;

const TICK: Duration = Duration::from_millis(250);
const USUAL_TICKS: u32 = 16;

/// A value for a `$n` placeholder. Even a null has a type, as PostgreSQL demands.
#[derive(Clone, Copy, Debug)]
pub enum Param<'a> {
    Bool(bool),
    Int(Option<i64>),
    Real(f64),
    Text(Option<&'a str>),
    Bytes(&'a [u8]),
    Id(Option<Uuid>),
}

macro_rules! param_from {
    ($($type:ty => |$value:ident| $param:expr,)*) => {$(
        impl<'a> From<$type> for Param<'a> {
            fn from($value: $type) -> Self {
                $param
            }
        }
    )*};
}

param_from! {
    bool => |value| Self::Bool(value),
    i64 => |value| Self::Int(Some(value)),
    u32 => |value| Self::Int(Some(value.into())),
    Option<i64> => |value| Self::Int(value),
    Timestamp => |value| Self::Int(Some(value.0)),
    f64 => |value| Self::Real(value),
    &'a str => |value| Self::Text(Some(value)),
    Option<&'a str> => |value| Self::Text(value),
    &'a [u8] => |value| Self::Bytes(value),
    Uuid => |value| Self::Id(Some(value)),
    Option<Uuid> => |value| Self::Id(value),
}

/// `params![a, b]` is an array of [`Param`]s.
macro_rules! params {
    ($($value:expr),* $(,)?) => { [$($crate::store::sql::Param::from($value)),*] };
}
pub(super) use params;

pub enum Row {
    Sqlite(sqlite::Row),
    Postgres(PgRow),
}

impl Row {
    pub fn get<'r, T>(&'r self, column: usize) -> SqlResult<T>
    where
        T: sqlite::Column<'r> + Decode<'r, Postgres> + Type<Postgres>,
    {
        Ok(match self {
            Self::Sqlite(row) => row.get(column)?,
            Self::Postgres(row) => row.try_get(column)?,
        })
    }

    pub fn count(&self, column: usize) -> SqlResult<u32> {
        let value: i64 = self.get(column)?;
        value.try_into().map_err(|_| SqlError::Unreadable(format!("{value} is not a count")))
    }
}

/// The connections that reads share.
#[derive(Clone)]
pub enum Readers {
    Sqlite(SqliteReaders),
    Postgres(PgPool),
}

impl Readers {
    pub async fn fetch(&self, sql: &str, params: &[Param<'_>]) -> SqlResult<Vec<Row>> {
        // Boxed, so that tasks which read now and then stay small.
        match self {
            Self::Sqlite(pool) => Box::pin(patiently(pool.fetch(sql, params))).await,
            Self::Postgres(pool) => Box::pin(postgres::fetch(pool, sql, params)).await,
        }
    }

    pub async fn fetch_one(&self, sql: &str, params: &[Param<'_>]) -> SqlResult<Option<Row>> {
        Ok(self.fetch(sql, params).await?.pop())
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
    Postgres(PgConnection),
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

impl Connection {
    /// Lifts the time limit on statements, for work that no player is waiting on.
    pub fn be_patient(&mut self) {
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

    /// Answers the number of rows changed.
    pub async fn execute(&mut self, sql: &str, params: &[Param<'_>]) -> SqlResult<u64> {
        within(self.ticks, async {
            Ok(match &mut self.driver {
                Driver::Sqlite(connection) => connection.execute(sql, params).await?,
                Driver::Postgres(connection) => postgres::query(sql, params).execute(connection).await?.rows_affected(),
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
                Driver::Postgres(connection) => {
                    postgres::query(sql, params).map(Row::Postgres).fetch_all(connection).await?
                }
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
                Driver::Postgres(connection) => Ok(sqlx::Connection::close(connection).await?),
            }
        };
        if let Err(error) = within(self.ticks, closing).await {
            tracing::warn!(%error, "the database did not close cleanly");
        }
    }
}

/// `$first, $first+1, …`
pub fn placeholders(first: usize, count: usize) -> String {
    (first..first + count).map(|n| format!("${n}")).collect::<Vec<_>>().join(", ")
}

/// Splits `ids` for `IN (…)` clauses: each item is the placeholders, and their values.
pub fn id_lists(ids: &[Uuid]) -> impl Iterator<Item = (String, Vec<Param<'static>>)> {
    power_of_two_chunks(ids).map(|chunk| (placeholders(1, chunk.len()), chunk.iter().map(|&id| id.into()).collect()))
}

/// Few distinct sizes mean few distinct statements, which all stay prepared.
pub fn power_of_two_chunks<T>(mut items: &[T]) -> impl Iterator<Item = &[T]> {
    const LARGEST: usize = 64;
    std::iter::from_fn(move || {
        let size = 1 << items.len().min(LARGEST).checked_ilog2()?;
        items.split_off(..size)
    })
}

/// Gives the database four seconds. They are counted in ticks, so that a jump in
/// time (a suspended machine, a paused process) is not mistaken for a dead database.
pub fn patiently<T>(work: impl Future<Output = SqlResult<T>>) -> impl Future<Output = SqlResult<T>> {
    within(USUAL_TICKS, work)
}

async fn within<T>(ticks: u32, work: impl Future<Output = SqlResult<T>>) -> SqlResult<T> {
    let mut work = pin!(work);
    for _ in 0..ticks {
        if let Ok(result) = tokio::time::timeout(TICK, &mut work).await {
            return result;
        }
    }
    Err(SqlError::TimedOut)
}
