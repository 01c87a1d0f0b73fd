//! How a statement fails.

use tokio_postgres::error::SqlState;

use crate::domain::{Code, Error, Result};
use crate::support::{LogThrottle, root_cause};

pub type SqlResult<T> = Result<T, SqlError>;

#[derive(Debug, thiserror::Error)]
pub enum SqlError {
    #[error("{}", describe(.0))]
    Postgres(#[from] tokio_postgres::Error),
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

/// The database's own words, or else the driver's with their cause.
fn describe(error: &tokio_postgres::Error) -> String {
    match (error.as_db_error(), std::error::Error::source(error)) {
        (Some(refusal), _) => refusal.message().to_owned(),
        (None, Some(_)) => format!("{error}: {}", root_cause(error)),
        (None, None) => error.to_string(),
    }
}

impl SqlError {
    /// This server has let go of the database, as it does when it stops.
    pub fn is_closed(&self) -> bool {
        matches!(self, Self::Closed)
    }

    pub fn has_state(&self, state: &SqlState) -> bool {
        matches!(self, Self::Postgres(error) if error.code() == Some(state))
    }

    /// The fault lies with one statement or record, and the database is well.
    pub fn is_local(&self) -> bool {
        match self {
            // Class 23 is the violations of constraints.
            Self::Postgres(error) => error
                .code()
                .is_some_and(|state| state.code().starts_with("23") || *state == SqlState::T_R_DEADLOCK_DETECTED),
            Self::Unreadable(_) => true,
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
        if matches!(error, SqlError::Unreadable(_)) {
            return Self::damaged("a stored record is damaged; the server's log says how");
        }
        Code::Unavailable.because("the database cannot be read just now")
    }
}
