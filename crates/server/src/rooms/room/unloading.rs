//! Takes a match out of memory: folds it, releases it, and then closes or vacates the room.

use std::mem;

use super::state::{AfterWrite, Exit, Room};
use crate::rooms::step::Step;
use crate::store::{RoomWrite, Save};

impl Room {
    /// Makes sure that the match's row holds all its moves, and then goes on with `exit`, if there is one.
    pub(super) fn fold(&mut self, exit: Option<Exit>, step: &Step<'_>) {
        match &self.live {
            Some(live) if live.needs_fold => {
                let save = Box::new(Save::fold(&live.state.record));
                self.write(RoomWrite::Save { save, rematch: None }, AfterWrite::Fold(exit), step);
            }
            live => self.finish_fold(live.is_some() || !self.must_fold_journal, exit, step),
        }
    }

    /// `is_saved` says whether the match's row can now be loaded without this room.
    pub(super) fn finish_fold(&mut self, is_saved: bool, exit: Option<Exit>, step: &Step<'_>) {
        if let Some(live) = self.live.as_mut().filter(|_| is_saved) {
            live.needs_fold = false;
        }
        let Some(exit) = exit else { return };
        if matches!(exit, Exit::Idle) && !(is_saved && self.backlog.is_empty()) {
            return;
        }
        self.live = None;
        // A node that stops releases all its matches at once, by leaving the cluster.
        let must_release = is_saved && step.context.store.lease().is_some() && !matches!(exit, Exit::Close(_));
        if mem::take(&mut self.is_claimed) && must_release {
            self.write(RoomWrite::Release, AfterWrite::Release(exit), step);
        } else {
            self.finish_exit(exit);
        }
    }

    pub(super) fn finish_exit(&mut self, exit: Exit) {
        match exit {
            Exit::Idle => self.is_closed = self.backlog.is_empty(),
            Exit::Vacate { had_match, reply } => {
                self.audience.dismiss();
                reply.send(Ok(had_match));
            }
            Exit::Close(reply) => {
                self.is_closed = true;
                reply.send(Ok(()));
            }
        }
    }
}
