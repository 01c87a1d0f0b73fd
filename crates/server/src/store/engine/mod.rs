//! Finding, claiming and migrating a database: all that differs between engines, beyond `sql`.

mod postgres;
mod sqlite;

use sqlx::migrate::Migrator;

pub use postgres::Connector;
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
    #[error("{0} is in use by a Boardhall server that was started without --nats-url")]
    InSoleUse(String),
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Sole,
    /// With the other nodes of a cluster.
    Shared,
}

/// A database that this process has claimed, with its schema up to date.
pub enum Engine {
    Sqlite(sqlite::SqliteFile),
    Postgres(Box<postgres::PostgresDatabase>),
}

impl Engine {
    pub async fn open(url: &str, if_missing: IfMissing, access: Access) -> Result<(Self, Connection), OpenError> {
        match scheme_of(url).as_str() {
            "sqlite" => {
                let (file, connection) = sqlite::SqliteFile::open(url, if_missing).await?;
                Ok((Self::Sqlite(file), connection))
            }
            "postgres" | "postgresql" => {
                let (database, connection) = postgres::PostgresDatabase::open(url, if_missing, access).await?;
                Ok((Self::Postgres(Box::new(database)), connection))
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

    /// A new connection for the writer, after its last one failed, and whether the database is still ours alone.
    pub async fn reconnect(&self) -> SqlResult<(Connection, bool)> {
        match self {
            Self::Sqlite(file) => Ok((Driver::Sqlite(file.reconnect().await?).into(), true)),
            Self::Postgres(database) => {
                let (connection, locked) = database.reconnect().await?;
                Ok((Driver::Postgres(connection).into(), locked))
            }
        }
    }

    /// Fails if writes would go to a file that nobody can open again.
    pub fn check_in_place(&self) -> SqlResult<()> {
        match self {
            Self::Sqlite(file) => file.check_in_place(),
            Self::Postgres(_) => Ok(()),
        }
    }

    /// A way to more connections that write, where the engine allows those.
    pub fn connector(&self) -> Option<Connector> {
        match self {
            Self::Sqlite(_) => None,
            Self::Postgres(database) => Some(database.connector()),
        }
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

pub fn is_sqlite(url: &str) -> bool {
    scheme_of(url) == "sqlite"
}

fn scheme_of(url: &str) -> String {
    url.split_once(':').unwrap_or_default().0.to_ascii_lowercase()
}

/// The driver ignores what it does not know, and a misspelt `sslmode` would go unnoticed.
fn check_parameters(url: &str, is_known: impl Fn(&str, &str) -> bool) -> Result<(), OpenError> {
    let (_, query) = url.split_once('?').unwrap_or_default();
    match form_urlencoded::parse(query.as_bytes()).find(|(name, value)| !is_known(name, value)) {
        Some((name, _)) => Err(OpenError::BadUrl(format!("its parameter {name:?} is not supported"))),
        None => Ok(()),
    }
}

fn named(mut migrator: Migrator) -> Migrator {
    migrator.dangerous_set_table_name(MIGRATIONS_TABLE);
    migrator
}
