//! Handles one input, when the room is not waiting for anything.

use super::state::{AfterWrite, Exit, Input, Maintenance, Requester, Room};
use crate::domain::Now;
use crate::rooms::audience::Watcher;
use crate::rooms::reply::Reply;
use crate::rooms::request::{Envelope, RoomRequest, WatcherId};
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
        let Some(live) = &mut self.live else { return self.handle_while_unloaded(envelope, step) };
        // An outage since the request arrived has taken play time back.
        let arrived = Now { play: envelope.arrived.play.min(now), ..envelope.arrived };
        // Whatever was due by then happens first, so that a move and a flag have one order.
        if is_ordered_with_deadlines(&envelope.request)
            && let Some(decision) = live.state.expire(live.decision_context(context, &self.audience, arrived))
        {
            self.block(envelope);
            return self.expire(decision, step);
        }
        if let Some(player) = envelope.request.sender() {
            live.see_player(player, arrived.play);
        }
        match envelope.request {
            RoomRequest::View { reply, .. } | RoomRequest::Create { reply, .. } => {
                reply.succeed(|| live.view(&self.audience, now));
            }
            RoomRequest::Pgn { reply, .. } => reply.send(to_pgn(&live.state.record, &live.roster)),
            RoomRequest::Command { command, reply } => {
                self.decide(command, arrived, Requester { reply, received_at: envelope.received_at }, step);
            }
            RoomRequest::Chat { author, text, reply } => self.chat(author, text, arrived, reply, step),
            RoomRequest::RemoveChat { channel, n, reply } => {
                self.write(RoomWrite::RemoveChat { channel, n }, AfterWrite::RemoveChat { channel, n, reply }, step);
            }
            RoomRequest::Watch { id, viewer, sink, reply } => {
                self.audience.add(id, Watcher { viewer, sink: sink.clone() }, live.summary());
                live.send_snapshots([&Watcher { viewer, sink }], &self.audience, now);
                self.presence.shown(self.audience.presence(live.summary()));
                reply.send(Ok(()));
            }
            RoomRequest::Poll { id, viewer, after, reply } => {
                self.audience.add_poll(id, viewer, after, reply);
                live.finish_polls(&mut self.audience, now);
            }
            RoomRequest::Leave { id, reply } => self.leave(id, reply),
            RoomRequest::Load { reply } => reply.send(Ok(())),
        }
    }

    fn handle_while_unloaded(&mut self, envelope: Envelope, step: &Step<'_>) {
        match envelope.request {
            RoomRequest::Leave { id, reply } => self.leave(id, reply),
            RoomRequest::Create { state, roster, is_retry: false, reply } if self.claim_if_alone(step) => {
                let save = Box::new(Save::change(None, &state.record));
                self.write(
                    RoomWrite::Save { save, successor: None },
                    AfterWrite::Create { state, roster, reply },
                    step,
                );
            }
            _ => {
                self.block(envelope);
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
                if live.roster.rename(&profile) | live.chat.rename(&profile) {
                    live.refresh(&self.audience, now);
                }
            }
            (Maintenance::Rename(_), None) => {}
            (Maintenance::Resume, Some(live)) => {
                live.resume(now);
                // The clients' clocks have run on, and ours have not.
                if live.summary().flag_at().is_some() {
                    live.refresh(&self.audience, now);
                }
            }
            (Maintenance::Resume, None) => self.wants_load = self.is_claimed,
            (Maintenance::Vacate(reply), live) => {
                live.iter_mut().for_each(|live| live.pause(now));
                self.fold(Some(Exit::Vacate { had_match: self.is_claimed, reply }), step);
            }
            (Maintenance::Close(reply), _) => self.fold(Some(Exit::Close(reply)), step),
        }
    }

    fn leave(&mut self, watcher: WatcherId, reply: Reply<()>) {
        self.audience.remove(watcher);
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
