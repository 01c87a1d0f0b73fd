//! When each seat was last heard from, and which are awaited after a fault of the server's.

use boardhall_core::Seat;

use crate::domain::PlayTime;

pub struct Attendance(Vec<Sighting>);

#[derive(Clone, Copy)]
enum Sighting {
    /// It made a request then, or was connected.
    Seen(PlayTime),
    /// Its last socket or stream closed then.
    Left(PlayTime),
    /// The server may have lost it. Until its return or the end of its grace, it is not charged or taken to be away.
    Awaited { since: PlayTime, until: PlayTime },
}

impl Attendance {
    pub fn everyone_seen(seats: usize, at: PlayTime) -> Self {
        Self(vec![Sighting::Seen(at); seats])
    }

    pub fn see(&mut self, seat: Seat, now: PlayTime) {
        self.0[usize::from(seat)] = Sighting::Seen(now);
    }

    pub fn note_leaving(&mut self, seat: Seat, now: PlayTime) {
        if self.awaited_until(seat, now).is_none() {
            self.0[usize::from(seat)] = Sighting::Left(now);
        }
    }

    pub fn await_seat(&mut self, seat: Seat, since: PlayTime, until: PlayTime) {
        self.0[usize::from(seat)] = Sighting::Awaited { since, until };
    }

    pub fn awaited_until(&self, seat: Seat, now: PlayTime) -> Option<PlayTime> {
        match self.0[usize::from(seat)] {
            Sighting::Awaited { until, .. } if until > now => Some(until),
            _ => None,
        }
    }

    /// How long before the seat has been unseen for `allowed_ms`. It is negative afterwards.
    pub fn away_in_ms(&self, seat: Seat, allowed_ms: i64, now: PlayTime) -> i64 {
        match self.0[usize::from(seat)] {
            Sighting::Seen(at) | Sighting::Left(at) => at.min(now) + allowed_ms - now,
            Sighting::Awaited { since, until } => (since + allowed_ms).max(until) - now,
        }
    }

    /// Whether the last sign of the seat was its socket closing.
    pub fn has_left(&self, seat: Seat) -> bool {
        matches!(self.0[usize::from(seat)], Sighting::Left(_))
    }
}
