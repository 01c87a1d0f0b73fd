//! Handles one input, when the room is not waiting for anything.

use super::state::{AfterWrite, Exit, Input, Maintenance, Requester, Room};
use crate::domain::Now;
use crate::rooms::reply::Reply;
use crate::rooms::request::{Envelope, LeaveCause, RoomRequest, WatcherId};
use crate::rooms::sink::Watcher;
use crate::rooms::step::Step;
use crate::store::{RoomWrite, Save};
use crate::wire::to_pgn;

impl Room {
    pub(super) fn handle(&mut self, input: Input, step: &Step<'_>) {
        self.last_active = step.instant;
        match input {
            Input::Request(envelope) => self.handle_request(envelope, step),
            Input::Maintenance(maintenance) => self.handle_maintenance(maintenance, step),
        }
    }

    fn handle_request(&mut self, envelope: Envelope, step: &Step<'_>) {
        let (now, context) = (step.now.play, step.context);
        if self.copy_until.is_some_and(|until| until <= step.instant || !envelope.request.only_reads()) {
            self.drop_copy();
        }
        let Some(live) = &mut self.live else { return self.handle_while_unloaded(envelope, step) };
        // An outage since the request arrived has taken play time back.
        let arrived = Now { play: envelope.arrived.play.min(now), ..envelope.arrived };
        // Whatever was due by then happens first, so that a move and a flag have one order.
        if is_ordered_with_deadlines(&envelope.request)
            && let Some(decision) = live.state.expire(live.decision_context(context, &self.audience, arrived))
        {
            self.defer(envelope);
            return self.expire(decision, step);
        }
        if let Some(player) = envelope.request.sender() {
            live.see_player(player, arrived.play);
        }
        live.settle_hold(&self.audience, step);
        match envelope.request {
            RoomRequest::View { reply, .. } | RoomRequest::Create { reply, .. } => {
                reply.succeed(|| live.view(&self.audience, now));
            }
            RoomRequest::Pgn { reply, .. } => reply.send(to_pgn(&live.state.record, &live.roster)),
            RoomRequest::Command { command, reply } => {
                self.receive_command(command, Requester { reply, arrived, received_at: envelope.received_at }, step);
            }
            RoomRequest::Chat { author, text, key, reply } => {
                self.chat(author, text, key.map(|key| *key), arrived, reply, step)
            }
            RoomRequest::RemoveChat { channel, n, reply } => {
                self.write(RoomWrite::RemoveChat { channel, n }, AfterWrite::RemoveChat { channel, n, reply }, step);
            }
            RoomRequest::Watch { id, viewer, sink, reply } => {
                if live.take_clock_change(now) {
                    live.send_snapshots(&mut self.audience, now);
                }
                self.audience.add(id, Watcher { viewer, sink: sink.clone() }, live.summary());
                sink.send(&live.snapshot(viewer, &self.audience, now));
                self.presence.shown(self.audience.presence(live.summary()));
                reply.send(Ok(()));
            }
            RoomRequest::Poll { id, viewer, after, reply } => {
                self.audience.add_poll(id, viewer, after, reply);
                live.finish_polls(&mut self.audience, now);
            }
            RoomRequest::Leave { id, cause, reply } => self.leave(id, cause, reply, step),
            RoomRequest::Load { reply } => reply.send(Ok(())),
        }
    }

    fn handle_while_unloaded(&mut self, envelope: Envelope, step: &Step<'_>) {
        match envelope.request {
            RoomRequest::Leave { id, cause, reply } => self.leave(id, cause, reply, step),
            RoomRequest::Create { new, reply } if !new.is_retry && self.claim_on_single_server(step) => {
                let save = Box::new(Save::change(None, &new.state.record));
                let write = RoomWrite::Save { save, rematch: None }.with_key(new.key, self.id, step.now.wall);
                self.write(write, AfterWrite::Create(new, reply), step);
            }
            _ => {
                self.defer(envelope);
                self.start_loading(step);
            }
        }
    }

    fn handle_maintenance(&mut self, maintenance: Maintenance, step: &Step<'_>) {
        let now = step.now.play;
        match (maintenance, &mut self.live) {
            (Maintenance::Fold, Some(_)) => self.fold(None, step),
            (Maintenance::Fold, None) => self.wants_load = self.must_fold_journal,
            (Maintenance::Rename(profile), Some(live)) => {
                // Watchers who were shown the old name get a fresh snapshot.
                self.owes_snapshots |= live.roster.rename(&profile) | live.chat.rename(&profile);
            }
            (Maintenance::AccountGone(player), Some(live)) => live.note_account_gone(player),
            (Maintenance::NodesChanged(lost), live) => {
                live.iter_mut().for_each(|live| live.await_players(&lost, step));
                self.drop_copy();
            }
            (Maintenance::FollowPlayTime, None) => self.wants_load = self.is_claimed && !step.status.is_stopped,
            (Maintenance::Rename(_) | Maintenance::AccountGone(_), None) | (Maintenance::FollowPlayTime, Some(_)) => {}
            (Maintenance::Vacate(reply), live) => {
                live.iter_mut().for_each(|live| live.pause(now));
                self.fold(Some(Exit::Vacate { had_match: self.is_claimed, reply }), step);
            }
            (Maintenance::Close(reply), _) => self.fold(Some(Exit::Close(reply)), step),
        }
    }

    fn leave(&mut self, watcher: WatcherId, cause: LeaveCause, reply: Reply<()>, step: &Step<'_>) {
        if let (Some((player, was_watch)), Some(live)) = (self.audience.remove(watcher), &mut self.live) {
            match (cause, live.summary().seat_of(player)) {
                (LeaveCause::Server, _) => live.await_player(player, step),
                (LeaveCause::Client, Some(seat)) if was_watch => live.attendance.note_leaving(seat, step.now.play),
                (LeaveCause::Client, _) => live.see_player(player, step.now.play),
            }
        }
        reply.send(Ok(()));
    }
}

fn is_ordered_with_deadlines(request: &RoomRequest) -> bool {
    matches!(
        request,
        RoomRequest::View { .. }
            | RoomRequest::Pgn { .. }
            | RoomRequest::Command { .. }
            | RoomRequest::Chat { .. }
            | RoomRequest::RemoveChat { .. }
    )
}
