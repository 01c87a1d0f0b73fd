//! The append-only journal of moves and offers, and how far it can be trimmed.

use std::collections::HashMap;
use std::time::Duration;

use tokio::time::Instant;

use super::sql::{Connection, SqlResult, params};
use crate::domain::{JournalLine, MatchId};

/// A match whose oldest journalled move is this far behind the end folds early, which bounds the work of a recovery.
const FOLD_AFTER_BYTES: i64 = 8 << 20;

/// The kinds of line that this release writes and folds. Format 1 had moves alone.
pub const JOURNAL_FORMAT: i64 = 2;

/// An epoch, and a position in it. Each commit has a later one than the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress(pub i64, pub i64);

/// One writer's part of the journal. A position counts the bytes and the transactions before it.
pub struct Journal {
    epoch: i64,
    end: i64,
    written: i64,
    committed: i64,
    trimmed_to: i64,
    /// Where, and when, each match first moved since its row was last saved.
    unfolded: HashMap<MatchId, (i64, Instant)>,
}

impl Journal {
    pub fn new(epoch: i64) -> Self {
        Self { epoch, end: 1, written: 0, committed: 0, trimmed_to: 0, unfolded: HashMap::new() }
    }

    pub async fn append(&mut self, connection: &mut Connection, entries: &[JournalLine]) -> SqlResult<()> {
        let mut lines = Vec::with_capacity(entries.len() * 160);
        let now = Instant::now();
        for entry in entries {
            serde_json::to_writer(&mut lines, entry)?;
            lines.push(b'\n');
            self.unfolded.entry(entry.place().0).or_insert((self.end, now));
        }
        let lines = String::from_utf8(lines).expect("JSON is text");
        let lock = connection.share_lock();
        let sql = format!(
            "INSERT INTO journal (epoch, position, entries) SELECT epoch, $2, $3 FROM writers WHERE epoch = $1 {lock}"
        );
        connection.queue_fence(&sql, &params![self.epoch, self.end, &*lines]).await?;
        self.written = self.end;
        self.end += lines.len() as i64;
        Ok(())
    }

    /// Gives a transaction its position. Like `append`, it fails if a later epoch has shut this one out.
    pub async fn advance(&mut self, connection: &mut Connection) -> SqlResult<()> {
        self.written = self.end;
        self.end += 1;
        let sql = "UPDATE writers SET position = $2 WHERE epoch = $1";
        connection.queue_fence(sql, &params![self.epoch, self.written]).await
    }

    /// Notes that what was last written is about to be acknowledged.
    pub fn commit(&mut self) {
        self.committed = self.written;
    }

    pub fn epoch(&self) -> i64 {
        self.epoch
    }

    /// How far the database must have got, if it has lost nothing.
    pub fn progress(&self) -> Progress {
        Progress(self.epoch, self.committed)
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
    pub fn overdue_folds(&self, fold_after: Duration) -> Vec<MatchId> {
        let now = Instant::now();
        (self.unfolded.iter())
            .filter(|&(_, &(position, since))| now - since >= fold_after || self.end - position >= FOLD_AFTER_BYTES)
            .map(|(&id, _)| id)
            .collect()
    }
}
