//! The one way back from a crash or an outage: shut earlier epochs out, and fold what they journalled.

use std::collections::HashMap;

use uuid::Uuid;

use super::journal::Journal;
use super::matches::{self, Save};
use super::sql::{Connection, SqlError, SqlResult, id_lists, params};
use super::{Store, WriteError};
use crate::record::{JournalEntry, MatchId};

/// Journal rows read at a time.
const PAGE: i64 = 2_048;

impl Store {
    /// Brings every row up to date with the journal, for a room that has lost its memory.
    pub async fn fold_journal(&self) -> Result<(), WriteError> {
        self.transact(|connection| Box::pin(fold(connection))).await
    }
}

/// Whether the database is still as `instance` left it, with no other server's start in between.
pub async fn is_held_by(connection: &mut Connection, instance: Uuid) -> SqlResult<bool> {
    let row = connection.fetch_one("SELECT epoch FROM writers WHERE instance = $1", &params![instance]).await?;
    Ok(row.is_some())
}

/// Begins a new epoch. Once this returns, a write that was in doubt has landed or never will.
pub async fn take_over(connection: &mut Connection, instance: Uuid) -> SqlResult<Journal> {
    connection.begin().await?;
    let row = connection.fetch_one("UPDATE hall SET epoch = epoch + 1 RETURNING epoch", &[]).await?;
    let epoch: i64 = row.ok_or_else(|| SqlError::Unreadable("the hall table is empty".to_owned()))?.get(0)?;
    connection.execute("DELETE FROM writers", &[]).await?;
    connection.execute("INSERT INTO writers (epoch, instance) VALUES ($1, $2)", &params![epoch, instance]).await?;
    fold(connection).await?;
    connection.execute("DELETE FROM journal", &[]).await?;
    connection.commit().await?;
    Ok(Journal::new(epoch))
}

async fn fold(connection: &mut Connection) -> SqlResult<()> {
    let mut entries = read_journal(connection).await?;
    let ids: Vec<MatchId> = entries.keys().copied().collect();
    for (list, values) in id_lists(&ids) {
        // A match that has ended was saved whole.
        let sql =
            format!("SELECT id, summary, moves FROM matches WHERE id IN ({list}) AND status || '' = 'in_progress'");
        let mut saves = Vec::new();
        for row in connection.fetch(&sql, &values).await? {
            let mut record = matches::record_from(&row)?;
            let saved_seq = record.summary.seq;
            for entry in entries.remove(&record.id).unwrap_or_default() {
                if entry.seq == record.summary.seq + 1 {
                    record.apply(entry);
                } else if entry.seq > record.summary.seq {
                    return Err(SqlError::Unreadable(format!("the journal skips a move of match {}", record.id)));
                }
            }
            if record.summary.seq > saved_seq {
                saves.push(Save::fold(&record));
            }
        }
        matches::write(connection, &saves).await?;
    }
    Ok(())
}

async fn read_journal(connection: &mut Connection) -> SqlResult<HashMap<MatchId, Vec<JournalEntry>>> {
    let sql = "SELECT epoch, position, entries FROM journal WHERE (epoch, position) > ($1, $2) ORDER BY epoch, position LIMIT $3";
    let mut by_match: HashMap<_, Vec<_>> = HashMap::new();
    let (mut epoch, mut position) = (0_i64, -1_i64);
    loop {
        let rows = connection.fetch(sql, &params![epoch, position, PAGE]).await?;
        for row in &rows {
            (epoch, position) = (row.get(0)?, row.get(1)?);
            for line in row.get::<&str>(2)?.lines() {
                let entry: JournalEntry = serde_json::from_str(line)?;
                by_match.entry(entry.match_id).or_default().push(entry);
            }
        }
        if rows.len() < PAGE as usize {
            return Ok(by_match);
        }
    }
}
