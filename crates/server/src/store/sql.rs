//! Runs one SQL text on whichever engine is in use.

use std::pin::pin;
use std::time::Duration;

use futures_util::FutureExt;
use sqlx::pool::PoolConnection;
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::Query;
use sqlx::sqlite::{SqliteArguments, SqliteRow};
use sqlx::{
    AssertSqlSafe, Decode, PgConnection, PgPool, Postgres, Row as _, Sqlite, SqliteConnection, SqlitePool, Type,
};
use uuid::Uuid;

use crate::error::{Code, Error};
use crate::logging::Throttle;
use crate::time::Timestamp;

const TICK: Duration = Duration::from_millis(250);
const USUAL_TICKS: u32 = 16;

pub type SqlResult<T> = Result<T, SqlError>;

#[derive(Debug, thiserror::Error)]
pub enum SqlError {
    #[error("{}", describe(.0))]
    Driver(#[from] sqlx::Error),
    #[error("the database did not answer in time")]
    TimedOut,
    #[error("this server no longer holds the database")]
    Fenced,
    #[error("the database file has been deleted, moved or replaced")]
    Displaced,
    #[error("a stored record is unreadable: {0}")]
    Unreadable(String),
    #[error("a write panicked")]
    Panicked,
}

/// The database's own words, without the driver's preamble or a line of PostgreSQL's source.
fn describe(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().to_owned())
}

impl SqlError {
    /// The fault lies with one statement or record, and the database is well.
    pub fn is_local(&self) -> bool {
        match self {
            Self::Driver(sqlx::Error::Database(error)) => error.kind() != sqlx::error::ErrorKind::Other,
            Self::Driver(sqlx::Error::ColumnDecode { .. }) | Self::Unreadable(_) => true,
            _ => false,
        }
    }
}

impl From<serde_json::Error> for SqlError {
    fn from(error: serde_json::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

impl From<SqlError> for Error {
    fn from(error: SqlError) -> Self {
        static FAILURES: Throttle = Throttle::new();
        if let Some(skipped) = FAILURES.admit() {
            tracing::warn!(%error, skipped, "a read from the database failed");
        }
        Code::Unavailable.because("the database cannot be read just now")
    }
}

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

macro_rules! bound {
    ($sql:expr, $params:expr) => {
        // SQL text is always ours; whatever a client sent goes through a placeholder.
        $params.iter().fold(sqlx::query(AssertSqlSafe($sql)), |query, param| match *param {
            Param::Bool(value) => query.bind(value),
            Param::Int(value) => query.bind(value),
            Param::Real(value) => query.bind(value),
            Param::Text(value) => query.bind(value),
            Param::Bytes(value) => query.bind(value),
            Param::Id(value) => query.bind(value),
        })
    };
}

fn for_sqlite<'a>(sql: &str, params: &[Param<'a>]) -> Query<'a, Sqlite, SqliteArguments> {
    bound!(sql, params)
}

fn for_postgres<'a>(sql: &str, params: &[Param<'a>]) -> Query<'a, Postgres, PgArguments> {
    bound!(sql, params)
}

pub enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

impl Row {
    pub fn get<'r, T>(&'r self, column: usize) -> SqlResult<T>
    where
        T: Decode<'r, Sqlite> + Type<Sqlite> + Decode<'r, Postgres> + Type<Postgres>,
    {
        Ok(match self {
            Self::Sqlite(row) => row.try_get(column)?,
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
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

impl Readers {
    pub async fn fetch(&self, sql: &str, params: &[Param<'_>]) -> SqlResult<Vec<Row>> {
        // Boxed, so that tasks which read now and then stay small.
        match self {
            Self::Sqlite(pool) => {
                Box::pin(patiently(async { Ok(for_sqlite(sql, params).map(Row::Sqlite).fetch_all(pool).await?) })).await
            }
            Self::Postgres(pool) => Box::pin(fetch_from_postgres(pool, sql, params)).await,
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

/// The pool waits for ever on a connection that has gone silent, and a few of those would
/// leave no reader. So a connection whose statement or return does not finish is hung up on.
async fn fetch_from_postgres(pool: &PgPool, sql: &str, params: &[Param<'_>]) -> SqlResult<Vec<Row>> {
    struct Loan(Option<PoolConnection<Postgres>>);
    impl Drop for Loan {
        fn drop(&mut self) {
            drop(self.0.take().map(PoolConnection::detach));
        }
    }
    patiently(async {
        let mut loan = Loan(None);
        let connection = loan.0.insert(pool.acquire().await?);
        let rows = for_postgres(sql, params).map(Row::Postgres).fetch_all(&mut **connection).await?;
        if let Some(mut connection) = loan.0.take() {
            let returning = connection.return_to_pool();
            tokio::spawn(patiently(returning.map(Ok)));
        }
        Ok(rows)
    })
    .await
}

pub enum Driver {
    Sqlite(SqliteConnection),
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
                Driver::Sqlite(connection) => for_sqlite(sql, params).execute(connection).await?.rows_affected(),
                Driver::Postgres(connection) => for_postgres(sql, params).execute(connection).await?.rows_affected(),
            })
        })
        .await
    }

    pub async fn fetch(&mut self, sql: &str, params: &[Param<'_>]) -> SqlResult<Vec<Row>> {
        within(self.ticks, async {
            Ok(match &mut self.driver {
                Driver::Sqlite(connection) => for_sqlite(sql, params).map(Row::Sqlite).fetch_all(connection).await?,
                Driver::Postgres(connection) => {
                    for_postgres(sql, params).map(Row::Postgres).fetch_all(connection).await?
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
        self.execute(sql, &[]).await.map(drop)
    }

    pub async fn commit(&mut self) -> SqlResult<()> {
        self.execute("COMMIT", &[]).await.map(drop)
    }

    /// Runs `{before} (…), (…) {after}` over all the rows, in few statements.
    pub async fn execute_rows<'a, R: AsRef<[Param<'a>]>>(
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
            self.execute(&format!("{before} {} {after}", groups.join(", ")), &values).await?;
        }
        Ok(())
    }

    pub async fn close(self) {
        let closing = async {
            match self.driver {
                Driver::Sqlite(connection) => Ok(sqlx::Connection::close(connection).await?),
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
fn power_of_two_chunks<T>(mut items: &[T]) -> impl Iterator<Item = &[T]> {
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
