//! The entry points by which a shard runs a room, and the loop that they share.

use std::mem;
use std::time::Duration;

use super::state::{AfterWrite, Input, Pending, Room};
use crate::domain::{Code, Error, PlayerId, Result};
use crate::rooms::request::{Envelope, RoomRequest};
use crate::rooms::step::{ShardEvent, Step, TaskResult};
use crate::store::{Committed, RoomWrite, WriteError};

/// A backlog is worked through this many at a time, so that other rooms get their turn.
const INPUTS_PER_STEP: usize = 64;
/// Past this, the seats go first.
const LONG_BACKLOG: usize = 16;
/// Each client has few requests unanswered, so only a flood from many of them comes near this.
const LONGEST_BACKLOG: usize = 65_536;
/// After waiting this long in real time, the room gives the time back to the seat to move.
const STALL: Duration = Duration::from_millis(500);

impl Room {
    pub fn receive(&mut self, input: Input, step: &Step<'_>) {
        match input {
            Input::Request(envelope) if self.is_from_crowd(&envelope.request) => {
                self.crowd_requests.push_back(envelope)
            }
            Input::Request(Envelope { request: RoomRequest::Watch { .. }, .. }) => {
                self.admit_leaves_of_possible_players(step);
                self.admit(input, step);
            }
            input => self.admit(input, step),
        }
    }

    /// Handles an input, or gives it a place in the backlog.
    pub(super) fn admit(&mut self, input: Input, step: &Step<'_>) {
        match input {
            input if self.pending.is_none() && self.backlog.is_empty() => self.handle(input, step),
            Input::Request(envelope) if self.is_seated(envelope.request.sender()) && self.has_long_backlog() => {
                // Spectators' requests must not keep a player from the board. The seats' own stay in order.
                let is_seats =
                    |input: &Input| matches!(input, Input::Request(it) if self.is_seated(it.request.sender()));
                let behind = self.backlog.iter().rposition(is_seats).map_or(0, |last| last + 1);
                self.backlog.insert(behind.max(self.has_deferred_request.into()), Input::Request(envelope));
            }
            input if self.backlog.len() >= LONGEST_BACKLOG && input.needs_match() => {
                if let Input::Request(Envelope { request, .. }) = input {
                    request.fail(Code::Unavailable.because("this match is too busy just now"));
                }
            }
            input => self.backlog.push_back(input),
        }
    }

    /// Comes before every other entry point.
    pub fn follow_play_time(&mut self, step: &Step<'_>) {
        if let Some(live) = &mut self.live {
            live.follow_play_time(step);
        }
    }

    pub fn receive_receipt(&mut self, outcome: Result<Committed, WriteError>, step: &Step<'_>) {
        self.finish_pending(step, |room, pending| {
            if let Pending::Write(after) = pending {
                room.finish_write(after, outcome, step);
            }
        });
    }

    pub fn receive_task_result(&mut self, result: TaskResult, step: &Step<'_>) {
        self.finish_pending(step, |room, pending| match (pending, result) {
            (Pending::Replay(command, requester), TaskResult::Replayed(game)) => {
                room.decide(&command, Some(&game), requester, step)
            }
            (Pending::Replay(_, requester), TaskResult::Failed(error)) => requester.reply.fail(error),
            (_, result) => room.finish_load(result, step),
        });
    }

    /// Does whatever can be done without waiting. It follows every other entry point.
    pub fn advance(&mut self, step: &Step<'_>) {
        self.work_through_backlog(step);
        self.schedule_crowd(step);
    }

    fn work_through_backlog(&mut self, step: &Step<'_>) {
        for _ in 0..INPUTS_PER_STEP {
            if self.pending.is_none() && !self.is_closed {
                self.update_derived_state(step);
            }
            if self.pending.is_some() || self.is_closed {
                return;
            }
            let Some(input) = self.backlog.pop_front() else { return self.backlog.shrink_to_fit() };
            self.handle(input, step);
        }
        let _ = step.events.send(ShardEvent::Continue(self.id));
    }

