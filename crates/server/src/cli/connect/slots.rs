//! The limit on how many programs run at once.

use std::pin::Pin;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, MaybeDone, maybe_done};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub struct Slots {
    free: Arc<Semaphore>,
    count: usize,
}

/// A slot, or a place in the line for one. Dropping it gives that up.
pub struct Claim(MaybeDone<BoxFuture<'static, Option<OwnedSemaphorePermit>>>);

impl Slots {
    pub fn new(count: usize) -> Self {
        Self { free: Arc::new(Semaphore::new(count)), count }
    }

    pub fn has_room(&self) -> bool {
        self.free.available_permits() > 0
    }

    /// The last of several is kept for a tournament's game or an invitation.
    pub fn has_room_to_queue(&self) -> bool {
        self.free.available_permits() > usize::from(self.count > 1)
    }

    /// Claims are served in the order of these calls. If two players served their matches in different orders, each
    /// could wait for the other.
    pub fn claim(&self) -> Claim {
        let mut claim =
            Claim(maybe_done(tokio::task::unconstrained(self.free.clone().acquire_owned()).map(Result::ok).boxed()));
        claim.granted().now_or_never();
        claim
    }
}

impl Claim {
    pub fn is_granted(&self) -> bool {
        matches!(self.0, MaybeDone::Done(_))
    }

    pub async fn granted(&mut self) {
        Pin::new(&mut self.0).await;
    }
}
