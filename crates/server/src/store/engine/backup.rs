//! Copies a SQLite database, even while its server runs.

use std::fs::File;
use std::path::Path;

use super::options::{IfMissing, OpenError};
use super::sqlite::{beside, connect_untouched, inspect, path_of};
use super::url::scheme_of;
use crate::store::sql::run_blocking;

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
    if scheme_of(url).starts_with("postgres") {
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

/// A backup in a file that has no name, and so is gone once it is closed. It is made beside the database.
pub async fn snapshot(url: &str) -> Result<File, BackupError> {
    let path = beside(&path_of(url)?, ".download");
    // A crash may have left one.
    let _ = std::fs::remove_file(&path);
    let copied = copy(&path_of(url)?, &path).await.and_then(|()| Ok(File::open(&path)?));
    let _ = std::fs::remove_file(&path);
    copied.map_err(|error| BackupError::Failed(path.display().to_string(), error.to_string()))
}

async fn copy(from: &Path, to: &Path) -> Result<(), Box<dyn std::error::Error>> {
    // It holds the same secrets as the original.
    let file = File::create_new(to)?;
    file.set_permissions(from.metadata()?.permissions())?;
    let target = std::path::absolute(to)?.to_str().ok_or("the name is not Unicode")?.to_owned();
    let from = from.to_owned();
    run_blocking(move || Ok(connect_untouched(&from)?.execute("VACUUM INTO ?1", [target])?)).await?;
    Ok(file.sync_all()?)
}
