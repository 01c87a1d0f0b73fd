//! Leases reviews that are due, and does them. Every node runs it.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::OptionFuture;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::service::{LOOK_AGAIN, Reviews};
use crate::domain::{MatchRecord, ReplayedGame, Result, Review, Timestamp};
use crate::store::ReviewJob;

/// If a node dies during a review, another starts it again after this long.
const LEASE_MS: i64 = 9_000;
const RENEW_EVERY: Duration = Duration::from_secs(3);
/// A review that keeps bringing its node down must not do so for ever.
const MOST_ATTEMPTS: u32 = 8;

impl Reviews {
    /// Dropping this cancels the reviews under way, whose leases then run out.
    pub async fn work(self: Arc<Self>) {
        let mut running = JoinSet::new();
        loop {
            let next_look = if running.len() < self.settings.threads {
                self.start_next(&mut running).await.unwrap_or_else(|_| Some(self.soon()))
            } else {
                None
            };
            tokio::select! {
                Some(()) = OptionFuture::from(next_look.map(|at| self.time.sleep_until(at))) => {}
                Some(_) = running.join_next() => {}
                () = self.queued.notified() => {}
            }
        }
    }

    /// Starts a job if one is due, and returns when to look for the next.
    async fn start_next(self: &Arc<Self>, running: &mut JoinSet<()>) -> Result<Option<Timestamp>> {
        let (due_at, now) = (self.store.review_queue().await?.due_at, self.time.now().wall);
        if due_at.is_none_or(|due_at| due_at > now) {
            return Ok(if self.store.lease().is_some() { Some(self.soon()) } else { due_at });
        }
        let Some(job) = self.store.lease_review(now, self.lease_end()).await? else { return Ok(Some(self.soon())) };
        running.spawn(self.clone().attempt(job));
        Ok(Some(now))
    }

    /// If the database fails, the lease runs out and the job is done again.
    async fn attempt(self: Arc<Self>, job: ReviewJob) {
        let outcome = tokio::select! {
            outcome = self.review(job) => outcome,
            () = self.keep_lease(job) => return,
        };
        let Ok(review) = outcome else { return };
        if review.is_none() {
            tracing::error!(match_id = %job.match_id, attempt = job.attempt, "a review has failed");
        }
        let _ = self.store.finish_review(job.match_id, review.as_ref()).await;
        self.ended.send_replace(());
    }

    /// `None` if it has failed for good.
    async fn review(&self, job: ReviewJob) -> Result<Option<Review>> {
        if job.attempt > MOST_ATTEMPTS {
            return Ok(None);
        }
        let Some(MatchRecord { summary, moves, .. }) = self.store.ended_record(job.match_id).await? else {
            return Ok(None);
        };
        let catalogue = self.catalogue.clone();
        let reviewing = self.pool.run(move |engines, cancelled| {
            let options = serde_json::from_str(summary.options.get()).ok()?;
            let start = catalogue.find(&summary.game)?.start(&options, 0).ok()?;
            engines.review(&ReplayedGame::new(start, &moves)?, cancelled)
        });
        reviewing.await
    }

    /// Returns once another node has the job.
    async fn keep_lease(&self, job: ReviewJob) {
        loop {
            sleep(RENEW_EVERY).await;
            if matches!(self.store.renew_review(job, self.lease_end()).await, Ok(false)) {
                return;
            }
        }
    }

    fn lease_end(&self) -> Timestamp {
        Timestamp(self.time.now().wall.0 + LEASE_MS)
    }

    fn soon(&self) -> Timestamp {
        Timestamp(self.time.now().wall.0 + LOOK_AGAIN.as_millis() as i64)
    }
}
