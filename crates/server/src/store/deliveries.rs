//! One event on its way to one webhook. It is a job: a row that any node may lease, by moving its `due_at` on.

use uuid::Uuid;

use super::feed::event_from;
use super::handle::Store;
use super::sql::{Row, SqlResult, params};
use crate::domain::{Event, Result, Timestamp};

const COLUMNS: &str = "position, id, type, at, subject, due_at, attempts, tried_at, last_status, last_error";

pub struct Delivery {
    pub position: i64,
    pub event: Event,
    /// Absent after the last try.
    pub due_at: Option<Timestamp>,
    pub attempts: u32,
    pub tried_at: Option<Timestamp>,
    /// The receiver's HTTP status at the latest try, if it gave one.
    pub last_status: Option<i64>,
    /// Absent if the latest try succeeded.
    pub last_error: Option<String>,
}

impl Store {
    /// Takes up to `most` of a hook's deliveries that are due, and keeps other nodes off them for a while.
    pub async fn lease_deliveries(
        &self,
        hook: Uuid,
        most: u32,
        now: Timestamp,
        until: Timestamp,
    ) -> Result<Vec<Delivery>> {
        let skip_locked = if self.background.is_some() { "FOR UPDATE SKIP LOCKED" } else { "" };
        let sql = format!(
            "WITH due AS MATERIALIZED (SELECT position FROM deliveries WHERE webhook = $1 AND due_at <= $2
                ORDER BY due_at, position LIMIT $4 {skip_locked})
            UPDATE deliveries SET due_at = $3 WHERE webhook = $1 AND position IN (SELECT position FROM due) RETURNING {COLUMNS}"
        );
        let values = (hook, now, until, most);
        let rows = self
            .write_in_background(sql, values, |&(hook, now, until, most)| params![hook, now, until, most].into())
            .await?;
        Ok(rows.iter().map(delivery_from).collect::<SqlResult<_>>()?)
    }

    /// Stores the outcome of a try, unless another node has finished the delivery meanwhile.
    pub async fn record_attempt(&self, hook: Uuid, delivery: Delivery) -> Result<()> {
        let sql = "UPDATE deliveries SET due_at = $3, attempts = $4, tried_at = $5, last_status = $6, last_error = $7
            WHERE webhook = $1 AND position = $2 AND due_at IS NOT NULL";
        let written = self.write_in_background(sql, (hook, delivery), |(hook, it)| {
            params![*hook, it.position, it.due_at, it.attempts, it.tried_at, it.last_status, it.last_error.as_deref()]
                .into()
        });
        written.await.map(drop)
    }

    /// Newest first.
    pub async fn deliveries(&self, hook: Uuid, before: Option<i64>, limit: u32) -> Result<Vec<Delivery>> {
        let sql =
            format!("SELECT {COLUMNS} FROM deliveries WHERE webhook = $1 AND position < $2 ORDER BY position DESC");
        Ok(self.readers.fetch_readable(&sql, &params![hook, before.unwrap_or(i64::MAX)], limit, delivery_from).await?)
    }

    pub async fn forget_deliveries_before(&self, limit: Timestamp) -> Result<()> {
        self.delete_before("deliveries", "webhook, position", "at", limit).await
    }
}

fn delivery_from(row: &Row) -> SqlResult<Delivery> {
    let (position, event) = event_from(row)?;
    Ok(Delivery {
        position,
        event,
        due_at: row.get::<Option<i64>>("due_at")?.map(Timestamp),
        attempts: row.count("attempts")?,
        tried_at: row.get::<Option<i64>>("tried_at")?.map(Timestamp),
        last_status: row.get("last_status")?,
        last_error: row.get("last_error")?,
    })
}
