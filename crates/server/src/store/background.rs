//! Writes for jobs and clean-up. Each is one statement, so a node that freezes holds no lock.

use super::handle::Store;
use super::locks::Locks;
use super::sql::{Param, Row, params};
use crate::domain::{Result, Timestamp};

/// A clean-up deletes this many rows at a time, so that no move waits long for SQLite's one writer.
pub(super) const DELETED_AT_A_TIME: u32 = 500;

impl Store {
    /// Runs a statement with the values that `values` finds in `data`. On PostgreSQL it has a connection that no move
    /// uses. On SQLite it joins the next commit.
    pub(super) async fn write_in_background<D: Send + Sync + 'static>(
        &self,
        sql: impl Into<String>,
        data: D,
        values: fn(&D) -> Vec<Param<'_>>,
    ) -> Result<Vec<Row>> {
        let sql = sql.into();
        Ok(match &self.background {
            Some(pool) => pool.fetch(&sql, &values(&data)).await?,
            None => {
                self.transact(Locks::none(), move |connection| {
                    Box::pin(async move { connection.fetch(&sql, &values(&data)).await })
                })
                .await?
            }
        })
    }

    /// Deletes the rows in which the indexed column `time` is before `limit`. An idle server writes nothing.
    pub(super) async fn delete_before(&self, table: &str, key: &str, time: &str, limit: Timestamp) -> Result<()> {
        let some = |count| format!("SELECT {key} FROM {table} WHERE {time} < $1 ORDER BY {time} LIMIT {count}");
        let delete = format!("DELETE FROM {table} WHERE {time} < $1 AND ({key}) IN ({})", some(DELETED_AT_A_TIME));
        while self.readers.fetch_one(&some(1), &params![limit]).await?.is_some() {
            self.write_in_background(&delete, limit, |&limit| params![limit].into()).await?;
        }
        Ok(())
    }
}
