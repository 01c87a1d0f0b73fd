//! Opens a database of either engine.

use super::options::{IfMissing, OpenError, Sharing};
use super::postgres::{Connector, PostgresDatabase};
use super::sqlite::SqliteFile;
use super::url::scheme_of;
use crate::domain::Result;
use crate::store::sql::{Connection, Driver, Readers, SqlResult};

/// A database that this process has claimed, with its schema up to date.
pub enum Engine {
    Sqlite(SqliteFile),
    Postgres(Box<PostgresDatabase>),
}

impl Engine {
    pub async fn open(url: &str, if_missing: IfMissing, access: Sharing) -> Result<(Self, Connection), OpenError> {
        match scheme_of(url).as_str() {
            "sqlite" => {
                let (file, connection) = SqliteFile::open(url, if_missing).await?;
                Ok((Self::Sqlite(file), connection))
            }
            "postgres" | "postgresql" => {
                let (database, connection) = PostgresDatabase::open(url, if_missing, access).await?;
                Ok((Self::Postgres(Box::new(database)), connection))
            }
            _ => Err(unknown_scheme()),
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
            Self::Postgres(database) => database.reconnect().await,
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

    /// A pool of at most this many connections.
    pub fn readers(&self, size: u32) -> Readers {
        match self {
            Self::Sqlite(file) => file.readers(size),
            Self::Postgres(database) => database.readers(size),
        }
    }
}

/// The database's name, and a connection that takes no lock and migrates nothing, for a small write by a command.
pub async fn connect_beside_server(url: &str) -> Result<(String, Connection), OpenError> {
    match scheme_of(url).as_str() {
        "postgres" | "postgresql" => PostgresDatabase::connect_beside_server(url).await,
        "sqlite" => SqliteFile::connect_beside_server(url).await,
        _ => Err(unknown_scheme()),
    }
}

fn unknown_scheme() -> OpenError {
    OpenError::BadUrl("it must start with sqlite:// or postgres://".to_owned())
}
