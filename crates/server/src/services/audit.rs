//! Who did each admin action, and when.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use crate::domain::{Admin, PlayerId, Result, Roster};
use crate::store::{AuditEntry, AuditNote, Store};
use crate::support::TimeSource;

const RETRY_EVERY: Duration = Duration::from_secs(1);

pub struct AuditLog {
    pub store: Store,
    pub time: Arc<TimeSource>,
    pub stopping: CancellationToken,
}

impl AuditLog {
    /// The action is done whatever happens here, so an entry that cannot be written now is written once it can.
    pub async fn record(&self, actor: Option<PlayerId>, action: &str, note: AuditNote) {
        let entry = AuditEntry { id: Uuid::now_v7(), at: self.time.now().wall, actor, action: action.to_owned(), note };
        if self.store.add_audit_entry(entry.clone()).await.is_ok() {
            return;
        }
        tracing::warn!(action, ?actor, "an action is not in the audit log yet");
        let store = self.store.clone();
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(async move {
            while store.add_audit_entry(entry.clone()).await.is_err() {
                sleep(RETRY_EVERY).await;
            }
        }));
    }

    /// Newest first, with the present names of those in them.
    pub async fn list(&self, _: Admin, before: Option<Uuid>, limit: u32) -> Result<(Vec<AuditEntry>, Roster)> {
        let entries = self.store.audit_entries(before, limit).await?;
        let people = entries.iter().flat_map(|entry| [entry.actor, entry.note.player]).flatten().collect();
        Ok((entries, self.store.roster(people).await?))
    }
}
