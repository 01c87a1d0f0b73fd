//! Finding, claiming and migrating a database: all that differs between engines, beyond `sql`.

mod postgres;
mod sqlite;

use sqlx::migrate::Migrator;

pub use sqlite::backup;

use super::sql::{Connection, Driver, Readers, SqlResult};

/// Its presence marks a database as ours.
const MIGRATIONS_TABLE: &str = "boardhall_migrations";
const NEWEST_MIGRATION: &str = "SELECT coalesce(max(version), 0) FROM boardhall_migrations";
const PREPARED_STATEMENTS: usize = 256;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("the database URL is not usable: {0}")]
    BadUrl(String),
    #[error("{0} is in use by another Boardhall server")]
    InUse(String),
    #[error("{0} is not a Boardhall database")]
    NotOurs(String),
    #[error("{0} was written by a newer version of Boardhall; upgrade this one to open it")]
    TooNew(String),
    #[error("cannot open {place}: {cause}")]
    Failed { place: String, cause: String },
}

impl OpenError {
    pub(super) fn failed(place: &str, cause: impl ToString) -> Self {
        Self::Failed { place: place.to_owned(), cause: cause.to_string() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfMissing {
    Create,
    Refuse,
}

/// A database that this process has claimed, with its schema up to date.
pub enum Engine {
    Sqlite(sqlite::SqliteFile),
    Postgres(postgres::PostgresDatabase),
}

impl Engine {
    pub async fn open(url: &str, if_missing: IfMissing) -> Result<(Self, Connection), OpenError> {
        match scheme_of(url).as_str() {
            "sqlite" => {
                let (file, connection) = sqlite::SqliteFile::open(url, if_missing).await?;
                Ok((Self::Sqlite(file), connection))
            }
            "postgres" | "postgresql" => {
                let (database, connection) = postgres::PostgresDatabase::open(url, if_missing).await?;
                Ok((Self::Postgres(database), connection))
            }
            _ => Err(OpenError::BadUrl("it must start with sqlite:// or postgres://".to_owned())),
        }
    }

    /// The database's name for messages, without any password.
    pub fn place(&self) -> &str {
        match self {
            Self::Sqlite(file) => &file.place,
            Self::Postgres(database) => &database.place,
        }
    }

    /// A new connection for the writer, after its last one failed.
    pub async fn reconnect(&self) -> SqlResult<Connection> {
        Ok(Connection::from(match self {
            Self::Sqlite(file) => Driver::Sqlite(file.connect(IfMissing::Refuse).await?),
            Self::Postgres(database) => Driver::Postgres(database.reconnect().await?),
        }))
    }

    pub fn readers(&self) -> Readers {
        match self {
            Self::Sqlite(file) => file.readers(),
            Self::Postgres(database) => database.readers(),
        }
    }
}

/// What a database held before we touched it.
enum Schema {
    Empty,
    Foreign,
    CannotHoldUnicode(String),
    Version(i64),
}

impl Schema {
    fn check(self, migrator: &Migrator, if_missing: IfMissing, place: &str) -> Result<(), OpenError> {
        match self {
            Self::Empty if if_missing == IfMissing::Create => Ok(()),
            Self::Empty | Self::Foreign => Err(OpenError::NotOurs(place.to_owned())),
            Self::CannotHoldUnicode(encoding) => {
                Err(OpenError::failed(place, format!("its encoding is {encoding}, not UTF8")))
            }
            Self::Version(version) if version == 0 || migrator.version_exists(version) => Ok(()),
            Self::Version(_) => Err(OpenError::TooNew(place.to_owned())),
        }
    }
}

fn scheme_of(url: &str) -> String {
    url.split_once(':').unwrap_or_default().0.to_ascii_lowercase()
}

fn named(mut migrator: Migrator) -> Migrator {
    migrator.dangerous_set_table_name(MIGRATIONS_TABLE);
    migrator
}
