//! SQLite: one file, and a lock beside it that keeps a second server out.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use percent_encoding::percent_decode_str;
use rusqlite::{ErrorCode, OpenFlags};

use super::options::{IfMissing, OpenError};
use super::schema::{MIGRATIONS_TABLE, NEWEST_MIGRATION, Schema};
use super::sqlite_migrator::migrate;
use super::url::{check_parameters, scheme_of};
use crate::domain::Result;
use crate::store::sql::{
    Connection, Driver, PREPARED_STATEMENTS, Readers, SqlError, SqlResult, SqliteReaders, SqliteWriter, run_blocking,
};

/// How long to wait for another program's lock. It is shorter than the time limit on a statement.
const BUSY_TIMEOUT: Duration = Duration::from_secs(3);
/// On macOS a plain fsync stops at the drive's cache. A checkpoint holds every write up for some
/// milliseconds, so they are rare. The temporary store holds only what undoes one statement.
const WRITER_SETTINGS: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA wal_autocheckpoint = 4000;
    PRAGMA temp_store = MEMORY; PRAGMA cache_size = -8192;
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
        let to_migrate = path.clone();
        (run_blocking(move || migrate(&mut connect_writer(&to_migrate)?)).await)
            .map_err(|error| OpenError::failed(&place, error))?;
        let file = Self { place, identity: identity_of(&path), path, _lock: lock };
        let connection = file.reconnect().await.map_err(|error| OpenError::failed(&file.place, error))?;
        Ok((file, Connection::from(Driver::Sqlite(connection))))
    }

    pub async fn connect_beside_server(url: &str) -> Result<(String, Connection), OpenError> {
        let path = path_of(url)?;
        let place = path.display().to_string();
        inspect(&path, IfMissing::Refuse).await?;
        let opened = SqliteWriter::open(move || connect_writer(&path)).await;
        let connection = opened.map_err(|error| OpenError::failed(&place, error))?;
        Ok((place, Driver::Sqlite(connection).into()))
    }

    pub async fn reconnect(&self) -> SqlResult<SqliteWriter> {
        self.check_in_place()?;
        let path = self.path.clone();
        SqliteWriter::open(move || connect_writer(&path)).await
    }

    pub fn check_in_place(&self) -> SqlResult<()> {
        if identity_of(&self.path) == self.identity { Ok(()) } else { Err(SqlError::Displaced) }
    }

    pub fn readers(&self, size: u32) -> Readers {
        let path = self.path.clone();
        Readers::Sqlite(SqliteReaders::new(size, move || connect(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)))
    }
}

fn connect_writer(path: &Path) -> SqlResult<rusqlite::Connection> {
    let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.execute_batch(WRITER_SETTINGS)?;
    Ok(connection)
}

fn connect(path: &Path, access: OpenFlags) -> SqlResult<rusqlite::Connection> {
    let connection = rusqlite::Connection::open_with_flags(path, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(PREPARED_STATEMENTS);
    Ok(connection)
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

pub(super) fn path_of(url: &str) -> Result<PathBuf, OpenError> {
    let bad = OpenError::BadUrl;
    if scheme_of(url) != "sqlite" {
        return Err(bad("it must start with sqlite://".to_owned()));
    }
    if url.contains(":memory:") || url.contains("mode=memory") {
        return Err(bad("a database in memory would lose games; name a file".to_owned()));
    }
    check_parameters(url, |name, value| name == "mode" && value == "rwc")?;
    let (_, rest) = url.split_once(':').unwrap_or_default();
    let name = rest.strip_prefix("//").unwrap_or(rest).split('?').next().unwrap_or_default();
    let name = percent_decode_str(name).decode_utf8().map_err(|error| bad(error.to_string()))?;
    let path = Path::new(&*name);
    if path.as_os_str().is_empty() {
        return Err(bad("it names no file, as sqlite://boardhall.db does".to_owned()));
    }
    // Two names for one file must meet at one lock.
    Ok(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
}

pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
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
pub(super) async fn inspect(path: &Path, if_missing: IfMissing) -> Result<(), OpenError> {
    let place = path.display().to_string();
    match (path.exists(), if_missing) {
        (false, IfMissing::Create) => return Ok(()),
        (false, IfMissing::Refuse) => return Err(OpenError::failed(&place, "there is no such file")),
        // SQLite takes a file of one byte for an empty database.
        (true, _) if path.metadata().is_ok_and(|file| file.len() == 1) => return Err(OpenError::NotOurs(place)),
        (true, _) => {}
    }
    let path = path.to_owned();
    match run_blocking(move || schema_of(&connect_untouched(&path)?)).await {
        Ok(schema) => schema.check(boardhall_migrations::SQLITE, if_missing, &place),
        Err(SqlError::Sqlite(error)) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
            Err(OpenError::NotOurs(place))
        }
        Err(error) => Err(OpenError::failed(&place, error)),
    }
}

/// A connection that leaves no trace. A writable one would checkpoint a log
/// that it finds, and a read-only one would leave a new log behind.
pub(super) fn connect_untouched(path: &Path) -> SqlResult<rusqlite::Connection> {
    let has_log = beside(path, "-wal").exists();
    connect(path, if has_log { OpenFlags::SQLITE_OPEN_READ_ONLY } else { OpenFlags::SQLITE_OPEN_READ_WRITE })
}

fn schema_of(connection: &rusqlite::Connection) -> SqlResult<Schema> {
    let mut query = connection.prepare("SELECT name FROM sqlite_schema")?;
    let tables: Vec<String> = query.query_map([], |row| row.get("name"))?.collect::<Result<_, _>>()?;
    if !tables.iter().any(|table| table == MIGRATIONS_TABLE) {
        return Ok(if tables.is_empty() { Schema::Empty } else { Schema::Foreign });
    }
    Ok(Schema::Version(connection.query_row(NEWEST_MIGRATION, [], |row| row.get("version"))?))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A killed process cannot show this, since the system still has its writes.
    #[tokio::test]
    async fn the_writer_syncs_every_commit_also_after_an_outage() {
        let folder = tempfile::TempDir::new().unwrap();
        let url = format!("sqlite://{}", folder.path().join("hall.db").display());
        let (file, first) = SqliteFile::open(&url, IfMissing::Create).await.unwrap();

        for mut connection in [first, Driver::Sqlite(file.reconnect().await.unwrap()).into()] {
            let row = connection.fetch_one("PRAGMA synchronous", &[]).await.unwrap().unwrap();
            assert_eq!(row.get::<i64>("synchronous").unwrap(), 2, "FULL");
        }
    }

    #[tokio::test]
    async fn long_values_do_not_pile_up_for_one_long_checkpoint() {
        let folder = tempfile::TempDir::new().unwrap();
        let url = format!("sqlite://{}", folder.path().join("hall.db").display());
        let (file, mut connection) = SqliteFile::open(&url, IfMissing::Create).await.unwrap();
        connection.execute("CREATE TABLE games (moves TEXT)", &[]).await.unwrap();
        let moves = "e4 ".repeat(50_000);

        for _ in 0..40 {
            connection.execute("INSERT INTO games VALUES ($1)", &[moves.as_str().into()]).await.unwrap();
        }

        let log_bytes = beside(&file.path, "-wal").metadata().unwrap().len();
        assert!(log_bytes < 2 << 20, "the log grew to {log_bytes} bytes");
    }
}
