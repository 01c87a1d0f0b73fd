//! SQLite: one file, and a lock beside it that keeps a second server out.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use rusqlite::OpenFlags;
use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection as _, SqliteConnection};

use super::{
    IfMissing, MIGRATIONS_TABLE, NEWEST_MIGRATION, OpenError, PREPARED_STATEMENTS, Schema, check_parameters, named,
};
use crate::store::sql::{Connection, Driver, Readers, SqlError, SqlResult, SqliteReaders, SqliteWriter};

/// How long to wait for another program's lock. It is shorter than our patience with a statement.
const BUSY_TIMEOUT: Duration = Duration::from_secs(3);
/// SQLite's code for a file that is not a database.
const NOT_A_DATABASE: &str = "26";
/// On macOS a plain fsync stops at the drive's cache. A checkpoint holds every write up for some
/// milliseconds, so they are rare. The temporary store holds only what undoes one statement.
const WRITER_SETTINGS: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA wal_autocheckpoint = 4000;
    PRAGMA temp_store = MEMORY;
    PRAGMA journal_size_limit = 33554432";

pub struct SqliteFile {
    pub place: String,
    path: PathBuf,
    identity: Option<u64>,
    /// The system releases it when the process ends, however it ends.
    _lock: File,
}

impl SqliteFile {
    pub async fn open(url: &str, if_missing: IfMissing) -> Result<(Self, Connection), OpenError> {
        let path = path_of(url)?;
        let place = path.display().to_string();
        inspect(&path, if_missing).await?;
        let lock = lock(&path, &place)?;
        create_private(&path).map_err(|error| OpenError::failed(&place, error))?;
        migrate(&path).await.map_err(|error| OpenError::failed(&place, error))?;
        let file = Self { place, identity: identity_of(&path), path, _lock: lock };
        let connection = file.reconnect().await.map_err(|error| OpenError::failed(&file.place, error))?;
        Ok((file, Connection::from(Driver::Sqlite(connection))))
    }

    pub async fn reconnect(&self) -> SqlResult<SqliteWriter> {
        self.check_in_place()?;
        let path = self.path.clone();
        SqliteWriter::open(move || {
            let connection = connect(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            connection.execute_batch(WRITER_SETTINGS)?;
            Ok(connection)
        })
        .await
    }

    pub fn check_in_place(&self) -> SqlResult<()> {
        if identity_of(&self.path) == self.identity { Ok(()) } else { Err(SqlError::Displaced) }
    }

    pub fn readers(&self) -> Readers {
        let path = self.path.clone();
        Readers::Sqlite(SqliteReaders::new(move || connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)))
    }
}

fn connect(path: &Path, access: OpenFlags) -> SqlResult<rusqlite::Connection> {
    let connection = rusqlite::Connection::open_with_flags(path, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(PREPARED_STATEMENTS);
    Ok(connection)
}

/// sqlx migrates both engines alike, but costs too much a statement to serve from SQLite.
async fn migrate(path: &Path) -> sqlx::Result<()> {
    let options = options_for(path).journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
    let mut connection = options.connect().await?;
    migrator().run_direct(None, &mut connection, false).await?;
    connection.close().await
}

/// It holds password hashes and private chat. SQLite gives its log the same permissions.
fn create_private(path: &Path) -> std::io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    // Closing a second handle on a database would release this process's locks on it.
    if path.exists() { Ok(()) } else { options.create(true).append(true).open(path).map(drop) }
}

#[cfg(unix)]
fn identity_of(path: &Path) -> Option<u64> {
    path.metadata().ok().as_ref().map(std::os::unix::fs::MetadataExt::ino)
}

/// Elsewhere, an open file can be neither deleted nor replaced.
#[cfg(not(unix))]
fn identity_of(_: &Path) -> Option<u64> {
    None
}

fn migrator() -> Migrator {
    named(sqlx::migrate!("./migrations/sqlite"))
}

fn options_for(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new().filename(path).busy_timeout(BUSY_TIMEOUT).disable_statement_logging()
}

