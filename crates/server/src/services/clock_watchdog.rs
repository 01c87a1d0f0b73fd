//! Lets play time run only while the server could take a move. It renews a short lease on every tick, so a process
//! that is paused or overloaded stops the clocks by doing nothing.

use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::sleep;

use super::sweeper::Sweeper;
use crate::store::Store;
use crate::support::TimeSource;

const TICK: Duration = Duration::from_millis(100);
/// The most that any fault can take from a clock.
const LEASE: Duration = Duration::from_millis(600);
/// After a late tick, the moves that arrived meanwhile get this many ticks to be read before time goes on.
const TICKS_TO_RECOVER: u32 = 2;

pub struct ClockWatchdog {
    pub time: Arc<TimeSource>,
    pub store: Store,
    pub sweeper: Arc<Sweeper>,
}

impl ClockWatchdog {
    pub async fn run(self) {
        tokio::join!(self.renew_lease(), self.retry_failed_reads());
    }

    async fn renew_lease(&self) {
        let mut status = self.time.read().status;
        let (mut last_tick, mut timely_ticks) = (Instant::now(), TICKS_TO_RECOVER);
        loop {
            let is_late = mem::replace(&mut last_tick, Instant::now()).elapsed() > LEASE;
            timely_ticks = if is_late { 0 } else { timely_ticks.saturating_add(1) };
            let trouble = self.store.read_trouble();
            if let Some(left) = LEASE.checked_sub(trouble).filter(|_| timely_ticks >= TICKS_TO_RECOVER) {
                self.time.extend_lease(left);
            }
            let earlier = mem::replace(&mut status, self.time.read().status);
            if status != earlier {
                match (earlier.is_stopped, status.is_stopped) {
                    (false, true) if is_late => {
                        tracing::warn!("clocks are stopped, as the server was paused or overloaded")
                    }
                    (false, true) => tracing::warn!("clocks are stopped while the database cannot be used"),
                    (true, false) => tracing::info!("clocks are running again"),
                    _ => {}
                }
                let sweeper = self.sweeper.clone();
                tokio::spawn(async move { sweeper.follow_play_time().await });
            }
            sleep(TICK).await;
        }
    }

    async fn retry_failed_reads(&self) {
        loop {
            self.store.retry_failed_reads().await;
            sleep(TICK).await;
        }
    }
}
