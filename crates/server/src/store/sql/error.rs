//! How a statement fails.

use crate::domain::{Code, Error, Result};
use crate::support::LogThrottle;

pub type SqlResult<T> = Result<T, SqlError>;

#[derive(Debug, thiserror::Error)]
pub enum SqlError {
    #[error("{}", describe(.0))]
    Driver(#[from] sqlx::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error("the database did not answer in time")]
    TimedOut,
    #[error("no connection to the database can read")]
    NoReader,
    #[error("this server no longer holds the database")]
    Fenced,
    #[error("the database file has been deleted, moved or replaced")]
    Displaced,
    #[error("a stored record is unreadable: {0}")]
    Unreadable(String),
    #[error("migration {0} was previously applied but has been modified")]
    MigrationChanged(i64),
    #[error("the database has been closed")]
    Closed,
    #[error("a write panicked")]
    Panicked,
}

/// The database's own words, without the driver's preamble or a line of PostgreSQL's source.
fn describe(error: &sqlx::Error) -> String {
    error.as_database_error().map_or_else(|| error.to_string(), |error| error.message().to_owned())
}

impl SqlError {
    /// This server has let go of the database, as it does when it stops.
    pub fn is_closed(&self) -> bool {
        matches!(self, Self::Closed | Self::Driver(sqlx::Error::PoolClosed))
    }

    /// The fault lies with one statement or record, and the database is well.
    pub fn is_local(&self) -> bool {
        match self {
            Self::Driver(sqlx::Error::Database(error)) => error.kind() != sqlx::error::ErrorKind::Other,
            Self::Driver(sqlx::Error::ColumnDecode { .. }) | Self::Unreadable(_) => true,
            Self::Sqlite(error) => error.sqlite_error_code() == Some(rusqlite::ErrorCode::ConstraintViolation),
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
        if error.is_closed() {
            return Self::shutting_down();
        }
        static FAILURES: LogThrottle = LogThrottle::new();
        if let Some(skipped) = FAILURES.admit() {
            tracing::warn!(%error, skipped, "a read from the database failed");
        }
        Code::Unavailable.because("the database cannot be read just now")
    }
}
