//! The requests that wait for one room's proxy. They go in order, unless there are so many that a player would be kept waiting.

use std::collections::{HashSet, VecDeque};

use super::route::CALL_TIMEOUT;
use crate::domain::{Code, PlayerId};
use crate::rooms::{Envelope, RoomRequest};

/// Past this, commands go ahead of the rest, one for each player in turn.
const LONG_BACKLOG: usize = 16;

#[derive(Default)]
pub struct ProxyBacklog {
    requests: VecDeque<Envelope>,
    /// Who has had a command sent ahead in this round.
    served: HashSet<PlayerId>,
}

impl ProxyBacklog {
    pub fn is_empty(&self) -> bool {
        self.requests.is_empty()
    }

    pub fn push(&mut self, envelope: Envelope) {
        self.requests.push_back(envelope);
    }

    /// The next request to forward. Those whose callers have waited too long are refused, which bounds the backlog.
    pub fn pop(&mut self) -> Option<Envelope> {
        loop {
            let index = self.next_index();
            let envelope = self.requests.remove(index)?;
            if self.requests.is_empty() {
                *self = Self::default();
            }
            if envelope.received_at.elapsed() < CALL_TIMEOUT || matches!(envelope.request, RoomRequest::Leave { .. }) {
                return Some(envelope);
            }
            envelope.request.fail(Code::Unavailable.because("this match could not be reached in time"));
        }
    }

    fn next_index(&mut self) -> usize {
        let is_new_sender = |envelope: &Envelope| {
            matches!(envelope.request, RoomRequest::Command { .. })
                && envelope.request.sender().is_some_and(|player| self.served.insert(player))
        };
        let ahead =
            (self.requests.len() > LONG_BACKLOG).then(|| self.requests.iter().position(is_new_sender)).flatten();
        ahead.unwrap_or_else(|| {
            self.served.clear();
            0
        })
    }
}
