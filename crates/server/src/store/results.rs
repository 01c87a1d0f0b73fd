//! The results of matches by date, from which ladders and a term's exports are read.

use super::handle::Store;
use super::locks::Locks;
use super::matches::summary_from;
use super::players::profile_from;
use super::save::Save;
use super::sql::{Conditions, Connection, Row, SqlResult, params, readable};
use crate::domain::{MatchId, Period, Profile, Result, ResultCause, Summary, Timestamp, Verdict};

pub struct ResultFilter {
    pub game: &'static str,
    pub period: Period,
    pub group_key: Option<String>,
    pub rated: Option<bool>,
}

pub struct LadderRow {
    /// Equal points share it.
    pub rank: u32,
    pub profile: Profile,
    pub wins: u32,
    pub draws: u32,
    pub games: u32,
}

impl LadderRow {
    pub fn points(&self) -> f64 {
        f64::from(self.wins) + f64::from(self.draws) / 2.0
    }
}

impl ResultFilter {
    fn conditions(&self) -> Conditions<'_> {
        let mut conditions = Conditions::default();
        conditions.and("r.game = ?", Some(self.game));
        conditions.and("r.ended_at >= ?", Some(self.period.since));
        conditions.and("r.ended_at < ?", Some(self.period.until));
        conditions.and("r.rated = ?", self.rated);
        conditions.and("r.player IN (SELECT id FROM players WHERE group_key = ?)", self.group_key.as_deref());
        conditions
    }
}

impl Store {
    /// Most points first, and among equals whoever needed fewer games.
    pub async fn ladder(&self, filter: &ResultFilter, bots: bool, skip: u32, limit: u32) -> Result<Vec<LadderRow>> {
        let mut conditions = filter.conditions();
        let [bots, limit, skip] = params![bots, limit, skip].map(|value| conditions.placeholder(value));
        let sql = format!(
            "SELECT p.id, p.name, p.bot, t.wins, t.draws, t.games, rank() OVER (ORDER BY 2 * t.wins + t.draws DESC) AS place
             FROM (SELECT r.player, count(*) FILTER (WHERE r.halves = 2) AS wins, count(*) FILTER (WHERE r.halves = 1) AS draws,
                       count(*) AS games FROM results r WHERE {} GROUP BY r.player) t
             JOIN players p ON p.id = t.player WHERE p.bot = {bots} AND NOT p.banned AND NOT p.deleted
             ORDER BY place, t.games, p.id LIMIT {limit} OFFSET {skip}",
            conditions.sql()
        );
        let line = |row: &Row| {
            Ok(LadderRow {
                rank: row.count("place")?,
                profile: profile_from(row)?,
                wins: row.count("wins")?,
                draws: row.count("draws")?,
                games: row.count("games")?,
            })
        };
        Ok(readable(&self.readers.fetch(&sql, &conditions.values).await?, line))
    }

    /// Matches in the order that they ended, from past `after`. With a group, one member is enough.
    pub async fn matches_with_results(
        &self,
        filter: &ResultFilter,
        after: (Timestamp, MatchId),
        limit: u32,
    ) -> Result<Vec<(Timestamp, MatchId)>> {
        let mut conditions = filter.conditions();
        let [at, id, limit] = params![after.0, after.1, limit].map(|value| conditions.placeholder(value));
        let sql = format!(
            "SELECT DISTINCT r.ended_at, r.match_id FROM results r
             WHERE (r.ended_at, r.match_id) > ({at}, {id}) AND {} ORDER BY r.ended_at, r.match_id LIMIT {limit}",
            conditions.sql()
        );
        let rows = self.readers.fetch(&sql, &conditions.values).await?;
        Ok(rows
            .iter()
            .map(|row| Ok((Timestamp(row.get("ended_at")?), row.get("match_id")?)))
            .collect::<SqlResult<_>>()?)
    }

    /// Adds the results of matches that ended on nodes of release 0.1.0, once the last of those has gone.
    pub async fn catch_up_results(&self) -> Result<()> {
        let unchecked = "SELECT results_checked FROM hall WHERE results_checked IS NOT NULL";
        while !self.has_older_peers()
            && let Some(row) = self.readers.fetch_one(unchecked, &[]).await?
        {
            let after = row.get("results_checked")?;
            self.transact(Locks::none().and(["results"]), move |connection| Box::pin(catch_up(connection, after)))
                .await?;
        }
        Ok(())
    }
}

async fn catch_up(connection: &mut Connection, after: MatchId) -> SqlResult<()> {
    // Locked, so that none is voided meanwhile.
    let lock = connection.share_lock();
    let sql =
        format!("SELECT id, summary FROM matches WHERE status = 'completed' AND id > $1 ORDER BY id LIMIT 200 {lock}");
    let rows = connection.fetch(&sql, &params![after]).await?;
    let matches = readable(&rows, summary_from);
    insert(
        connection,
        matches.iter().filter(|(_, summary)| summary.voided_at.is_none()).map(|(id, summary)| (*id, summary)).collect(),
    )
    .await?;
    let last = rows.last().map(|row| row.get::<MatchId>("id")).transpose()?;
    connection.queue("UPDATE hall SET results_checked = $1 WHERE results_checked = $2", &params![last, after]).await
}

/// Adds the results that these saves bring, and removes those that they void.
pub(super) async fn write(connection: &mut Connection, saves: &[Save]) -> SqlResult<()> {
    for Save { id, summary, .. } in saves.iter().filter(|save| save.just_voided) {
        let sql = "DELETE FROM results WHERE game = $1 AND ended_at = $2 AND match_id = $3";
        connection.queue(sql, &params![&*summary.game, ended_at(summary), *id]).await?;
    }
    let ended = saves.iter().filter(|save| save.just_ended && !save.just_voided);
    insert(connection, ended.map(|save| (save.id, &save.summary)).collect()).await
}

async fn insert(connection: &mut Connection, ended: Vec<(MatchId, &Summary)>) -> SqlResult<()> {
    let mut rows = Vec::new();
    for (id, summary) in ended.into_iter().filter(|(_, summary)| counts(summary)) {
        let row = |(player, halves)| params![&*summary.game, ended_at(summary), id, player, halves, summary.rated];
        rows.extend(summary.halves().into_iter().map(row));
    }
    let head = "INSERT INTO results (game, ended_at, match_id, player, halves, rated) VALUES";
    connection.queue_rows(head, &rows, "ON CONFLICT DO NOTHING").await
}

fn ended_at(summary: &Summary) -> Option<Timestamp> {
    summary.ending.as_ref().map(|ending| ending.at)
}

fn counts(summary: &Summary) -> bool {
    let is_no_show =
        matches!(summary.verdict(), Some(Verdict::Completed { cause: Some(ResultCause::NoFirstMove), .. }));
    !is_no_show && summary.seats.iter().all(|seat| seat.bot().is_none())
}
