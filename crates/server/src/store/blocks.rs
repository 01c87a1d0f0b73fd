//! Who has blocked whom, and who has just declined whom.

use std::collections::HashSet;

use super::handle::Store;
use super::locks::Locks;
use super::players::profile_from;
use super::save::Save;
use super::sql::{Connection, SqlResult, params, readable};
use super::writes::WriteError;
use crate::domain::{AbortReason, PlayerId, Profile, Result, Timestamp, Verdict};

impl Store {
    /// Returns false if the player already blocks `most` others.
    pub async fn block(&self, player: PlayerId, blocked: PlayerId, most: u32) -> Result<bool, WriteError> {
        self.transact(Locks::players([player, blocked]), move |connection| {
            Box::pin(async move {
                let sql = "SELECT blocked FROM blocks WHERE player = $1 AND blocked <> $2";
                if connection.fetch(sql, &params![player, blocked]).await?.len() >= most as usize {
                    return Ok(false);
                }
                let sql = "INSERT INTO blocks (player, blocked) VALUES ($1, $2) ON CONFLICT DO NOTHING";
                connection.queue(sql, &params![player, blocked]).await.map(|()| true)
            })
        })
        .await
    }

    pub async fn unblock(&self, player: PlayerId, blocked: PlayerId) -> Result<(), WriteError> {
        let sql = "DELETE FROM blocks WHERE player = $1 AND blocked = $2";
        self.transact(Locks::players([player, blocked]), move |connection| {
            Box::pin(async move { connection.queue(sql, &params![player, blocked]).await })
        })
        .await
    }

    /// Those whom the player has blocked, in the order of their ids.
    pub async fn blocked_by(&self, player: PlayerId, after: Option<PlayerId>, limit: u32) -> Result<Vec<Profile>> {
        let sql = "SELECT p.id, p.name, p.bot FROM blocks b JOIN players p ON p.id = b.blocked
            WHERE b.player = $1 AND b.blocked > $2 ORDER BY b.blocked LIMIT $3";
        let rows = self.readers.fetch(sql, &params![player, after.unwrap_or_default(), limit]).await?;
        Ok(readable(&rows, profile_from))
    }

    /// Those whom the player blocks, and those who block the player.
    pub async fn avoided_by(&self, player: PlayerId) -> Result<HashSet<PlayerId>> {
        let sql =
            "SELECT blocked AS id FROM blocks WHERE player = $1 UNION ALL SELECT player FROM blocks WHERE blocked = $1";
        Ok(self
            .readers
            .fetch(sql, &params![player])
            .await?
            .iter()
            .map(|row| row.get("id"))
            .collect::<SqlResult<_>>()?)
    }

    pub async fn declined_at(&self, inviter: PlayerId, invitee: PlayerId) -> Result<Option<Timestamp>> {
        let sql = "SELECT at FROM declines WHERE inviter = $1 AND invitee = $2";
        let row = self.readers.fetch_one(sql, &params![inviter, invitee]).await?;
        Ok(row.map(|row| row.get("at").map(Timestamp)).transpose()?)
    }

    pub async fn forget_declines_before(&self, limit: Timestamp) -> Result<()> {
        self.delete_before("declines", "inviter, invitee", "at", limit).await
    }
}

/// Notes each invitation that these saves decline.
pub(super) async fn write_declines(connection: &mut Connection, saves: &[Save]) -> SqlResult<()> {
    for summary in saves.iter().filter(|save| save.just_ended).map(|save| &save.summary) {
        if let Some(ending) = &summary.ending
            && let Verdict::Aborted { reason: AbortReason::Declined, .. } = ending.verdict
            && let Some((inviter, invitee)) = summary.creator().zip(summary.invitees().next())
        {
            let sql = "INSERT INTO declines (inviter, invitee, at) VALUES ($1, $2, $3)
                ON CONFLICT (inviter, invitee) DO UPDATE SET at = excluded.at";
            connection.queue(sql, &params![inviter, invitee, ending.at]).await?;
        }
    }
    Ok(())
}
