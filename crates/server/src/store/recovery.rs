//! The one way back from a crash or an outage: shut earlier epochs out, and fold what they journalled.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use rand::distr::{Alphanumeric, SampleString};
use uuid::Uuid;

use super::events::FencingError;
use super::handle::Store;
use super::journal::{JOURNAL_FORMAT, Journal, Progress};
use super::locks::Locks;
use super::save::Save;
use super::sql::{Connection, SqlError, SqlResult, id_lists, params};
use super::writes::WriteError;
use super::{matches, owners};
use crate::domain::{JournalLine, MatchId, PlayTime, Result};

/// Journal rows read at a time.
const PAGE: i64 = 2_048;
/// A disk must take this much before an outage counts as over.
const PROBE_BYTES: usize = 256 * 1024;

impl Store {
    /// Brings every row up to date with this server's journal, for a room that has lost its memory.
    pub async fn fold_journal(&self) -> Result<(), WriteError> {
        let instance = self.instance;
        self.transact(Locks::none(), move |connection| {
            Box::pin(async move {
                let sql = "SELECT epoch FROM writers WHERE instance = $1";
                let epoch =
                    connection.fetch_one(sql, &params![instance]).await?.ok_or(SqlError::Fenced)?.get("epoch")?;
                fold(connection, epoch..=epoch).await.map(drop)
            })
        })
        .await
    }
}

pub(super) async fn fencing_error(
    connection: &mut Connection,
    instance: Uuid,
    acknowledged: Progress,
) -> SqlResult<Option<FencingError>> {
    let sql =
        "SELECT w.epoch, w.position, (SELECT max(j.position) FROM journal j WHERE j.epoch = w.epoch) AS journalled
               FROM writers w WHERE w.instance = $1";
    let Some(row) = connection.fetch_one(sql, &params![instance]).await? else {
        return Ok(Some(FencingError::TakenOver));
    };
    let stored = Progress(
        row.get("epoch")?,
        row.get::<i64>("position")?.max(row.get::<Option<i64>>("journalled")?.unwrap_or(0)),
    );
    Ok((stored < acknowledged).then_some(FencingError::Rewound))
}

/// Fails on a disk that is all but full, where a recovery would fit and the next commit would not.
pub(super) async fn check_disk_space(connection: &mut Connection) -> SqlResult<()> {
    let sql = "INSERT INTO journal (epoch, position, entries) VALUES (0, 0, $1) ON CONFLICT DO NOTHING";
    // Random, since PostgreSQL would compress anything else.
    let filler = Alphanumeric.sample_string(&mut rand::rng(), PROBE_BYTES);
    connection.execute(sql, &params![&*filler]).await.map(drop)
}

/// Begins a new epoch. Once this returns, a write that was in doubt has landed or never will.
pub(super) async fn take_over(connection: &mut Connection, instance: Uuid) -> SqlResult<Journal> {
    connection.begin().await?;
    let epoch = next_epoch(connection, instance).await?;
    let sql = "DELETE FROM writers WHERE epoch < $1 RETURNING epoch, play_time";
    let earlier = connection.fetch(sql, &params![epoch]).await?;
    empty_journal(connection, 0..=epoch).await?;
    // They own rooms if they were a cluster's nodes.
    for row in earlier {
        owners::free(connection, row.get("epoch")?, PlayTime(row.get("play_time")?)).await?;
    }
    connection.commit().await?;
    Ok(Journal::new(epoch))
}

pub(super) async fn next_epoch(connection: &mut Connection, instance: Uuid) -> SqlResult<i64> {
    let row = connection.fetch_one("UPDATE hall SET epoch = epoch + 1 RETURNING epoch", &[]).await?;
    let epoch: i64 = row.ok_or_else(|| SqlError::Unreadable("the hall table is empty".to_owned()))?.get("epoch")?;
    let sql = "INSERT INTO writers (epoch, instance, position, journal_format) VALUES ($1, $2, 0, $3)";
    connection.execute(sql, &params![epoch, instance, JOURNAL_FORMAT]).await?;
    Ok(epoch)
}

