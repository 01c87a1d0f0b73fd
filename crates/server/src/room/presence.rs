//! Who is at the board, and when each seat was last heard from.

use std::time::Duration;

use boardhall_core::Seat;
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use crate::time::PlayTime;

/// Changes gather for this long, and a millisecond more for each watcher, so that a crowd arriving
/// costs a bounded number of frames a second.
const SHORTEST_DELAY: Duration = Duration::from_millis(100);
const LONGEST_DELAY: Duration = Duration::from_secs(5);

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats(u64);

impl Seats {
    pub fn has(self, seat: Seat) -> bool {
        self.0 & bit(seat) != 0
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
pub struct Headcount {
    pub connected: Seats,
    pub spectators: usize,
}

/// Decides when watchers are told of arrivals and departures.
#[derive(Default)]
pub struct Herald {
    /// `None` once a snapshot has shown someone a headcount that was never announced.
    announced: Option<Headcount>,
    due: Option<Instant>,
}

impl Herald {
    pub fn notice(&mut self, headcount: Headcount, watchers: usize) {
        if self.due.is_none() && watchers > 0 && self.announced != Some(headcount) {
            let delay = (SHORTEST_DELAY + Duration::from_millis(watchers as u64)).min(LONGEST_DELAY);
            self.due = Some(Instant::now() + delay);
        }
    }

    pub fn shown(&mut self, headcount: Headcount) {
        self.announced.take_if(|announced| *announced != headcount);
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    /// Whether to announce this headcount now.
    pub fn announces(&mut self, headcount: Headcount, now: Instant) -> bool {
        self.due.take_if(|due| *due <= now).is_some() && self.announced.replace(headcount) != Some(headcount)
    }
}

/// When each seat last had a socket or a poll open, or made a request.
pub struct LastSeen(Vec<PlayTime>);

impl LastSeen {
    pub fn everyone(seats: usize, now: PlayTime) -> Self {
        Self(vec![now; seats])
    }

    pub fn see(&mut self, seat: Seat, now: PlayTime) {
        self.0[usize::from(seat)] = now;
    }

    pub fn unseen_ms(&self, seat: Seat, now: PlayTime) -> i64 {
        (now - self.0[usize::from(seat)]).max(0)
    }
}