    /// Adds a write to the open batch. The room takes no more input until its receipt comes.
    pub(super) fn write(&mut self, write: RoomWrite, after: AfterWrite, step: &Step<'_>) {
        match step.context.store.submit(self.id, write) {
            Ok(()) => self.wait_for(Pending::Write(after)),
            Err(refused) => self.finish_write(after, Err(refused), step),
        }
    }

    /// Puts a request back, to be handled again once the operation that is started next has succeeded.
    pub(super) fn defer(&mut self, envelope: Envelope) {
        self.backlog.push_front(Input::Request(envelope));
        self.has_deferred_request = true;
    }

    pub(super) fn take_deferred(&mut self) -> Option<Envelope> {
        match mem::take(&mut self.has_deferred_request).then(|| self.backlog.pop_front())?? {
            Input::Request(envelope) => Some(envelope),
            Input::Maintenance(_) => None,
        }
    }

    pub(super) fn is_seated(&self, player: Option<PlayerId>) -> bool {
        self.live.as_ref().zip(player).is_some_and(|(live, player)| live.summary().seat_of(player).is_some())
    }

    fn has_long_backlog(&self) -> bool {
        self.backlog.len() >= LONG_BACKLOG
    }

    fn finish_pending(&mut self, step: &Step<'_>, finish: impl FnOnce(&mut Self, Pending)) {
        let Some((pending, began)) = self.pending.take() else { return };
        self.last_active = step.instant;
        // A replay is its own seat's doing, and must not earn it time.
        let is_ours = !matches!(*pending, Pending::Replay(..));
        finish(self, *pending);
        self.has_deferred_request = false;
        let waited = began.elapsed();
        if let Some(live) = self.live.as_mut().filter(|_| is_ours && waited >= STALL) {
            live.refund(waited, step.now.play);
        }
    }

    /// The watchers are shown a held clock first, as they will hear no more until the match has been loaded again.
    fn forget_match(&mut self, step: &Step<'_>) {
        if let Some(mut live) = self.live.take()
            && live.take_clock_change(step.now.play)
        {
            live.send_snapshots(&mut self.audience, step.now.play);
        }
    }

    fn finish_write(&mut self, after: AfterWrite, outcome: Result<Committed, WriteError>, step: &Step<'_>) {
        // Whether or not a fold landed, the match is the same. After any other write in doubt, it may not be.
        if matches!(outcome, Err(WriteError::InDoubt)) && !matches!(after, AfterWrite::Fold(_)) {
            self.forget_match(step);
        }
        match (after, outcome.map_err(Error::from)) {
            (AfterWrite::Move(accepted, requester), Ok(_)) => self.finish_move(accepted, requester, step),
            (AfterWrite::Amend(accepted, requester), Ok(_)) => self.finish_amendment(*accepted, requester, step),
            (AfterWrite::Change(change, requester), Ok(stored)) => self.finish_change(*change, stored, requester, step),
            (
                AfterWrite::Move(_, requester) | AfterWrite::Amend(_, requester) | AfterWrite::Change(_, requester),
                Err(error),
            ) => {
                self.take_deferred().into_iter().for_each(|deferred| deferred.request.fail(error.clone()));
                requester.reply.fail(error);
            }
            (AfterWrite::Create(_, reply), Ok(Committed::Declined)) => reply.fail(Error::key_in_use()),
            (AfterWrite::Chat(_, reply), Ok(Committed::Declined)) => reply.fail(Error::key_in_use()),
            (AfterWrite::Create(new, reply), Ok(_)) => self.finish_create(*new, reply, step),
            (AfterWrite::Create(_, reply), Err(error)) => reply.fail(error),
            (AfterWrite::Chat(message, reply), stored) => reply.send(stored.and_then(|_| self.finish_chat(message))),
            (AfterWrite::RemoveChat { channel, n, reply }, stored) => {
                reply.send(stored.and_then(|stored| self.finish_chat_removal(channel, n, stored)));
            }
            (AfterWrite::Claim, stored) => self.finish_claim(stored, step),
            (AfterWrite::Fold(exit), stored) => self.finish_fold(stored.is_ok(), exit, step),
            // If the release was not stored, the end of this node's epoch does the same.
            (AfterWrite::Release(exit), _) => self.finish_exit(exit),
        }
    }
}