/// Folds and deletes what these epochs journalled. They must have been fenced.
pub(super) async fn empty_journal(connection: &mut Connection, epochs: RangeInclusive<i64>) -> SqlResult<()> {
    let leftovers = fold(connection, epochs.clone()).await?;
    if !leftovers.is_empty() {
        tracing::error!(lines = leftovers.len(), "part of the journal fits no match; it is kept in the salvage table");
        let sql = "INSERT INTO salvage (epoch, entries) VALUES ($1, $2)
                   ON CONFLICT (epoch) DO UPDATE SET entries = salvage.entries || $3 || excluded.entries";
        connection.execute(sql, &params![*epochs.end(), &*leftovers.join("\n"), "\n"]).await?;
    }
    let sql = "DELETE FROM journal WHERE epoch BETWEEN $1 AND $2";
    connection.execute(sql, &params![*epochs.start(), *epochs.end()]).await.map(drop)
}

/// Returns the lines that could not be folded: one damaged match must not keep the others from being served.
async fn fold(connection: &mut Connection, epochs: RangeInclusive<i64>) -> SqlResult<Vec<String>> {
    let mut leftovers = Vec::new();
    let mut entries = read_journal(connection, epochs, &mut leftovers).await?;
    let ids = behind_journal(connection, &entries).await?;
    for (list, values) in id_lists(&ids) {
        let sql = format!("SELECT id, summary, moves FROM matches WHERE id IN ({list})");
        let mut saves = Vec::new();
        for row in connection.fetch(&sql, &values).await? {
            let id: MatchId = row.get("id")?;
            let mut unfolded = entries.remove(&id).unwrap_or_default();
            if let Ok(mut record) = matches::record_from(&row) {
                let saved_seq = record.summary.seq;
                unfolded.retain(|entry| {
                    let (_, seq) = entry.place();
                    if seq == record.summary.seq + 1 {
                        record.apply_line(entry.clone());
                    }
                    seq > record.summary.seq
                });
                saves.extend((record.summary.seq > saved_seq).then(|| Save::fold(&record)));
            }
            if !unfolded.is_empty() {
                tracing::error!(%id, "a match is damaged, and its latest moves cannot be folded into it");
            }
            for entry in unfolded {
                leftovers.push(serde_json::to_string(&entry)?);
            }
        }
        matches::write(connection, &saves).await?;
    }
    Ok(leftovers)
}

/// The matches whose rows lack some of their lines. Most have been saved whole since, and need not be read.
async fn behind_journal(
    connection: &mut Connection,
    lines: &HashMap<MatchId, Vec<JournalLine>>,
) -> SqlResult<Vec<MatchId>> {
    let mut behind = Vec::new();
    for (list, values) in id_lists(&Vec::from_iter(lines.keys().copied())) {
        for row in connection.fetch(&format!("SELECT id, seq FROM matches WHERE id IN ({list})"), &values).await? {
            let (id, saved_seq) = (row.get("id")?, row.count("seq")?);
            behind.extend(lines.get(&id).into_iter().flatten().any(|line| line.place().1 > saved_seq).then_some(id));
        }
    }
    Ok(behind)
}

async fn read_journal(
    connection: &mut Connection,
    epochs: RangeInclusive<i64>,
    unreadable: &mut Vec<String>,
) -> SqlResult<HashMap<MatchId, Vec<JournalLine>>> {
    let sql = "SELECT epoch, position, entries FROM journal WHERE (epoch, position) > ($1, $2) AND epoch <= $3
               ORDER BY epoch, position LIMIT $4";
    let mut by_match: HashMap<_, Vec<_>> = HashMap::new();
    // Epochs count from 1; the row before them is `check_disk_space`'s.
    let (mut epoch, mut position) = (1.max(*epochs.start()), -1_i64);
    loop {
        let rows = connection.fetch(sql, &params![epoch, position, *epochs.end(), PAGE]).await?;
        for row in &rows {
            (epoch, position) = (row.get("epoch")?, row.get("position")?);
            for line in row.get::<&str>("entries")?.lines() {
                match JournalLine::parse(line) {
                    Ok(entry) => by_match.entry(entry.place().0).or_default().push(entry),
                    Err(_) => unreadable.push(line.to_owned()),
                }
            }
        }
        if rows.len() < PAGE as usize {
            return Ok(by_match);
        }
    }
}
