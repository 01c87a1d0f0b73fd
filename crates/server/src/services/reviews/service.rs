//! Asking for a match's review, and reading it.

use std::sync::Arc;
use std::time::Duration;

use boardhall_core::Catalogue;
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;

use super::engine_pool::EnginePool;
use crate::domain::{Code, Error, MatchId, MatchRecord, Result, ReviewStatus, Status, Viewer};
use crate::services::fair_play::FairPlay;
use crate::store::{Store, StoredReview};
use crate::support::TimeSource;
use crate::wire::{ReviewView, to_annotated_pgn};

/// How soon a job that another node has queued, or ended, is noticed.
pub(super) const LOOK_AGAIN: Duration = Duration::from_secs(1);
const QUEUED_PER_PLAYER: u32 = 10;
const FULL_QUEUE_WAIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy)]
pub struct ReviewSettings {
    /// How many reviews this node runs at once.
    pub threads: usize,
    pub max_queued: u32,
    pub has_rate_limits: bool,
}

pub struct Reviews {
    pub settings: ReviewSettings,
    pub catalogue: Catalogue,
    pub store: Store,
    pub fair_play: FairPlay,
    pub time: Arc<TimeSource>,
    pub pool: Arc<EnginePool>,
    /// Told when this node queues a job.
    pub queued: Notify,
    /// Marked when this node ends one.
    pub ended: watch::Sender<()>,
    pub stopping: CancellationToken,
}

impl Reviews {
    /// Queues a match's review, unless it has been asked for already.
    pub async fn request(&self, viewer: Viewer, id: MatchId) -> Result<ReviewView> {
        if let Some(stored) = self.find(id).await? {
            return Ok(view(stored));
        }
        let record = self.ended_match(id).await?;
        let MatchRecord { summary, moves, .. } = &record;
        check_two_seats(summary.seats.len())?;
        if summary.status() == Status::Aborted && moves.is_empty() {
            return Err(Code::NotAllowed.because("this match was aborted with no move to review"));
        }
        let player = viewer.player();
        self.fair_play.check_review(player, &record).await?;
        let most = self.settings.max_queued;
        let most_each = if self.settings.has_rate_limits && player.is_some() { QUEUED_PER_PLAYER } else { most };
        self.store.queue_review(id, player.unwrap_or_default(), self.time.now().wall, most, most_each).await?;
        self.queued.notify_one();
        match self.find(id).await? {
            Some(stored) => Ok(view(stored)),
            None if most_each < most && self.store.review_queue().await?.length < most => {
                Err(Error::rate_limited("reviews of yours in the queue", FULL_QUEUE_WAIT))
            }
            None => Err(Error {
                retry_after_seconds: FULL_QUEUE_WAIT.as_secs() as u32,
                ..Code::Unavailable.because("the queue of reviews is full; try again later")
            }),
        }
    }

    /// The review, as soon as it has ended, or as it is when `wait` runs out.
    pub async fn poll(&self, id: MatchId, wait: Duration) -> Result<ReviewView> {
        let (until, mut ended) = (Instant::now() + wait, self.ended.subscribe());
        loop {
            let stored = self.asked_for(id).await?;
            let has_ended = matches!(stored.status, ReviewStatus::Done | ReviewStatus::Failed);
            if has_ended || Instant::now() >= until || self.stopping.is_cancelled() {
                return Ok(view(stored));
            }
            let next_look = if self.store.lease().is_some() { until.min(Instant::now() + LOOK_AGAIN) } else { until };
            self.stopping.run_until_cancelled(timeout_at(next_look, ended.changed())).await;
        }
    }

    pub async fn pgn(&self, id: MatchId) -> Result<String> {
        let review = self.asked_for(id).await?.review;
        let review = review.ok_or_else(|| Code::NotAllowed.because("this match's review is not done"))?;
        let record = self.ended_match(id).await?;
        to_annotated_pgn(&record, &self.store.roster(record.summary.people().collect()).await?, &review)
    }

    async fn find(&self, id: MatchId) -> Result<Option<StoredReview>> {
        self.store.review(id, self.time.now().wall).await
    }

    async fn asked_for(&self, id: MatchId) -> Result<StoredReview> {
        self.find(id)
            .await?
            .ok_or_else(|| Code::NotFound.because("nobody has asked for a review of a match with this id"))
    }

    async fn ended_match(&self, id: MatchId) -> Result<MatchRecord> {
        match self.store.ended_record(id).await? {
            Some(record) => Ok(record),
            None if self.store.summary(id).await?.is_none() => Err(Error::no_such_match()),
            None => Err(Code::NotAllowed.because("a match can be reviewed once it has ended")),
        }
    }
}

pub(super) fn check_two_seats(seats: usize) -> Result<()> {
    if seats == 2 { Ok(()) } else { Err(Code::NotAllowed.because("the engine judges only games of two seats")) }
}

fn view(stored: StoredReview) -> ReviewView {
    ReviewView::new(stored.status, stored.review)
}