fn path_of(url: &str) -> Result<PathBuf, OpenError> {
    let bad = OpenError::BadUrl;
    if super::scheme_of(url) != "sqlite" {
        return Err(bad("it must start with sqlite://".to_owned()));
    }
    if url.contains(":memory:") || url.contains("mode=memory") {
        return Err(bad("a database in memory would lose games; name a file".to_owned()));
    }
    check_parameters(url, |name, value| name == "mode" && value == "rwc")?;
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
async fn inspect(path: &Path, if_missing: IfMissing) -> Result<(), OpenError> {
    let place = path.display().to_string();
    match (path.exists(), if_missing) {
        (false, IfMissing::Create) => return Ok(()),
        (false, IfMissing::Refuse) => return Err(OpenError::failed(&place, "there is no such file")),
        // SQLite takes a file of one byte for an empty database.
        (true, _) if path.metadata().is_ok_and(|file| file.len() == 1) => return Err(OpenError::NotOurs(place)),
        (true, _) => {}
    }
    let look = async {
        let mut connection = visit(path).await?;
        let found = schema_of(&mut connection).await;
        connection.close().await?;
        found
    };
    match look.await {
        Ok(schema) => schema.check(&migrator(), if_missing, &place),
        Err(sqlx::Error::Database(error)) if error.code().as_deref() == Some(NOT_A_DATABASE) => {
            Err(OpenError::NotOurs(place))
        }
        Err(error) => Err(OpenError::failed(&place, error)),
    }
}

/// A connection that leaves no trace. A writable one would checkpoint a log
/// that it finds, and a read-only one would leave a new log behind.
async fn visit(path: &Path) -> sqlx::Result<SqliteConnection> {
    options_for(path).read_only(beside(path, "-wal").exists()).connect().await
}

async fn schema_of(connection: &mut SqliteConnection) -> sqlx::Result<Schema> {
    let tables: Vec<String> = sqlx::query_scalar("SELECT name FROM sqlite_schema").fetch_all(&mut *connection).await?;
    if !tables.iter().any(|table| table == MIGRATIONS_TABLE) {
        return Ok(if tables.is_empty() { Schema::Empty } else { Schema::Foreign });
    }
    Ok(Schema::Version(sqlx::query_scalar(NEWEST_MIGRATION).fetch_one(connection).await?))
}

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("backup copies a SQLite database; for PostgreSQL, use pg_dump")]
    NotSqlite,
    #[error("{0} already exists, and a backup never replaces a file")]
    Exists(String),
    #[error("cannot write {0}: {1}")]
    Failed(String, String),
}

/// Copies the database as it stood at one moment, whether or not its server is running.
pub async fn backup(url: &str, to: &Path) -> Result<(), BackupError> {
    if super::scheme_of(url).starts_with("postgres") {
        return Err(BackupError::NotSqlite);
    }
    let path = path_of(url)?;
    inspect(&path, IfMissing::Refuse).await?;
    if to.exists() {
        return Err(BackupError::Exists(to.display().to_string()));
    }
    // Under another name until it is whole, so that half a backup never passes for one.
    let partial = beside(to, &format!(".partial-{}", std::process::id()));
    let copied = copy(&path, &partial).await.and_then(|()| Ok(std::fs::rename(&partial, to)?));
    copied.map_err(|error| {
        let _ = std::fs::remove_file(&partial);
        BackupError::Failed(to.display().to_string(), error.to_string())
    })
}

async fn copy(from: &Path, to: &Path) -> Result<(), Box<dyn std::error::Error>> {
    // It holds the same secrets as the original.
    let file = File::create_new(to)?;
    file.set_permissions(from.metadata()?.permissions())?;
    let mut connection = visit(from).await?;
    let target = std::path::absolute(to)?;
    sqlx::query("VACUUM INTO $1")
        .bind(target.to_str().ok_or("the name is not Unicode")?)
        .execute(&mut connection)
        .await?;
    connection.close().await?;
    Ok(file.sync_all()?)
}

#[cfg(test)]
mod durability_tests {
    use super::*;

    /// A killed process cannot show this, since the system still has its writes.
    #[tokio::test]
    async fn the_writer_syncs_every_commit_also_after_an_outage() {
        let folder = tempfile::TempDir::new().unwrap();
        let url = format!("sqlite://{}", folder.path().join("hall.db").display());
        let (file, first) = SqliteFile::open(&url, IfMissing::Create).await.unwrap();

        for mut connection in [first, Driver::Sqlite(file.reconnect().await.unwrap()).into()] {
            let row = connection.fetch_one("PRAGMA synchronous", &[]).await.unwrap().unwrap();
            assert_eq!(row.get::<i64>(0).unwrap(), 2, "FULL");
        }
    }
}
