//! The audit log.

use uuid::Uuid;

use super::handle::Store;
use super::sql::{Row, params};
use crate::domain::{PlayerId, Result, Timestamp};

#[derive(Clone)]
pub struct AuditEntry {
    pub id: Uuid,
    pub at: Timestamp,
    /// Nothing for the admin token.
    pub actor: Option<PlayerId>,
    pub action: String,
    pub note: AuditNote,
}

/// What an action was done to. It holds no name, so erasing an account leaves none here.
#[derive(Clone, Default)]
pub struct AuditNote {
    pub player: Option<PlayerId>,
    /// A match, a tournament, a report or a webhook.
    pub subject: Option<Uuid>,
    pub detail: Option<String>,
}

impl Store {
    /// Adding it again changes nothing.
    pub async fn add_audit_entry(&self, entry: AuditEntry) -> Result<()> {
        let sql =
            "INSERT INTO audit (id, at, actor, action, player, subject, detail) VALUES ($1, $2, $3, $4, $5, $6, $7)
            ON CONFLICT DO NOTHING";
        self.write_in_background(sql, entry, |AuditEntry { id, at, actor, action, note }| {
            params![*id, *at, *actor, &**action, note.player, note.subject, note.detail.as_deref()].into()
        })
        .await
        .map(drop)
    }

    /// Newest first.
    pub async fn audit_entries(&self, before: Option<Uuid>, limit: u32) -> Result<Vec<AuditEntry>> {
        let sql = "SELECT id, at, actor, action, player, subject, detail FROM audit WHERE id < $1 ORDER BY id DESC";
        let entry = |row: &Row| {
            Ok(AuditEntry {
                id: row.get("id")?,
                at: Timestamp(row.get("at")?),
                actor: row.get("actor")?,
                action: row.get("action")?,
                note: AuditNote {
                    player: row.get("player")?,
                    subject: row.get("subject")?,
                    detail: row.get("detail")?,
                },
            })
        };
        Ok(self.readers.fetch_readable(sql, &params![before.unwrap_or(Uuid::max())], limit, entry).await?)
    }

    pub async fn forget_audit_before(&self, limit: Timestamp) -> Result<()> {
        self.delete_before("audit", "id", "at", limit).await
    }
}
