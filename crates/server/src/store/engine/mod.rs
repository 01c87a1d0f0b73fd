//! Finding, claiming and migrating a database: all that differs between engines, beyond `sql`.

mod sqlite;

use sqlx::migrate::{MigrateError, Migrator};

use super::sql::{Connection, Readers, SqlError, SqlResult};

/// Its presence marks a database as ours.
const MIGRATIONS_TABLE: &str = "boardhall_migrations";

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

    fn from_migration(place: &str, error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(_) => Self::TooNew(place.to_owned()),
            error => Self::failed(place, error),
        }
    }
}

/// A database that this process has claimed, with its schema up to date.
pub enum Engine {
    Sqlite(sqlite::SqliteFile),
}

impl Engine {
    pub async fn open(url: &str) -> Result<(Self, Connection), OpenError> {
        match url.split_once(':') {
            Some((scheme, _)) if scheme.eq_ignore_ascii_case("sqlite") => {
                let (file, connection) = sqlite::SqliteFile::open(url).await?;
                Ok((Self::Sqlite(file), connection))
            }
            _ => Err(OpenError::BadUrl("it must start with sqlite://".to_owned())),
        }
    }

    /// The database's name for messages, without any password.
    pub fn place(&self) -> &str {
        match self {
            Self::Sqlite(file) => &file.place,
        }
    }

    /// A new connection for the writer, after its last one failed.
    pub async fn reconnect(&self) -> SqlResult<Connection> {
        match self {
            Self::Sqlite(file) => file.connect().await.map(Connection::Sqlite).map_err(SqlError::from),
        }
    }

    pub fn readers(&self) -> Readers {
        match self {
            Self::Sqlite(file) => file.readers(),
        }
    }
}

fn named(mut migrator: Migrator) -> Migrator {
    migrator.dangerous_set_table_name(MIGRATIONS_TABLE);
    migrator
}
