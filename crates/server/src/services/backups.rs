//! A backup for an admin to download.

use std::fs::File;
use std::sync::Arc;

use tokio::sync::Mutex;

use crate::domain::{Admin, Code, Error, Result};
use crate::store::{is_sqlite, snapshot};

pub struct Backups {
    /// Present on SQLite.
    url: Option<String>,
    copying: Mutex<()>,
}

impl Backups {
    pub fn new(database_url: &str) -> Self {
        Self { url: is_sqlite(database_url).then(|| database_url.to_owned()), copying: Mutex::default() }
    }

    pub fn are_possible(&self) -> bool {
        self.url.is_some()
    }

    /// One is made at a time, and to its end even if its client has gone.
    pub async fn make(self: Arc<Self>, _: Admin) -> Result<File> {
        let making = tokio::spawn(async move {
            let url = self
                .url
                .as_ref()
                .ok_or_else(|| Code::NotAllowed.because("this server is on PostgreSQL; back it up with pg_dump"))?;
            let _alone = self.copying.lock().await;
            snapshot(url).await.map_err(|error| {
                tracing::error!(%error, "a backup failed");
                Code::Unavailable.because("the backup could not be made; the server's disk may be full")
            })
        });
        making.await.map_err(|_| Error::interrupted())?
    }
}
