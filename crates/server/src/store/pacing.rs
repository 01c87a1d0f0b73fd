//! Spaces commits out under steady load. A commit costs far more than a write in it, so a short
//! wait that gathers more of them saves much of the work. When it is quiet, nothing waits.

use std::time::Duration;

use tokio::time::Instant;

const GAP: Duration = Duration::from_micros(2_800);
/// A large batch shows a queue, which a longer gap adds little to.
const GAP_PER_WRITE: Duration = Duration::from_micros(40);
const LONGEST_GAP: Duration = Duration::from_millis(6);
/// How much of a quiet spell can be spent later, on commits with no gap.
const CREDIT: Duration = Duration::from_millis(200);

pub struct Pacing {
    next_commit: Instant,
}

impl Pacing {
    pub fn new(now: Instant) -> Self {
        Self { next_commit: now.checked_sub(CREDIT).unwrap_or(now) }
    }

    /// When the next commit may begin, unless that is now.
    pub fn pause_until(&self, now: Instant) -> Option<Instant> {
        (self.next_commit > now).then_some(self.next_commit)
    }

    pub fn note_commit(&mut self, began: Instant, writes: usize) {
        let gap = (GAP + GAP_PER_WRITE * writes as u32).min(LONGEST_GAP);
        self.next_commit = self.next_commit.max(Self::new(began).next_commit) + gap;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The waits of a thousand commits, each ready `apart` after the last began.
    fn waits(apart: Duration, writes: usize) -> Vec<Duration> {
        let mut now = Instant::now() + CREDIT;
        let mut pacing = Pacing::new(now);
        let commit = |_| {
            let ready = now + apart;
            now = pacing.pause_until(ready).unwrap_or(ready);
            pacing.note_commit(now, writes);
            now - ready
        };
        (0..1_000).map(commit).collect()
    }

    #[test]
    fn a_quiet_server_never_waits() {
        assert!(waits(Duration::from_millis(3), 1).iter().all(Duration::is_zero));
    }

    #[test]
    fn a_burst_goes_at_once_and_steady_load_is_spaced() {
        let waits = waits(Duration::ZERO, 1);

        assert!(waits[..50].iter().all(Duration::is_zero));
        assert_eq!(waits[999], GAP + GAP_PER_WRITE);
    }

    #[test]
    fn no_wait_is_longer_than_the_longest_gap() {
        assert_eq!(waits(Duration::ZERO, 1_024).into_iter().max(), Some(LONGEST_GAP));
    }
}
