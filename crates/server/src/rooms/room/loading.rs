//! Brings a match into memory: claims it, folds the journal if a panic lost moves, and reads it.

use std::mem;
use std::time::Duration;

use super::state::{AfterWrite, Input, Pending, Room};
use crate::domain::{Code, Error, Result};
use crate::rooms::live_match::LiveMatch;
use crate::rooms::loader::{load, load_if_over};
use crate::rooms::request::RoomRequest;
use crate::rooms::step::{ShardEvent, Step, TaskResult};
use crate::store::{Committed, RoomWrite};

/// A match that panics again this soon is not reloaded at once, so that it cannot keep a core busy.
const REPEATED_PANIC: Duration = Duration::from_secs(2);
/// Every request for a match with no owner goes to one node, so its copy stays true. This bounds the harm if nodes
/// disagree on which that is.
const COPY_LIFE: Duration = Duration::from_secs(5);

impl Room {
    /// Starts the next stage of loading.
    pub(super) fn start_loading(&mut self, step: &Step<'_>) {
        let context = step.context.clone();
        if !self.claim_on_single_server(step) {
            if context.store.lease().is_some_and(|lease| lease.status().hosts) {
                return self.claim_or_copy(step);
            }
            return self.fail_load(Error::misdirected(), step);
        }
        let (id, must_fold_journal) = (self.id, self.must_fold_journal);
        step.spawn(id, async move {
            if must_fold_journal {
                context.store.fold_journal().await?;
                return Ok(TaskResult::JournalFolded);
            }
            Ok(TaskResult::Loaded(Box::new(load(&context, id).await?)))
        });
        self.wait_for(Pending::Load);
    }

    /// A finished match is only read, most of the time, and a claim would cost that two writes.
    fn claim_or_copy(&mut self, step: &Step<'_>) {
        let is_read = matches!(self.backlog.front(), Some(Input::Request(next)) if next.request.only_reads());
        let may_copy = is_read && self.audience.is_empty() && !step.context.store.has_older_peers();
        if mem::take(&mut self.needs_claim) || !may_copy {
            return self.write(RoomWrite::Claim, AfterWrite::Claim, step);
        }
        let (id, context) = (self.id, step.context.clone());
        step.spawn(id, async move {
            let copy = load_if_over(&context, id).await?;
            Ok(copy.map_or(TaskResult::NeedsClaim, |copy| TaskResult::Loaded(Box::new(copy))))
        });
        self.wait_for(Pending::Load);
    }

    /// Forgets a match that was read without a claim.
    pub(super) fn drop_copy(&mut self) {
        if self.copy_until.take().is_some() {
            self.live = None;
        }
    }

    /// A single server owns every match without asking. Returns whether the match is claimed.
    pub(super) fn claim_on_single_server(&mut self, step: &Step<'_>) -> bool {
        self.is_claimed |= step.context.store.lease().is_none();
        self.is_claimed
    }

    pub(super) fn finish_claim(&mut self, stored: Result<Committed>, step: &Step<'_>) {
        match stored {
            Ok(Committed::Declined) => self.fail_load(Error::misdirected(), step),
            Ok(_) => (self.is_claimed, self.copy_until) = (true, None),
            Err(error) => self.fail_load(error, step),
        }
    }

    pub(super) fn finish_load(&mut self, result: TaskResult, step: &Step<'_>) {
        match result {
            TaskResult::JournalFolded => self.must_fold_journal = false,
            TaskResult::NeedsClaim => self.needs_claim = true,
            TaskResult::Loaded(loaded) => {
                self.copy_until = (!self.is_claimed).then(|| step.instant + COPY_LIFE);
                (self.wants_load, self.owes_snapshots) = (false, true);
                let live = self.live.insert(Box::new(LiveMatch::loaded(*loaded, mem::take(&mut self.was_lost), step)));
                self.audience.reseat(live.summary());
                self.audience.take_newly_seated();
                live.settle_hold(&self.audience, step);
                live.finish_polls(&mut self.audience, step.now.play);
            }
            TaskResult::Failed(error) => self.fail_load(error, step),
            TaskResult::Replayed(_) => self.fail_load(Error::interrupted(), step),
        }
    }

    fn fail_load(&mut self, error: Error, step: &Step<'_>) {
        self.wants_load = false;
        self.was_lost &= error.code == Code::Unavailable && !error.is_misdirected;
        let Some(mut envelope) = self.take_deferred() else { return };
        match &mut envelope.request {
            // The earlier attempt did not land, so this is now a first one.
            RoomRequest::Create { new, .. } if error.is_not_found() => {
                new.is_retry = false;
                self.backlog.push_front(Input::Request(envelope));
            }

            // Looking for it was not free.
            RoomRequest::Command { command, .. } if error.is_not_found() => {
                let refusal = step.context.charge_move(command).err().unwrap_or(error);
                envelope.request.fail(refusal);
            }
            _ => envelope.request.fail(error),
        }
    }

    /// Forgets the match, which may be half changed, and loads it again. Its watchers get a fresh snapshot.
    pub fn recover_from_panic(&mut self, step: &Step<'_>) {
        tracing::error!(id = %self.id, "a room panicked, and will be loaded again");
        drop(self.take_deferred());
        self.live = None;
        (self.must_fold_journal, self.was_lost) = (true, true);
        self.wants_load = self.last_panic.replace(step.instant).is_none_or(|last| step.instant - last > REPEATED_PANIC);
        if !self.wants_load {
            // Each of them would start another load.
            self.backlog.retain(|input| !input.needs_match());
        }
        self.last_active = step.instant;
        let _ = step.events.send(ShardEvent::Continue(self.id));
    }
}
