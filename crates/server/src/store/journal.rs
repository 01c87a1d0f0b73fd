//! The append-only journal of moves, and how far it can be trimmed.

use std::collections::HashMap;
use std::time::Duration;

use tokio::time::Instant;

use super::batch::Write;
use super::sql::{Connection, SqlError, SqlResult, params};
use super::{Store, WriteError};
use crate::record::{JournalEntry, MatchId};

/// A match whose oldest journalled move is this far behind the end folds early, which bounds the work of a recovery.
const FOLD_AFTER_BYTES: i64 = 8 << 20;

impl Store {
    /// Makes a move durable.
    pub async fn append(&self, entry: JournalEntry) -> Result<(), WriteError> {
        self.write(|done| Write::Move(entry, done)).await
    }
}

/// One writer's part of the journal. A row's position is the number of bytes before it.
pub struct Journal {
    epoch: i64,
    end: i64,
    trimmed_to: i64,
    /// Where, and when, each match first moved since its row was last saved.
    unfolded: HashMap<MatchId, (i64, Instant)>,
}

impl Journal {
    pub fn new(epoch: i64) -> Self {
        Self { epoch, end: 0, trimmed_to: 0, unfolded: HashMap::new() }
    }

    pub async fn append(&mut self, connection: &mut Connection, entries: &[JournalEntry]) -> SqlResult<()> {
        let mut lines = Vec::with_capacity(entries.len() * 160);
        let now = Instant::now();
        for entry in entries {
            serde_json::to_writer(&mut lines, entry)?;
            lines.push(b'\n');
            self.unfolded.entry(entry.match_id).or_insert((self.end, now));
        }
        let lines = String::from_utf8_lossy(&lines);
        let lock = connection.share_lock();
        let sql = format!(
            "INSERT INTO journal (epoch, position, entries) SELECT epoch, $2, $3 FROM writers WHERE epoch = $1 {lock}"
        );
        if connection.execute(&sql, &params![self.epoch, self.end, &*lines]).await? == 0 {
            return Err(SqlError::Fenced);
        }
        self.end += lines.len() as i64;
        Ok(())
    }

    /// Fails if a later epoch has shut this one out. `append` does the same as it writes.
    pub async fn check_fence(&self, connection: &mut Connection) -> SqlResult<()> {
        let sql = format!("SELECT epoch FROM writers WHERE epoch = $1 {}", connection.share_lock());
        let row = connection.fetch_one(&sql, &params![self.epoch]).await?;
        row.map(drop).ok_or(SqlError::Fenced)
    }

    /// Notes that a match's row now holds all its moves.
    pub fn folded(&mut self, id: MatchId) {
        self.unfolded.remove(&id);
    }

    /// Deletes what no match needs any more.
    pub async fn trim(&mut self, connection: &mut Connection) -> SqlResult<()> {
        let needed_from = self.unfolded.values().map(|&(position, _)| position).min().unwrap_or(self.end);
        if needed_from > self.trimmed_to {
            let sql = "DELETE FROM journal WHERE epoch = $1 AND position < $2";
            connection.execute(sql, &params![self.epoch, needed_from]).await?;
            self.trimmed_to = needed_from;
        }
        Ok(())
    }

    /// The matches that keep the journal from being trimmed.
    pub fn laggards(&self, fold_after: Duration) -> Vec<MatchId> {
        let now = Instant::now();
        (self.unfolded.iter())
            .filter(|&(_, &(position, since))| now - since >= fold_after || self.end - position >= FOLD_AFTER_BYTES)
            .map(|(&id, _)| id)
            .collect()
    }
}
