//! Webhooks. Each follows the feed with a stored position.

use uuid::Uuid;

use super::feed::has_type;
use super::handle::Store;
use super::idempotency;
use super::locks::Locks;
use super::sql::{Row, SqlResult, params, readable};
use crate::domain::{Code, Error, EventType, IdempotencyKey, Result, Timestamp};

/// It has no `Debug`, so its secret cannot be logged.
#[derive(Clone)]
pub struct Webhook {
    pub id: Uuid,
    pub url: String,
    /// None means all.
    pub types: Vec<EventType>,
    pub secret: String,
    /// Every event up to here has its delivery.
    pub position: i64,
    pub disabled: bool,
    /// When a delivery is next due.
    pub due_at: Option<Timestamp>,
}

impl Store {
    pub async fn add_webhook(
        &self,
        hook: Webhook,
        most: usize,
        key: Option<IdempotencyKey>,
        now: Timestamp,
    ) -> Result<()> {
        self.transact(Locks::none().and(["webhooks"]), move |connection| {
            Box::pin(async move {
                if connection.fetch("SELECT id FROM webhooks", &[]).await?.len() >= most {
                    return Ok(Err(Code::NotAllowed.because(format!("there are {most} webhooks already; delete one first"))));
                }
                if !idempotency::claim(connection, key, hook.id, now).await? {
                    return Ok(Err(Error::key_in_use()));
                }
                let types = hook.types.iter().map(ToString::to_string).reduce(|list, name| list + "," + &name);
                let sql = "INSERT INTO webhooks (id, url, types, secret, position, disabled) VALUES ($1, $2, $3, $4, $5, FALSE)";
                connection.execute(sql, &params![hook.id, &*hook.url, types.as_deref(), &*hook.secret, hook.position]).await?;
                Ok(Ok(()))
            })
        })
        .await?
    }

    /// Newest first.
    pub async fn webhooks(&self) -> Result<Vec<Webhook>> {
        let sql = "SELECT id, url, types, secret, position, disabled,
            (SELECT min(due_at) FROM deliveries d WHERE d.webhook = w.id AND d.due_at IS NOT NULL) AS due_at
            FROM webhooks w ORDER BY id DESC";
        Ok(readable(&self.readers.fetch(sql, &[]).await?, webhook_from))
    }

    /// Returns whether there was one. Its deliveries may be millions, and are left to age.
    pub async fn remove_webhook(&self, id: Uuid) -> Result<bool> {
        let sql = "DELETE FROM webhooks WHERE id = $1";
        Ok(self
            .transact(Locks::none(), move |connection| {
                Box::pin(async move { connection.execute(sql, &params![id]).await })
            })
            .await?
            > 0)
    }

    pub async fn disable_webhook(&self, id: Uuid) -> Result<()> {
        let sql = "UPDATE webhooks SET disabled = TRUE WHERE id = $1";
        self.write_in_background(sql, id, |&id| params![id].into()).await.map(drop)
    }

    /// Makes the hook's deliveries for the events up to `position`. Doing so twice, or on two nodes, does no harm.
    pub async fn enqueue_deliveries(&self, hook: &Webhook, position: i64, now: Timestamp) -> Result<()> {
        let sql = format!(
            "INSERT INTO deliveries (webhook, position, id, type, at, subject, due_at)
            SELECT $1, position, id, type, at, subject, $4 FROM events WHERE position > $2 AND position <= $3 AND {}
            ORDER BY position ON CONFLICT DO NOTHING",
            has_type(&hook.types)
        );
        let values = (hook.id, hook.position, position, now);
        self.write_in_background(sql, values, |&(id, after, last, now)| params![id, after, last, now].into()).await?;
        let sql = "UPDATE webhooks SET position = $2 WHERE id = $1 AND position < $2";
        self.write_in_background(sql, (hook.id, position), |&(id, last)| params![id, last].into()).await.map(drop)
    }
}

fn webhook_from(row: &Row) -> SqlResult<Webhook> {
    let types = row.get::<Option<&str>>("types")?.unwrap_or_default().split(',');
    Ok(Webhook {
        id: row.get("id")?,
        url: row.get("url")?,
        types: types.filter_map(|name| name.parse().ok()).collect(),
        secret: row.get("secret")?,
        position: row.get("position")?,
        disabled: row.get("disabled")?,
        due_at: row.get::<Option<i64>>("due_at")?.map(Timestamp),
    })
}
