//! Work that is too long for the async runtime, such as reading PGN or replaying many moves.

use std::num::NonZero;
use std::sync::Arc;
use std::thread::available_parallelism;
use std::time::{Duration, Instant};

use tokio::runtime::Handle;

use super::address::ClientAddress;
use super::fair_queue::{FairQueue, Payer, Turn};
use super::quota::Quota;
use crate::domain::{Error, Result};

/// Most jobs are done in this time, which is less than handing them to a thread would take under load.
const FIRST_SLICE: Duration = Duration::from_micros(500);
const SLICE: Duration = Duration::from_millis(3);
/// Each holds memory while it waits.
const JOBS_PER_ADDRESS: u32 = 64;

/// Runs such work on a few threads, for each payer in turn.
#[derive(Clone)]
pub struct BlockingPool {
    queue: FairQueue,
    jobs: Arc<Quota<ClientAddress>>,
}

impl BlockingPool {
    /// Leaves half of the cores to the games.
    pub fn new(most_threads: usize) -> Self {
        let threads = available_parallelism().map_or(1, NonZero::get).div_ceil(2).min(most_threads);
        Self { queue: FairQueue::new(threads), jobs: Arc::new(Quota::new(JOBS_PER_ADDRESS)) }
    }

    /// Runs `work` in one turn.
    pub async fn run<T: Send + 'static>(&self, payer: Payer, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let turn = self.queue.turn(payer).await;
        // The turn goes with the work, which carries on if the client hangs up.
        let working = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            work()
        });
        working.await.map_err(|_| Error::interrupted())
    }

    /// Calls `step` until it returns a value, a slice of time in each turn. Dropping the future stops it.
    pub async fn run_steps<T: Send + 'static>(
        &self,
        payer: Payer,
        mut step: impl FnMut() -> Option<T> + Send + 'static,
    ) -> Result<T> {
        if let Some(value) = run_for(FIRST_SLICE, &mut step) {
            return Ok(value);
        }
        let too_many = || Error::rate_limited("long games being replayed for this address", Duration::from_secs(1));
        let _job = match payer {
            Payer::Address(address) => Some(self.jobs.take(address, 1).ok_or_else(too_many)?),
            Payer::Player(_) | Payer::Server => None,
        };
        loop {
            match self.run(payer, move || (run_for(SLICE, &mut step), step)).await? {
                (Some(value), _) => return Ok(value),
                (None, unfinished) => step = unfinished,
            }
        }
    }

    /// Takes turns for a job that has a blocking thread of its own, because it cannot be put down halfway.
    pub fn turns(&self, payer: Payer) -> TurnTaker {
        TurnTaker { queue: self.queue.clone(), payer, runtime: Handle::current(), turn: None }
    }
}

fn run_for<T>(slice: Duration, step: &mut impl FnMut() -> Option<T>) -> Option<T> {
    let end = Instant::now() + slice;
    loop {
        let value = step();
        if value.is_some() || Instant::now() >= end {
            return value;
        }
    }
}

pub struct TurnTaker {
    queue: FairQueue,
    payer: Payer,
    runtime: Handle,
    turn: Option<(Turn, Instant)>,
}

impl TurnTaker {
    /// Blocks until the job may go on. It must be called often.
    pub fn wait(&mut self) {
        if self.turn.as_ref().is_none_or(|(_, began)| began.elapsed() >= SLICE) {
            self.give_up_turn();
            self.turn = Some((self.runtime.block_on(self.queue.turn(self.payer)), Instant::now()));
        }
    }

    /// To be called before the job waits for anything else.
    pub fn give_up_turn(&mut self) {
        self.turn = None;
    }
}
