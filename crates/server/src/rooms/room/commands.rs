//! The path of a move or any other change: decide, store, apply, and only then tell.

use boardhall_core::AnyGame;

use super::state::{AfterWrite, Pending, Requester, Room};
use crate::domain::{AcceptedAmendment, AcceptedMove, Cause, Change, Command, Decision, DecisionContext, JournalLine};
use crate::rooms::live_match::LiveMatch;
use crate::rooms::loader::replay;
use crate::rooms::reply::Reply;
use crate::rooms::request::{MatchReply, NewMatch};
use crate::rooms::spectators::Readers;
use crate::rooms::step::{Step, TaskResult};
use crate::store::{Committed, RoomWrite, Save};
use crate::support::Payer;
use crate::wire::{ServerFrame, SharedFrame};

impl Room {
    pub(super) fn receive_command(&mut self, command: Command, requester: Requester, step: &Step<'_>) {
        let Some(live) = &self.live else { return };
        let (Command::Act(player, _), Some(moves)) = (&command, live.state.replay_for(&command)) else {
            return self.decide(&command, None, requester, step);
        };
        if let Err(error) = step.context.charge_move(&command) {
            return requester.reply.fail(error);
        }
        let (context, payer) = (step.context.clone(), Payer::Player(*player));
        step.spawn(self.id, async move { Ok(TaskResult::Replayed(replay(&context, payer, moves).await??.game)) });
        self.wait_for(Pending::Replay(command, requester));
    }

    /// `replayed` is the earlier position that the command needs, if it needs one. A move has then been charged for.
    pub(super) fn decide(
        &mut self,
        command: &Command,
        replayed: Option<&AnyGame>,
        requester: Requester,
        step: &Step<'_>,
    ) {
        let Some(live) = &mut self.live else { return };
        let context =
            DecisionContext { replayed, ..live.decision_context(step.context, &self.audience, requester.arrived) };
        let mut decision = live.state.decide(command, context);
        if matches!(decision, Ok(Decision::Unchanged) | Err(_)) && replayed.is_none() {
            decision = step.context.charge_move(command).and(decision);
        }
        if matches!(decision, Ok(Decision::Amend(_))) {
            let spectators = self.audience.watcher_count().saturating_sub(live.summary().seats.len());
            decision = step.context.charge_offer(command, live.state.record.moves.len(), spectators).and(decision);
        }
        if let (Command::Join(entrant), Ok(Decision::Change(_))) = (command, &decision) {
            live.roster.put(entrant.profile.clone());
        }
        match decision {
            Ok(decision) => self.submit(decision, requester, step),
            Err(refusal) => requester.reply.fail(refusal),
        }
    }

    /// Carries out what the passing of time has decided, such as a flag.
    pub(super) fn expire(&mut self, decision: Decision, step: &Step<'_>) {
        self.submit(
            decision,
            Requester { reply: Reply::Nobody, arrived: step.now, received_at: std::time::Instant::now() },
            step,
        );
    }

    fn submit(&mut self, decision: Decision, requester: Requester, step: &Step<'_>) {
        let Some(live) = &self.live else { return };
        match decision {
            Decision::Unchanged => requester.reply.succeed(|| live.view(&self.audience, step.now.play)),
            Decision::Move(accepted) => {
                self.write(
                    RoomWrite::Append(JournalLine::Move(accepted.entry.clone())),
                    AfterWrite::Move(accepted, requester),
                    step,
                );
            }
            Decision::Amend(accepted) if !step.context.store.has_older_peers() => {
                let line = JournalLine::Amendment(Box::new(accepted.entry.clone()));
                self.write(RoomWrite::Append(line), AfterWrite::Amend(accepted, requester), step);
            }
            Decision::Amend(accepted) => self.submit(Decision::Change(live.state.amended(*accepted)), requester, step),
            Decision::Change(change) => {
                let save = Box::new(Save::change(Some(live.summary()), &change.next.record));
                let rematch = change.rematch.as_ref().map(|state| Box::new(Save::change(None, &state.record)));
                self.write(RoomWrite::Save { save, rematch }, AfterWrite::Change(change, requester), step);
            }
        }
    }

    pub(super) fn finish_move(&mut self, accepted: AcceptedMove, requester: Requester, step: &Step<'_>) {
        let Some(live) = &mut self.live else { return };
        live.apply_move(accepted, step);
        self.publish(None, false, requester, step);
    }

    pub(super) fn finish_amendment(&mut self, accepted: AcceptedAmendment, requester: Requester, step: &Step<'_>) {
        let Some(live) = &mut self.live else { return };
        let cause = accepted.cause();
        live.amend(accepted, step);
        self.publish(Some(cause), false, requester, step);
    }

    pub(super) fn finish_change(
        &mut self,
        mut change: Change,
        stored: Committed,
        requester: Requester,
        step: &Step<'_>,
    ) {
        let Some(live) = &mut self.live else { return };
        if let Committed::Saved { summary, rematch } = stored {
            change.next.record.summary = *summary;
            if let (Some(rematch), Some(summary)) = (&mut change.rematch, rematch) {
                rematch.record.summary = *summary;
            }
        }
        let just_ended = !live.summary().status().is_over() && change.next.summary().status().is_over();
        live.replace(change.next, step);
        self.output.rematch =
            change.rematch.map(|state| Box::new(LiveMatch::begin(state, live.roster.clone(), live.origin, step)));
        self.audience.reseat(live.summary());
        self.publish(change.cause, just_ended, requester, step);
    }

    pub(super) fn finish_create(&mut self, new: NewMatch, reply: MatchReply, step: &Step<'_>) {
        let live = self.live.insert(Box::new(LiveMatch::begin(new.state, new.roster, new.origin, step)));
        reply.succeed(|| live.view(&self.audience, step.now.play));
    }

    /// Tells the players, the requester, the polls and the spectators, in that order. No `cause` means a move.
    fn publish(&mut self, cause: Option<Cause>, just_ended: bool, requester: Requester, step: &Step<'_>) {
        let Some(live) = &mut self.live else { return };
        let now = step.now.play;
        // The frame shows the clock, and so whether the next seat is still awaited.
        live.settle_hold(&self.audience, step);
        live.take_clock_change(now);
        let frame = match cause {
            Some(cause) => {
                let view = live.view(&self.audience, now);
                Some(ServerFrame::Updated { match_id: self.id, seq: view.seq, cause, view })
            }
            None => {
                step.context.metrics.moved_in(requester.received_at.elapsed());
                ServerFrame::moved(&live.state, now, live.first_move_in_ms(now))
            }
        };
        let Some(frame) = frame.map(SharedFrame::from) else { return };
        self.output.unflushed.extend(self.audience.send_to_players_before_flush(&frame));
        live.send_opened_chat(&mut self.audience, just_ended, now);
        requester.reply.succeed(|| live.view(&self.audience, now));
        live.finish_polls(&mut self.audience, now);
        self.audience.spectators.send(frame, Readers::ALL);
    }
}
