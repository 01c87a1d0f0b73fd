//! Which node of a cluster holds each room. A single server owns them all, and stores nothing here.

use std::collections::HashSet;

use super::handle::Store;
use super::lease::NodeId;
use super::matches;
use super::save::Save;
use super::sql::{Connection, SqlResult, id_lists, params};
use crate::domain::{MatchId, PlayTime, Result, Status};

impl Store {
    pub async fn owner(&self, id: MatchId) -> Result<Option<NodeId>> {
        let sql = "SELECT w.instance FROM owners o JOIN writers w ON w.epoch = o.epoch WHERE o.match_id = $1";
        Ok(self.priority_readers.fetch_one(sql, &params![id]).await?.map(|row| row.get("instance")).transpose()?)
    }

    /// Whether a match is over and no node holds it, so that its row is all of it. `None` if there is no such match.
    pub async fn is_over_and_unowned(&self, id: MatchId) -> Result<Option<bool>> {
        let sql = "SELECT status IN ($2, $3) AND NOT EXISTS (SELECT 1 FROM owners WHERE match_id = $1) AS is_so
                   FROM matches WHERE id = $1";
        let values = params![id, Status::Completed.name(), Status::Aborted.name()];
        Ok(self.priority_readers.fetch_one(sql, &values).await?.map(|row| row.get("is_so")).transpose()?)
    }
}

/// Returns those that are now this epoch's. Every node inserts in id order, so two never deadlock.
pub(super) async fn claim(
    connection: &mut Connection,
    epoch: i64,
    mut ids: Vec<MatchId>,
) -> SqlResult<HashSet<MatchId>> {
    ids.sort_unstable();
    let rows: Vec<_> = ids.iter().map(|&id| params![id, epoch]).collect();
    connection.queue_rows("INSERT INTO owners (match_id, epoch) VALUES", &rows, "ON CONFLICT DO NOTHING").await?;
    let mut won = HashSet::new();
    for (list, values) in id_lists(&ids) {
        let sql = format!("SELECT match_id, epoch FROM owners WHERE match_id IN ({list})");
        for row in connection.fetch(&sql, &values).await? {
            if row.get::<i64>("epoch")? == epoch {
                won.insert(row.get("match_id")?);
            }
        }
    }
    Ok(won)
}

pub(super) async fn release(connection: &mut Connection, ids: &[MatchId]) -> SqlResult<()> {
    for (list, values) in id_lists(ids) {
        connection.queue(&format!("DELETE FROM owners WHERE match_id IN ({list})"), &values).await?;
    }
    Ok(())
}

/// Releases all that an epoch held, with each running clock paused at `stopped_at`.
pub(super) async fn free(connection: &mut Connection, epoch: i64, stopped_at: PlayTime) -> SqlResult<()> {
    let rows = connection.fetch("DELETE FROM owners WHERE epoch = $1 RETURNING match_id", &params![epoch]).await?;
    let ids = rows.iter().map(|row| row.get("match_id")).collect::<SqlResult<Vec<MatchId>>>()?;
    for (list, values) in id_lists(&ids) {
        let sql = format!("SELECT id, summary, moves FROM matches WHERE id IN ({list}) AND flag_at IS NOT NULL");
        let rows = connection.fetch(&sql, &values).await?;
        // A damaged row is reported when its room loads.
        let records = rows.iter().filter_map(|row| matches::record_from(row).ok());
        let saves: Vec<_> =
            records.filter_map(|mut record| record.summary.pause(stopped_at).then(|| Save::fold(&record))).collect();
        matches::write(connection, &saves).await?;
    }
    Ok(())
}
