//! Lists of matches, newest first. Ids begin with their time, so they are the order and the cursor.

use super::handle::Store;
use super::matches::{record_from, summary_from};
use super::sql::{Conditions, Row, SqlResult, params};
use crate::domain::{Departure, MatchId, MatchRecord, PlayerId, Result, Status, Summary};

#[derive(Debug, Default)]
pub struct MatchFilter<'a> {
    pub status: Option<Status>,
    pub game: Option<&'a str>,
    pub tag: Option<&'a str>,
    /// An admin sees unlisted matches too.
    pub sees_all: bool,
    pub player: Option<PlayerId>,
    /// Who is asking: they also see their own unlisted matches.
    pub viewer: Option<PlayerId>,
    pub before: Option<MatchId>,
}

impl Store {
    pub async fn list_matches(&self, filter: &MatchFilter<'_>, limit: u32) -> Result<Vec<(MatchId, Summary)>> {
        Ok(self.find("m.id, m.summary", filter, limit, summary_from).await?)
    }

    /// A player's unfinished matches and open invitations.
    pub async fn open_matches(&self, player: PlayerId, before: Option<MatchId>, limit: u32) -> Result<Vec<MatchId>> {
        let sql = "SELECT match_id FROM open_seats WHERE player = $1 AND match_id < $2 ORDER BY match_id DESC LIMIT $3";
        let rows = self.readers.fetch(sql, &params![player, before.unwrap_or(MatchId::max()), limit]).await?;
        Ok(rows.iter().map(|row| row.get("match_id")).collect::<SqlResult<_>>()?)
    }

    /// The seats in unfinished matches of players who are gone: of one such player, or of all.
    pub async fn seats_of_departed(&self, player: Option<PlayerId>) -> Result<Vec<(MatchId, PlayerId, Departure)>> {
        let mut conditions = Conditions::default();
        conditions.always("(p.banned OR p.deleted) AND s.player = p.id");
        conditions.and("p.id = ?", player);
        let sql = format!(
            "SELECT s.match_id, p.id, p.banned FROM players p CROSS JOIN open_seats s WHERE {}",
            conditions.sql()
        );
        let seat = |row: &Row| {
            Ok((
                row.get("match_id")?,
                row.get("id")?,
                if row.get("banned")? { Departure::Banned } else { Departure::Deleted },
            ))
        };
        Ok(self.readers.fetch(&sql, &conditions.values).await?.iter().map(seat).collect::<SqlResult<_>>()?)
    }

    /// How many unfinished matches a player has a seat in, other than `except`.
    pub async fn count_open_seats(&self, player: PlayerId, except: Option<MatchId>) -> Result<u32> {
        let sql = "SELECT count(*) AS seats FROM open_seats WHERE player = $1 AND match_id <> $2 AND NOT invited";
        let row = self.readers.fetch_one(sql, &params![player, except.unwrap_or_default()]).await?;
        Ok(row.map_or(Ok(0), |row| row.count("seats"))?)
    }

    /// Matches with their moves, which are up to date only in those that have ended. It stops once the moves come to
    /// `bytes`, and also returns whether more may follow.
    pub async fn list_records(
        &self,
        filter: &MatchFilter<'_>,
        limit: u32,
        bytes: usize,
    ) -> Result<(Vec<MatchRecord>, bool)> {
        let sizes = self
            .find("CAST(octet_length(m.moves) AS BIGINT) AS bytes", filter, limit, |row| row.count("bytes"))
            .await?;
        let (mut count, mut total) = (0, 0);
        while total < bytes
            && let Some(&size) = sizes.get(count as usize)
        {
            total += size as usize;
            count += 1;
        }
        let records = self.find("m.id, m.summary, m.moves", filter, count, record_from).await?;
        let has_more = !records.is_empty() && (count == limit || total >= bytes);
        Ok((records, has_more))
    }

    async fn find<T>(
        &self,
        columns: &str,
        filter: &MatchFilter<'_>,
        limit: u32,
        read: fn(&Row) -> SqlResult<T>,
    ) -> SqlResult<Vec<T>> {
        let mut conditions = Conditions::default();
        let unfinished = filter.status.is_some_and(|status| !status.is_over());
        // One index leads, in id order; `|| ''` keeps the planner off the others.
        let (source, order) = match filter.player {
            Some(_) if unfinished => ("open_seats s CROSS JOIN matches m", "s.match_id"),
            Some(_) => ("seats s CROSS JOIN matches m", "s.match_id"),
            None => ("matches m", "m.id"),
        };
        let is_led = filter.player.is_some() || filter.tag.is_some();
        let game_leads = !is_led && filter.game.is_some() && !unfinished;
        let status_leads = !is_led && !game_leads;
        conditions.and(if filter.player.is_none() { "m.tag = ?" } else { "m.tag || '' = ?" }, filter.tag);
        conditions.and("s.player = ? AND m.id = s.match_id", filter.player);
        conditions.and(if game_leads { "m.game = ?" } else { "m.game || '' = ?" }, filter.game);
        conditions
            .and(if status_leads { "m.status = ?" } else { "m.status || '' = ?" }, filter.status.map(Status::name));
        conditions.and(&format!("{order} < ?"), filter.before);
        match (filter.player, filter.status) {
            (Some(_), _) if unfinished => conditions.always("NOT s.invited"),
            (None, Some(Status::Waiting)) => conditions.always("NOT m.reserved"),
            _ => {}
        }
        match filter.viewer {
            _ if filter.sees_all => {}
            None => conditions.always("m.listed"),
            viewer => conditions.and(
                "(m.listed OR EXISTS (SELECT 1 FROM seats own WHERE own.player = ? AND own.match_id = m.id))",
                viewer,
            ),
        }
        let sql = format!("SELECT {columns} FROM {source} WHERE {} ORDER BY {order} DESC", conditions.sql());
        self.readers.fetch_readable(&sql, &conditions.values, limit, read).await
    }
}
