//! The settings that an admin has made.

use serde_json::{Map, Value};

use super::handle::Store;
use super::locks::Locks;
use super::sql::params;
use super::writes::WriteError;
use crate::domain::{ClubChange, Result};

impl Store {
    /// Each as a change of its own. One that this release does not know is left out.
    pub async fn settings(&self) -> Result<Vec<ClubChange>> {
        let rows = self.readers.fetch("SELECT name, value FROM settings", &[]).await?;
        let changes = rows.iter().filter_map(|row| {
            let value: Value = serde_json::from_str(row.get("value").ok()?).ok()?;
            serde_json::from_value(Map::from_iter([(row.get("name").ok()?, value)]).into()).ok()
        });
        Ok(changes.collect())
    }

    pub async fn change_settings(&self, change: &ClubChange) -> Result<(), WriteError> {
        let fields: Vec<_> = change.fields().into_iter().map(|(name, value)| (name, value.to_string())).collect();
        self.transact(Locks::none().and(["settings"]), move |connection| {
            Box::pin(async move {
                let rows: Vec<_> = fields.iter().map(|(name, value)| params![&**name, &**value]).collect();
                let replace = "ON CONFLICT (name) DO UPDATE SET value = excluded.value";
                connection.queue_rows("INSERT INTO settings (name, value) VALUES", &rows, replace).await
            })
        })
        .await
    }
}
