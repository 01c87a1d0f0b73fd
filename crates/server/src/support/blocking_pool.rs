//! Work that is too long for the async runtime: reading PGN, and replaying many moves.

use std::num::NonZero;
use std::sync::Arc;
use std::thread::available_parallelism;

use tokio::runtime::Handle;
use tokio::sync::Semaphore;

use crate::domain::{Error, Result};

/// Runs such work on half of the cores at most, in order of arrival.
#[derive(Clone)]
pub struct BlockingPool(Arc<Semaphore>);

impl BlockingPool {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(available_parallelism().map_or(1, NonZero::get).div_ceil(2))))
    }

    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        let permit = self.0.clone().acquire_owned().await;
        // The permit goes with the work, which carries on if the client hangs up.
        let working = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            work()
        });
        working.await.map_err(|_| Error::interrupted())?
    }

    /// Holds a permit for one step of a longer job, from a blocking thread.
    pub fn run_step<T>(&self, work: impl FnOnce() -> T) -> T {
        let _permit = Handle::current().block_on(self.0.acquire());
        work()
    }
}
