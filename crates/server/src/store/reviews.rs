//! Reviews. Until it has ended, each is a job: a row that any node may lease, by moving its `due_at` on.

use uuid::Uuid;

use super::handle::Store;
use super::sql::{Row, SqlResult, params};
use crate::domain::{Code, MatchId, Result, Review, ReviewStatus, Timestamp};

pub struct StoredReview {
    pub status: ReviewStatus,
    /// Present once it is done.
    pub review: Option<Review>,
}

/// A lease on a job. A later lease has a higher `attempt`.
#[derive(Clone, Copy)]
pub struct ReviewJob {
    pub match_id: MatchId,
    pub attempt: u32,
}

/// The jobs that have not ended.
pub struct ReviewQueue {
    pub length: u32,
    /// When one can next be leased.
    pub due_at: Option<Timestamp>,
}

impl Store {
    /// Adds a job, unless the match has one, the queue has `most`, or the player has `most_each`.
    ///
    /// It goes in the round after both the one being served and the player's last, so players take turns.
    pub async fn queue_review(
        &self,
        id: MatchId,
        player: Uuid,
        now: Timestamp,
        most: u32,
        most_each: u32,
    ) -> Result<()> {
        let sql = "INSERT INTO reviews (match_id, player, round, asked_at, due_at, attempts)
            SELECT $1, $2, 1 + coalesce(own_last, served, 0), $3, 0, 0
            FROM (SELECT count(*) AS queued, min(round) AS served,
                    count(*) FILTER (WHERE player = $2) AS own, max(round) FILTER (WHERE player = $2) AS own_last
                FROM reviews WHERE due_at IS NOT NULL) AS queue
            WHERE queued < $4 AND own < $5 ON CONFLICT DO NOTHING";
        let values = (id, player, now, most, most_each);
        let written = self.write_in_background(sql, values, |&(id, player, now, most, most_each)| {
            params![id, player, now, most, most_each].into()
        });
        written.await.map(drop)
    }

    pub async fn review(&self, id: MatchId, now: Timestamp) -> Result<Option<StoredReview>> {
        let sql = "SELECT due_at, review FROM reviews WHERE match_id = $1";
        let Some(row) = self.readers.fetch_one(sql, &params![id]).await? else { return Ok(None) };
        let review = row.get::<Option<&str>>("review")?.map(serde_json::from_str).transpose();
        let review =
            review.map_err(|error| Code::Unavailable.because(format!("the review cannot be read: {error}")))?;
        let status = match row.get::<Option<i64>>("due_at")? {
            Some(due_at) if due_at > now.0 => ReviewStatus::Running,
            Some(_) => ReviewStatus::Queued,
            None if review.is_some() => ReviewStatus::Done,
            None => ReviewStatus::Failed,
        };
        Ok(Some(StoredReview { status, review }))
    }

    pub async fn review_queue(&self) -> Result<ReviewQueue> {
        let sql = "SELECT count(*) AS length, min(due_at) AS due_at FROM reviews WHERE due_at IS NOT NULL";
        let Some(row) = self.readers.fetch_one(sql, &[]).await? else {
            return Ok(ReviewQueue { length: 0, due_at: None });
        };
        Ok(ReviewQueue { length: row.count("length")?, due_at: row.get::<Option<i64>>("due_at")?.map(Timestamp) })
    }

    /// Takes the next job that is due, and keeps other nodes off it for a while.
    pub async fn lease_review(&self, now: Timestamp, until: Timestamp) -> Result<Option<ReviewJob>> {
        let skip_locked = if self.background.is_some() { "FOR UPDATE SKIP LOCKED" } else { "" };
        let sql = format!(
            "WITH due AS MATERIALIZED (SELECT match_id FROM reviews WHERE due_at IS NOT NULL AND due_at <= $1
                ORDER BY round, asked_at LIMIT 1 {skip_locked})
            UPDATE reviews SET due_at = $2, attempts = attempts + 1 WHERE match_id IN (SELECT match_id FROM due)
            RETURNING match_id, attempts"
        );
        let rows = self.write_in_background(sql, (now, until), |&(now, until)| params![now, until].into()).await?;
        Ok(rows.first().map(job_from).transpose()?)
    }

    /// Returns whether the lease was still held.
    pub async fn renew_review(&self, job: ReviewJob, until: Timestamp) -> Result<bool> {
        let sql = "UPDATE reviews SET due_at = $3 WHERE match_id = $1 AND attempts = $2 AND due_at IS NOT NULL
            RETURNING match_id";
        let rows = self
            .write_in_background(sql, (job, until), |&(job, until)| params![job.match_id, job.attempt, until].into());
        Ok(!rows.await?.is_empty())
    }

    /// Ends a job that no other node has ended. Without a review, it has failed.
    pub async fn finish_review(&self, id: MatchId, review: Option<&Review>) -> Result<()> {
        let sql =
            "UPDATE reviews SET due_at = NULL, player = NULL, review = $2 WHERE match_id = $1 AND due_at IS NOT NULL";
        let json = review.and_then(|review| serde_json::to_string(review).ok());
        self.write_in_background(sql, (id, json), |(id, json)| params![*id, json.as_deref()].into()).await.map(drop)
    }
}

fn job_from(row: &Row) -> SqlResult<ReviewJob> {
    Ok(ReviewJob { match_id: row.get("match_id")?, attempt: row.count("attempts")? })
}
