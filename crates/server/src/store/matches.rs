//! A match's own row, and the seats that lead to it.

use std::collections::HashMap;

use super::handle::Store;
use super::save::Save;
use super::sql::{Connection, Row, SqlResult, id_lists, params, readable};
use crate::domain::{MatchId, MatchRecord, Now, Result, Status, Summary};
use crate::wire::to_json_sized;

const USUAL_SUMMARY_BYTES: usize = 1_024;

impl Store {
    /// The unfinished matches whose time is up within `ahead_ms`, and all that are real-time, unless a node owns them.
    pub async fn due_matches(&self, now: Now, ahead_ms: i64) -> Result<Vec<MatchId>> {
        let sql = "SELECT id FROM
                       (SELECT id FROM matches WHERE flag_at <= $1 UNION ALL SELECT id FROM matches WHERE expires_at <= $2) due
                   WHERE NOT EXISTS (SELECT 1 FROM owners WHERE match_id = due.id)";
        let rows = self.readers.fetch(sql, &params![now.play.0 + ahead_ms, now.wall.0 + ahead_ms]).await?;
        Ok(rows.iter().map(|row| row.get("id")).collect::<SqlResult<_>>()?)
    }

    /// The whole match, for a room to hold. A match that is in no room has no moves in the journal.
    pub async fn load(&self, id: MatchId) -> Result<Option<MatchRecord>> {
        self.require_up()?;
        let row = self
            .priority_readers
            .fetch_one("SELECT id, summary, moves FROM matches WHERE id = $1", &params![id])
            .await?;
        Ok(row.as_ref().map(record_from).transpose()?)
    }

    /// A match's seats and status, which are always current here, unlike its moves.
    pub async fn summary(&self, id: MatchId) -> Result<Option<Summary>> {
        let row = self.readers.fetch_one("SELECT id, summary FROM matches WHERE id = $1", &params![id]).await?;
        Ok(row.as_ref().map(summary_from).transpose()?.map(|(_, summary)| summary))
    }

    /// Those of these matches that exist, each with whether it is over.
    pub async fn find_matches(&self, ids: &[MatchId]) -> Result<HashMap<MatchId, bool>> {
        let mut found = HashMap::new();
        for (list, values) in id_lists(ids) {
            for row in
                self.readers.fetch(&format!("SELECT id, status FROM matches WHERE id IN ({list})"), &values).await?
            {
                found.insert(
                    row.get("id")?,
                    [Status::Completed, Status::Aborted].map(Status::name).contains(&row.get("status")?),
                );
            }
        }
        Ok(found)
    }

    /// The whole match, if it is over. Until then, its latest moves may be only in the journal.
    pub async fn ended_record(&self, id: MatchId) -> Result<Option<MatchRecord>> {
        let row = self.readers.fetch_one("SELECT id, summary, moves FROM matches WHERE id = $1", &params![id]).await?;
        Ok(row.as_ref().map(record_from).transpose()?.filter(|record| record.summary.status().is_over()))
    }

    /// Those of these matches that can be read.
    pub async fn summaries(&self, ids: &[MatchId]) -> Result<Vec<(MatchId, Summary)>> {
        let mut found = Vec::new();
        for (list, values) in id_lists(ids) {
            let rows =
                self.readers.fetch(&format!("SELECT id, summary FROM matches WHERE id IN ({list})"), &values).await?;
            found.extend(readable(&rows, summary_from));
        }
        Ok(found)
    }
}

pub(super) fn summary_from(row: &Row) -> SqlResult<(MatchId, Summary)> {
    Ok((row.get("id")?, serde_json::from_str(row.get("summary")?)?))
}

pub(super) fn record_from(row: &Row) -> SqlResult<MatchRecord> {
    let (id, summary) = summary_from(row)?;
    Ok(MatchRecord { id, summary, moves: serde_json::from_str(row.get("moves")?)? })
}

pub(super) async fn write(connection: &mut Connection, saves: &[Save]) -> SqlResult<()> {
    let summaries: Vec<_> = saves.iter().map(|save| to_json_sized(&save.summary, USUAL_SUMMARY_BYTES)).collect();
    let rows: Vec<_> = (saves.iter().zip(&summaries))
        .map(|(Save { id, summary, moves, flag_at, .. }, json)| {
            let (status, reserved) = (summary.status().name(), summary.is_reserved());
            let tag = summary.tag.as_deref();
            let (flag_at, expires_at) = (flag_at.map(|at| at.0), summary.expires_at().map(|at| at.0));
            params![
                *id,
                &*summary.game,
                status,
                summary.is_listed(),
                summary.seq,
                &**json,
                &**moves,
                reserved,
                flag_at,
                expires_at,
                tag
            ]
        })
        .collect();
    connection
        .queue_rows(
            "INSERT INTO matches (id, game, status, listed, seq, summary, moves, reserved, flag_at, expires_at, tag) VALUES",
            &rows,
            "ON CONFLICT (id) DO UPDATE SET status = excluded.status, listed = excluded.listed, seq = excluded.seq,
                summary = excluded.summary, moves = excluded.moves, reserved = excluded.reserved,
                flag_at = excluded.flag_at, expires_at = excluded.expires_at
             WHERE excluded.seq >= matches.seq",
        )
        .await?;
    write_seats(connection, saves).await
}

async fn write_seats(connection: &mut Connection, saves: &[Save]) -> SqlResult<()> {
    for save in saves {
        for &player in &save.unseated {
            connection
                .queue("DELETE FROM seats WHERE player = $1 AND match_id = $2", &params![player, save.id])
                .await?;
            connection
                .queue("DELETE FROM open_seats WHERE player = $1 AND match_id = $2", &params![player, save.id])
                .await?;
        }
    }
    let seated: Vec<_> =
        saves.iter().flat_map(|save| save.newly_seated.iter().map(|&player| params![player, save.id])).collect();
    connection.queue_rows("INSERT INTO seats (player, match_id) VALUES", &seated, "ON CONFLICT DO NOTHING").await?;
    let mut open = Vec::new();
    for save in saves {
        open.extend(save.newly_seated.iter().map(|&player| params![player, save.id, false]));
        open.extend(save.newly_invited.iter().map(|&player| params![player, save.id, true]));
    }
    let accept = "ON CONFLICT (match_id, player) DO UPDATE SET invited = excluded.invited";
    connection.queue_rows("INSERT INTO open_seats (player, match_id, invited) VALUES", &open, accept).await?;
    let ended: Vec<_> = saves.iter().filter(|save| save.just_ended).map(|save| save.id).collect();
    for (list, values) in id_lists(&ended) {
        connection.queue(&format!("DELETE FROM open_seats WHERE match_id IN ({list})"), &values).await?;
    }
    Ok(())
}
