//! SQLite: one file, and a lock beside it that keeps a second server out.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection as _, SqliteConnection};

use super::{MIGRATIONS_TABLE, OpenError, named};
use crate::store::sql::{Connection, Readers};

const READERS: u32 = 4;
const PREPARED_STATEMENTS: usize = 256;
/// How long to wait for another program's lock. It is shorter than our patience with a statement.
const BUSY_TIMEOUT: Duration = Duration::from_secs(3);
/// SQLite's code for a file that is not a database.
const NOT_A_DATABASE: &str = "26";

pub struct SqliteFile {
    pub place: String,
    options: SqliteConnectOptions,
    /// The system releases it when the process ends, however it ends.
    _lock: File,
}

impl SqliteFile {
    pub async fn open(url: &str) -> Result<(Self, Connection), OpenError> {
        let path = path_of(url)?;
        let place = path.display().to_string();
        let options = SqliteConnectOptions::new()
            .filename(&path)
            .busy_timeout(BUSY_TIMEOUT)
            .statement_cache_capacity(PREPARED_STATEMENTS)
            .disable_statement_logging();
        let migrator = named(sqlx::migrate!("./migrations/sqlite"));
        if path.exists() {
            inspect(&options, &migrator, &place).await?;
        }
        let file = Self { _lock: lock(&path, &place)?, place, options };
        let mut connection =
            file.connect_creating(true).await.map_err(|error| OpenError::failed(&file.place, error))?;
        (migrator.run_direct(None, &mut connection, false).await)
            .map_err(|error| OpenError::from_migration(&file.place, error))?;
        Ok((file, Connection::Sqlite(connection)))
    }

    pub async fn connect(&self) -> sqlx::Result<SqliteConnection> {
        self.connect_creating(false).await
    }

    async fn connect_creating(&self, create: bool) -> sqlx::Result<SqliteConnection> {
        (self.options.clone())
            .create_if_missing(create)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            // On macOS a plain fsync stops at the drive's cache.
            .pragma("fullfsync", "ON")
            .pragma("journal_size_limit", "16777216")
            .connect()
            .await
    }

    pub fn readers(&self) -> Readers {
        let pool = SqlitePoolOptions::new()
            .max_connections(READERS)
            .test_before_acquire(false)
            .idle_timeout(None)
            .max_lifetime(None);
        Readers::Sqlite(pool.connect_lazy_with(self.options.clone().read_only(true)))
    }
}

fn path_of(url: &str) -> Result<PathBuf, OpenError> {
    let bad = |cause: String| OpenError::BadUrl(cause);
    if url.contains(":memory:") || url.contains("mode=memory") {
        return Err(bad("a database in memory would lose games; name a file".to_owned()));
    }
    let (_, rest) = url.split_once(':').unwrap_or_default();
    let options = SqliteConnectOptions::from_str(&format!("sqlite:{rest}")).map_err(|error| bad(error.to_string()))?;
    let path = options.get_filename();
    if path.as_os_str().is_empty() {
        return Err(bad("it names no file, as sqlite://boardhall.db does".to_owned()));
    }
    // Two names for one file must meet at one lock.
    Ok(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn lock(path: &Path, place: &str) -> Result<File, OpenError> {
    let failed = |error| OpenError::failed(place, error);
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(failed)?;
    }
    let file = File::options().create(true).append(true).open(beside(path, "-lock")).map_err(failed)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse(place.to_owned())),
        Err(TryLockError::Error(error)) => Err(failed(error)),
    }
}

/// Refuses a file that is not ours, or is too new, without changing a byte of it.
async fn inspect(options: &SqliteConnectOptions, migrator: &Migrator, place: &str) -> Result<(), OpenError> {
    // A writable connection would checkpoint a log that it finds; a read-only one would leave a new log behind.
    let has_log = beside(options.get_filename(), "-wal").exists();
    let look = async {
        let mut connection = options.clone().read_only(has_log).connect().await?;
        let found = schema_of(&mut connection).await;
        connection.close().await?;
        found
    };
    match look.await {
        Ok(Schema::Empty) => Ok(()),
        Ok(Schema::Version(version)) if version == 0 || migrator.version_exists(version) => Ok(()),
        Ok(Schema::Version(_)) => Err(OpenError::TooNew(place.to_owned())),
        Ok(Schema::Foreign) => Err(OpenError::NotOurs(place.to_owned())),
        Err(sqlx::Error::Database(error)) if error.code().as_deref() == Some(NOT_A_DATABASE) => {
            Err(OpenError::NotOurs(place.to_owned()))
        }
        Err(error) => Err(OpenError::failed(place, error)),
    }
}

enum Schema {
    Empty,
    Foreign,
    Version(i64),
}

async fn schema_of(connection: &mut SqliteConnection) -> sqlx::Result<Schema> {
    let tables: Vec<String> = sqlx::query_scalar("SELECT name FROM sqlite_schema").fetch_all(&mut *connection).await?;
    if tables.is_empty() {
        return Ok(Schema::Empty);
    }
    if !tables.iter().any(|table| table == MIGRATIONS_TABLE) {
        return Ok(Schema::Foreign);
    }
    let newest = sqlx::query_scalar("SELECT coalesce(max(version), 0) FROM boardhall_migrations");
    Ok(Schema::Version(newest.fetch_one(connection).await?))
}
