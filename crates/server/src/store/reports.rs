//! Reports, each with its own copy of its evidence.

use uuid::Uuid;

use super::chat::message_from;
use super::handle::Store;
use super::locks::Locks;
use super::sql::{Conditions, Row, SqlResult, params, readable};
use super::{feed, idempotency};
use crate::domain::{
    ChatMessage, Error, Event, EventType, IdempotencyKey, PlayerId, Report, ReportStatus, Result, Timestamp,
};

/// What is absent matches anything.
#[derive(Default)]
pub struct ReportFilter {
    pub id: Option<Uuid>,
    pub status: Option<ReportStatus>,
    pub reporter: Option<PlayerId>,
    pub not_about: Option<PlayerId>,
    pub before: Option<Uuid>,
}

impl Store {
    pub async fn add_report(&self, report: Report, key: Option<IdempotencyKey>) -> Result<()> {
        self.transact(Locks::none(), move |connection| {
            Box::pin(async move {
                let Report { id, reporter, player, player_name, reporter_name, match_id, text, created_at, .. } =
                    report;
                if !idempotency::claim(connection, key, id, created_at).await? {
                    return Ok(Err(Error::key_in_use()));
                }
                let sql =
                    "INSERT INTO reports (id, reporter, player, player_name, match_id, body, created_at, reporter_name)

                    VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";
                connection
                    .queue(
                        sql,
                        &params![id, reporter, player, &*player_name, match_id, &*text, created_at, &*reporter_name],
                    )
                    .await?;
                let sql = "INSERT INTO evidence (report, channel, n, player, name, sent_at, body)
                    SELECT $1, c.channel, c.n, c.player, p.name, c.sent_at, c.body
                    FROM chat c JOIN players p ON p.id = c.player WHERE c.match_id = $2 AND NOT c.removed";
                connection.queue(sql, &params![id, match_id]).await?;
                feed::append(connection, &[Event::new(EventType::ReportCreated, id, created_at)]).await.map(Ok)
            })
        })
        .await?
    }

    /// Newest first.
    pub async fn reports(&self, filter: &ReportFilter, limit: u32) -> Result<Vec<Report>> {
        let mut conditions = Conditions::default();
        conditions.and("id = ?", filter.id);
        conditions.and("reporter = ?", filter.reporter);
        conditions.and("player <> ?", filter.not_about);
        conditions.and("id < ?", filter.before);
        match filter.status {
            Some(ReportStatus::Open) => conditions.always("closed_at IS NULL"),
            Some(ReportStatus::Closed) => conditions.always("closed_at IS NOT NULL"),
            None => {}
        }
        let sql = format!(
            "SELECT id, reporter, reporter_name, player, player_name, match_id, body, created_at, closed_at FROM reports
             WHERE {} ORDER BY id DESC",
            conditions.sql()
        );
        Ok(self.readers.fetch_readable(&sql, &conditions.values, limit, report_from).await?)
    }

    /// Oldest first.
    pub async fn evidence(&self, report: Uuid) -> Result<Vec<ChatMessage>> {
        let sql = "SELECT player AS id, name, FALSE AS bot, channel, n, body, sent_at FROM evidence
            WHERE report = $1 ORDER BY sent_at, channel, n";
        Ok(readable(&self.readers.fetch(sql, &params![report]).await?, message_from))
    }

    /// With `None`, opens it again.
    pub async fn close_report(&self, id: Uuid, at: Option<Timestamp>) -> Result<()> {
        let sql = "UPDATE reports SET closed_at = $2 WHERE id = $1";
        Ok(self
            .transact(Locks::none(), move |connection| {
                Box::pin(async move { connection.queue(sql, &params![id, at]).await })
            })
            .await?)
    }

    pub async fn forget_reports_closed_before(&self, limit: Timestamp) -> Result<()> {
        let oldest = "SELECT id FROM reports WHERE closed_at < $1 ORDER BY closed_at LIMIT 1";
        while let Some(row) = self.readers.fetch_one(oldest, &params![limit]).await? {
            let id: Uuid = row.get("id")?;
            self.transact(Locks::none(), move |connection| {
                Box::pin(async move {
                    // It may have been opened again since it was read.
                    if connection
                        .execute("DELETE FROM reports WHERE id = $1 AND closed_at < $2", &params![id, limit])
                        .await?
                        > 0
                    {
                        connection.queue("DELETE FROM evidence WHERE report = $1", &params![id]).await?;
                    }
                    Ok(())
                })
            })
            .await?;
        }
        Ok(())
    }
}

fn report_from(row: &Row) -> SqlResult<Report> {
    Ok(Report {
        id: row.get("id")?,
        reporter: row.get("reporter")?,
        player: row.get("player")?,
        reporter_name: row.get("reporter_name")?,
        player_name: row.get("player_name")?,
        match_id: row.get("match_id")?,
        text: row.get("body")?,
        created_at: Timestamp(row.get("created_at")?),
        closed_at: row.get::<Option<i64>>("closed_at")?.map(Timestamp),
    })
}
