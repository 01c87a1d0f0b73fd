//! A crowd's work, done a little at a time between the players' commands: its frames, arrivals and departures.

use std::collections::VecDeque;
use std::mem;

use super::state::{Input, Room};
use crate::rooms::request::{Envelope, RoomRequest};
use crate::rooms::step::{ShardEvent, Step};

/// Each costs a snapshot, or the frames that the spectator is still owed.
const REQUESTS_PER_STEP: usize = 4;

impl Room {
    /// Whether this is a spectator coming or going, where there may be thousands more behind it.
    pub(super) fn is_from_crowd(&self, request: &RoomRequest) -> bool {
        (self.audience.spectators.is_crowd() || !self.crowd_requests.is_empty())
            && match request {
                RoomRequest::Watch { viewer, .. } => !self.is_seated(viewer.player()),
                RoomRequest::Leave { id, .. } => !self.audience.is_player_or_poll(*id),
                _ => false,
            }
    }

    /// A socket that now watches as a player may have just ended another watch, which must not outlive that.
    pub(super) fn admit_leaves_of_possible_players(&mut self, step: &Step<'_>) {
        let is_such = |envelope: &Envelope| matches!(envelope.request, RoomRequest::Leave { id, .. } if self.audience.is_player_or_poll(id) || self.audience.spectators.is_passive(id));
        let leaves: VecDeque<_>;
        (leaves, self.crowd_requests) = mem::take(&mut self.crowd_requests).into_iter().partition(is_such);
        leaves.into_iter().for_each(|envelope| self.admit(Input::Request(envelope), step));
    }

    /// Asks the shard for a turn, if the crowd needs one.
    pub(super) fn schedule_crowd(&mut self, step: &Step<'_>) {
        if self.is_closed {
            self.audience.spectators.catch_up(|_| true);
        } else if (self.audience.spectators.is_behind() || !self.crowd_requests.is_empty())
            && !mem::replace(&mut self.is_crowd_scheduled, true)
        {
            let _ = step.events.send(ShardEvent::Continue(self.id));
        }
    }

    pub fn serve_crowd(&mut self, step: &Step<'_>) {
        if !mem::take(&mut self.is_crowd_scheduled) {
            return;
        }
        self.audience.spectators.send_some();
        for _ in 0..REQUESTS_PER_STEP {
            let Some(envelope) = self.crowd_requests.pop_front() else { return self.crowd_requests.shrink_to_fit() };
            self.admit(Input::Request(envelope), step);
        }
    }
}
