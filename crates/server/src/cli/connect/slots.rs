//! The limit on how many programs run at once.

use std::pin::Pin;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, MaybeDone, maybe_done};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub struct Slots(Arc<Semaphore>);

/// A slot, or a place in the line for one. Dropping it gives that up.
pub struct Claim(MaybeDone<BoxFuture<'static, Option<OwnedSemaphorePermit>>>);

impl Slots {
    pub fn new(count: usize) -> Self {
        Self(Arc::new(Semaphore::new(count)))
    }

    pub fn has_room(&self) -> bool {
        self.0.available_permits() > 0
    }

    /// Claims are served in the order of these calls. If two players served their matches in different orders, each
    /// could wait for the other.
    pub fn claim(&self) -> Claim {
        let mut claim =
            Claim(maybe_done(tokio::task::unconstrained(self.0.clone().acquire_owned()).map(Result::ok).boxed()));
        claim.granted().now_or_never();
        claim
    }
}

impl Claim {
    pub async fn granted(&mut self) {
        Pin::new(&mut self.0).await;
    }
}
