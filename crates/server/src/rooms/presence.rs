//! Who is at the board, and when watchers are told of it.

use std::time::Duration;

use boardhall_core::Seat;
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

/// Changes gather for this long, and a millisecond more for each watcher, so that many arrivals
/// cost a bounded number of frames a second.
const SHORTEST_DELAY: Duration = Duration::from_millis(100);
const LONGEST_DELAY: Duration = Duration::from_secs(5);

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats(u64);

impl Seats {
    pub fn has(self, seat: Seat) -> bool {
        self.0 & bit(seat) != 0
    }

    pub fn remove(&mut self, seat: Seat) {
        self.0 &= !bit(seat);
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | bit(seat)))
    }
}

fn bit(seat: Seat) -> u64 {
    1_u64.checked_shl(seat.into()).unwrap_or(0)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Presence {
    pub connected: Seats,
    pub spectators: usize,
}

/// Gathers arrivals and departures, and decides when watchers are told of them.
#[derive(Default)]
pub struct PresenceDebouncer {
    /// `None` once a snapshot has shown someone a presence that was never announced.
    announced: Option<Presence>,
    due: Option<Instant>,
}

impl PresenceDebouncer {
    pub fn observe(&mut self, presence: Presence, watchers: usize, now: Instant) {
        if self.due.is_none() && watchers > 0 && self.announced != Some(presence) {
            let delay = (SHORTEST_DELAY + Duration::from_millis(watchers as u64)).min(LONGEST_DELAY);
            self.due = Some(now + delay);
        }
    }

    pub fn shown(&mut self, presence: Presence) {
        self.announced.take_if(|announced| *announced != presence);
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    /// Whether to announce this presence now.
    pub fn should_announce(&mut self, presence: Presence, now: Instant) -> bool {
        self.due.take_if(|due| *due <= now).is_some() && self.announced.replace(presence) != Some(presence)
    }
}
