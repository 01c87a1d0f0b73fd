//! The path of a move or any other change: decide, store, apply, and only then tell.

use super::state::{AfterWrite, Pending, Requester, Room};
use crate::domain::{AcceptedMove, Cause, Change, Command, Decision, Error, MatchState, Now, Result, Roster};
use crate::rooms::live_match::LiveMatch;
use crate::rooms::reply::Reply;
use crate::rooms::request::MatchReply;
use crate::rooms::step::{Step, TaskResult};
use crate::store::{Committed, RoomWrite, Save};
use crate::wire::{ServerFrame, SharedFrame};

impl Room {
    pub(super) fn decide(&mut self, command: Command, arrived: Now, requester: Requester, step: &Step<'_>) {
        let Some(live) = &self.live else { return };
        let mover = live.mover_status(&self.audience, arrived.play);
        if live.state.needs_replay(&command) {
            let (state, context, replayed) = (live.state.clone(), step.context.clone(), command.clone());
            let deciding =
                tokio::task::spawn_blocking(move || state.decide(&replayed, context.for_decision(arrived, mover)));
            step.spawn(self.id, async { deciding.await.map_err(|_| Error::interrupted())?.map(TaskResult::Decided) });
            return self.wait_for(Pending::Decision(command, requester));
        }
        let decision = live.state.decide(&command, step.context.for_decision(arrived, mover));
        self.carry_out(&command, decision, requester, step);
    }

    pub(super) fn carry_out(
        &mut self,
        command: &Command,
        decision: Result<Decision>,
        requester: Requester,
        step: &Step<'_>,
    ) {
        if let (Command::Join(entrant), Ok(Decision::Change(_)), Some(live)) = (command, &decision, &mut self.live) {
            live.roster.put(entrant.profile.clone());
        }
        match decision {
            Ok(decision) => self.store(decision, requester, step),
            Err(refusal) => requester.reply.fail(step.context.charge_refusal(command, refusal)),
        }
    }

    /// Carries out what the passing of time has decided, such as a flag.
    pub(super) fn expire(&mut self, decision: Decision, step: &Step<'_>) {
        self.store(decision, Requester { reply: Reply::Nobody, received_at: std::time::Instant::now() }, step);
    }

    fn store(&mut self, decision: Decision, requester: Requester, step: &Step<'_>) {
        let Some(live) = &self.live else { return };
        match decision {
            Decision::Unchanged => requester.reply.succeed(|| live.view(&self.audience, step.now.play)),
            Decision::Move(accepted) => {
                self.write(RoomWrite::Move(accepted.entry.clone()), AfterWrite::Move(accepted, requester), step);
            }
            Decision::Change(change) => {
                let save = Box::new(Save::change(Some(live.summary()), &change.next.record));
                let successor = change.successor.as_ref().map(|state| Box::new(Save::change(None, &state.record)));
                self.write(RoomWrite::Save { save, successor }, AfterWrite::Change(change, requester), step);
            }
        }
    }

    pub(super) fn finish_move(&mut self, accepted: AcceptedMove, requester: Requester, step: &Step<'_>) {
        let Some(live) = &mut self.live else { return };
        live.apply_move(step.context, accepted, step.now.play);
        self.publish(None, false, requester, step);
    }

    pub(super) fn finish_change(
        &mut self,
        mut change: Change,
        stored: Committed,
        requester: Requester,
        step: &Step<'_>,
    ) {
        let Some(live) = &mut self.live else { return };
        let (context, now) = (step.context, step.now.play);
        if let Committed::Saved(summary) = stored {
            change.next.record.summary = *summary;
        }
        let just_ended = !live.summary().status().is_over() && change.next.summary().status().is_over();
        live.replace(context, change.next, now);
        self.successor =
            change.successor.map(|state| Box::new(LiveMatch::begin(context, state, live.roster.clone(), now)));
        self.audience.reseat(live.summary());
        self.publish(change.cause, just_ended, requester, step);
    }

    pub(super) fn finish_create(&mut self, state: MatchState, roster: Roster, reply: MatchReply, step: &Step<'_>) {
        let live = self.live.insert(Box::new(LiveMatch::begin(step.context, state, roster, step.now.play)));
        reply.succeed(|| live.view(&self.audience, step.now.play));
    }

    /// Tells the players, the requester, the polls and the spectators, in that order. No `cause` means a move.
    fn publish(&mut self, cause: Option<Cause>, just_ended: bool, requester: Requester, step: &Step<'_>) {
        let Some(live) = &self.live else { return };
        let now = step.now.play;
        let frame = match cause {
            Some(cause) => {
                let view = live.view(&self.audience, now);
                Some(ServerFrame::Updated { match_id: self.id, seq: view.seq, cause, view })
            }
            None => {
                step.context.metrics.moved_in(requester.received_at.elapsed());
                ServerFrame::moved(&live.state, now)
            }
        };
        let Some(frame) = frame.map(SharedFrame::from) else { return };
        self.audience.send_to_players(&frame);
        live.send_opened_chat(&mut self.audience, just_ended, now);
        requester.reply.succeed(|| live.view(&self.audience, now));
        live.finish_polls(&mut self.audience, now);
        self.broadcast(frame, self.audience.spectator_sinks(), step);
    }
}
