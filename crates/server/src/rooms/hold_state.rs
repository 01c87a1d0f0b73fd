//! What a room remembers of holding a clock.

use super::presence::Seats;
use crate::domain::PlayTime;
use crate::support::ClockStatus;

/// What a match in memory has done about holds so far.
pub struct HoldState {
    /// The status of play time that it has acted on.
    pub status: ClockStatus,
    /// The end of the hold that its row shows.
    pub stored: Option<PlayTime>,
    /// The end of the hold that its watchers were last shown.
    pub shown: Option<PlayTime>,
    /// Play time has stood still, so its watchers' clocks are ahead whether or not a hold is left.
    pub are_watchers_ahead: bool,
    /// The seats whose way to the match is through a node in trouble.
    pub cut_off: Seats,
}

impl HoldState {
    pub fn new(status: ClockStatus) -> Self {
        Self { status, stored: None, shown: None, are_watchers_ahead: false, cut_off: Seats::default() }
    }
}
