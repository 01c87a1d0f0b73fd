//! Takes a match out of memory: folds it, releases it, and then closes or vacates the room.

use std::mem;

use super::state::{AfterWrite, Exit, Input, Room};
use crate::domain::Error;
use crate::rooms::request::Envelope;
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

    /// Any of them would claim the match for this node again.
    fn redirect_waiting_requests(&mut self) {
        let crowd = mem::take(&mut self.crowd_requests).into_iter().map(Input::Request);
        for input in mem::take(&mut self.backlog).into_iter().chain(crowd) {
            match input {
                Input::Request(Envelope { request, .. }) if input.needs_match() => request.fail(Error::misdirected()),
                input => self.backlog.push_back(input),
            }
        }
    }

    pub(super) fn finish_exit(&mut self, exit: Exit) {
        match exit {
            Exit::Idle => self.is_closed = self.backlog.is_empty(),
            Exit::Vacate { had_match, reply } => {
                self.audience.dismiss();
                self.redirect_waiting_requests();
                reply.send(Ok(had_match));
            }
            Exit::Close(reply) => {
                self.is_closed = true;
                reply.send(Ok(()));
            }
        }
    }
}
