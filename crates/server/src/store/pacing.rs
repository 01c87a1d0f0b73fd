//! Spaces commits out under steady load. A commit costs far more than a write in it, so a short
//! wait that gathers more of them saves much of the work. When it is quiet, nothing waits.

use std::time::Duration;

use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, timeout_at};

const GAP: Duration = Duration::from_micros(3_000);
/// A large batch shows a queue, which a longer gap adds little to.
const GAP_PER_WRITE: Duration = Duration::from_micros(90);
const LONGEST_GAP: Duration = Duration::from_millis(20);
/// How much of a quiet spell can be spent later, on commits with no gap.
const CREDIT: Duration = Duration::from_millis(200);

/// A commit that is due goes with the next write, which saves waking for a timer, or else after this long.
const LONGEST_DELAY: Duration = Duration::from_millis(1);
/// A wait that gathers nothing shows a client that moves alone, and is made up for with this much credit.
const REFUND: Duration = Duration::from_millis(30);

pub struct Pacing {
    next_commit: Instant,
}

impl Pacing {
    pub fn new(now: Instant) -> Self {
        Self { next_commit: now.checked_sub(CREDIT).unwrap_or(now) }
    }

    /// Adds to `requests` whatever arrives before the next commit may begin, up to `most` in all.
    pub async fn gather<T>(&mut self, inbox: &mut UnboundedReceiver<T>, requests: &mut Vec<T>, most: usize) {
        let (due, before) = (self.next_commit, requests.len());
        if due <= Instant::now() {
            return;
        }
        let gathering =
            async { while Instant::now() < due && inbox.recv_many(requests, most - requests.len()).await > 0 {} };
        if timeout_at(due + LONGEST_DELAY, gathering).await.is_err() && requests.len() == before {
            self.next_commit = due.checked_sub(REFUND).unwrap_or(due);
        }
    }

    pub fn note_commit(&mut self, began: Instant, writes: usize) {
        let gap = (GAP + GAP_PER_WRITE * writes as u32).min(LONGEST_GAP);
        self.next_commit = self.next_commit.max(Self::new(began).next_commit) + gap;
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::mpsc::unbounded_channel;
    use tokio::time::{interval, sleep};

    use super::*;

    /// How long each commit's first write waited, and the commit's size, over a second of `per_ms` writes a millisecond.
    async fn commits_under(per_ms: usize) -> Vec<(Duration, usize)> {
        let (sender, mut inbox) = unbounded_channel();
        tokio::spawn(async move {
            let mut ticks = interval(Duration::from_millis(1));
            for _ in 0..1_000 {
                ticks.tick().await;
                (0..per_ms).for_each(|_| sender.send(Instant::now()).unwrap());
            }
        });
        let (mut pacing, mut writes, mut commits) = (Pacing::new(Instant::now()), Vec::new(), Vec::new());
        while inbox.recv_many(&mut writes, 1_024).await > 0 {
            pacing.gather(&mut inbox, &mut writes, 1_024).await;
            pacing.note_commit(Instant::now(), writes.len());
            commits.push((writes[0].elapsed(), writes.len()));
            writes.clear();
        }
        commits
    }

    /// How many of a hundred writes waited, when each comes `apart` after the last was committed.
    async fn waits_of_lone_client(apart: Duration) -> usize {
        let ((_sender, mut inbox), mut pacing) = (unbounded_channel(), Pacing { next_commit: Instant::now() });
        let mut waits = 0;
        for _ in 0..100 {
            sleep(apart).await;
            let began = Instant::now();
            pacing.gather(&mut inbox, &mut vec![()], 1_024).await;
            pacing.note_commit(Instant::now(), 1);
            waits += usize::from(!began.elapsed().is_zero());
        }
        waits
    }

    #[tokio::test(start_paused = true)]
    async fn a_quiet_server_never_waits_and_a_lone_client_seldom() {
        assert_eq!(waits_of_lone_client(Duration::from_millis(4)).await, 0);
        assert!(waits_of_lone_client(Duration::from_millis(1)).await <= 10);
    }

    #[tokio::test(start_paused = true)]
    async fn a_burst_goes_at_once_and_steady_load_is_gathered() {
        let commits = commits_under(1).await;
        assert!(commits[..50].iter().all(|&(wait, _)| wait.is_zero()));
        assert!(commits[100..commits.len() - 1].iter().all(|&(wait, size)| wait <= GAP && size >= 3));
    }

    #[tokio::test(start_paused = true)]
    async fn no_wait_is_longer_than_the_longest_gap() {
        assert!(commits_under(50).await.iter().all(|&(wait, _)| wait <= LONGEST_GAP));
    }
}
