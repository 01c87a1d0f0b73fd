//! A match in memory. Whatever is decided is stored first, then applied, then told.

mod talk;
mod time;
mod views;

use std::sync::Arc;
use std::time::Instant;

use axum::extract::ws::Utf8Bytes;

use super::Services;
use super::audience::Audience;
use super::chat::Mediator;
use super::message::Responder;
use super::presence::LastSeen;
use super::state::{Action, Change, Chore, Command, Decision, MatchState};
use crate::error::{Error, Result};
use crate::record::{MatchId, MatchRecord, Roster, Status, Summary};
use crate::store::{Save, WriteError};
use crate::time::{ClockHold, Now, Timeline};
use crate::wire::ServerFrame;

pub struct LiveMatch {
    state: MatchState,
    roster: Roster,
    chat: Mediator,
    timeline: Arc<Timeline>,
    last_seen: LastSeen,
    clock_hold: Option<ClockHold>,
    /// A rematch that has been stored, and has no room yet.
    successor: Option<Box<Self>>,
    /// The journal holds moves that the match's row lacks.
    unfolded: bool,
    began_late: bool,
    /// A write may or may not have landed, so this copy must be thrown away.
    in_doubt: bool,
}

impl LiveMatch {
    pub async fn load(services: &Services, id: MatchId) -> Result<Self> {
        let record = services.store.load(id).await?.ok_or_else(Error::no_such_match)?;
        let roster = services.store.roster(record.summary.people().collect()).await?;
        let chat = Mediator::load(&services.store, id, services.chat_mode).await?;
        let was_paused = record.summary.is_paused();
        let state = MatchState::restore(record, &services.catalogue, services.timeline.play())?;
        Ok(Self { unfolded: was_paused, began_late: was_paused, ..Self::new(services, state, roster, chat) })
    }

    pub async fn create(services: &Services, state: MatchState, roster: Roster) -> Result<Self> {
        services.store.save(Save::change(None, &state.record)).await?;
        Ok(Self::begin(services, state, roster))
    }

    /// A match that has just been stored for the first time.
    fn begin(services: &Services, state: MatchState, roster: Roster) -> Self {
        announce(services, &state.record, None);
        let mut live = Self::new(services, state, roster, Mediator::new(services.chat_mode));
        live.begin_turn();
        live
    }

    fn new(services: &Services, state: MatchState, roster: Roster, chat: Mediator) -> Self {
        let timeline = services.timeline.clone();
        let last_seen = LastSeen::everyone(state.summary().seats.len(), timeline.play());
        let mut live = Self {
            state,
            roster,
            chat,
            timeline,
            last_seen,
            clock_hold: None,
            successor: None,
            unfolded: false,
            began_late: false,
            in_doubt: false,
        };
        live.hold_clock();
        live
    }

    pub fn chore(&self) -> Option<Chore> {
        self.state.chore(self.timeline.play())
    }

    pub fn take_successor(&mut self) -> Option<Box<Self>> {
        self.successor.take()
    }

    pub fn id(&self) -> MatchId {
        self.state.record.id
    }

    pub fn summary(&self) -> &Summary {
        self.state.summary()
    }

    pub fn is_in_doubt(&self) -> bool {
        self.in_doubt
    }

    pub async fn command(
        &mut self,
        services: &Services,
        audience: &mut Audience,
        command: Command,
        now: Now,
        posted: Instant,
        responder: Responder,
    ) {
        let is_move = matches!(command, Command::Act(_, Action::Move { .. }));
        let was_over = self.summary().status().is_over();
        let frame = match self.state.decide(&command, self.context(services, audience, now)) {
            Ok(decision) => {
                if let Command::Join(entrant) = command
                    && !matches!(decision, Decision::Unchanged)
                {
                    self.roster.put(entrant.persona);
                }
                self.carry_out(services, audience, decision).await
            }
            Err(refusal) => services.count_refused(&command).and(Err(refusal)),
        };
        if is_move && matches!(frame, Ok(Some(_))) {
            services.metrics.moved_in(posted.elapsed());
        }
        match frame {
            Ok(frame) => self.publish(audience, frame, was_over, responder).await,
            Err(error) => responder.fail(error),
        }
    }

    /// Stores and applies a decision, and answers the frame that reports it.
    async fn carry_out(
        &mut self,
        services: &Services,
        audience: &mut Audience,
        decision: Decision,
    ) -> Result<Option<Utf8Bytes>> {
        let cause = match decision {
            Decision::Unchanged => return Ok(None),
            Decision::Move(entry) => {
                let stored = services.store.append(entry.clone()).await;
                self.note(stored)?;
                self.unfolded = true;
                self.state.apply(entry);
                self.begin_turn();
                None
            }
            Decision::Change(change) => {
                let cause = change.cause;
                Box::pin(self.replace(services, change)).await?;
                audience.reseat(self.summary());
                cause
            }
        };
        let record = &self.state.record;
        let frame = match cause {
            Some(cause) => Some(ServerFrame::Updated {
                match_id: record.id,
                seq: record.summary.seq,
                cause,
                view: self.view(audience),
            }),
            None => ServerFrame::moved(record, self.state.position(), self.timeline.play()),
        };
        Ok(frame.as_ref().map(ServerFrame::encode))
    }

    async fn replace(&mut self, services: &Services, mut change: Box<Change>) -> Result<()> {
        let save = Save::change(Some(self.summary()), &change.next.record);
        let successor = change.successor.as_ref().map(|state| Save::change(None, &state.record));
        let stored = services.store.save_with(save, successor).await;
        change.next.record.summary = self.note(stored)?;
        self.unfolded = false;
        let before = std::mem::replace(&mut self.state, change.next);
        if self.state.turn_key() != before.turn_key() {
            self.begin_turn();
        }
        if before.summary().status() == Status::Waiting {
            self.see_everyone();
        }
        announce(services, &self.state.record, Some(before.summary()));
        if let Some(state) = change.successor {
            self.successor = Some(Box::new(Self::begin(services, state, self.roster.clone())));
        }
        Ok(())
    }

    async fn publish(&self, audience: &mut Audience, frame: Option<Utf8Bytes>, was_over: bool, responder: Responder) {
        if let Some(frame) = &frame {
            audience.tell_players(frame);
            self.share_opened_chat(audience, was_over);
        }
        responder.succeed(|| self.view_json(audience));
        self.answer_polls(audience);
        if let Some(frame) = &frame {
            audience.tell_spectators(frame).await;
        }
    }

    pub fn answer_polls(&self, audience: &mut Audience) {
        let seq = self.summary().seq;
        if audience.has_polls_before(seq) {
            audience.answer_polls_before(seq, &self.view_json(audience));
        }
    }

    /// Makes sure that the match's row holds all its moves.
    pub async fn fold(&mut self, services: &Services) -> Result<(), WriteError> {
        if self.unfolded {
            // Whether or not a failed fold landed, the match is the same, so there is no doubt to note.
            services.store.save(Save::fold(&self.state.record)).await?;
            self.unfolded = false;
        }
        Ok(())
    }

    fn note<T>(&mut self, stored: Result<T, WriteError>) -> Result<T, WriteError> {
        stored.inspect_err(|&error| self.in_doubt |= error == WriteError::InDoubt)
    }
}

/// Tells people what they should hear even if they are not watching.
fn announce(services: &Services, record: &MatchRecord, before: Option<&Summary>) {
    let (match_id, summary) = (record.id, &record.summary);
    if before.is_none() {
        for invitee in summary.invitees() {
            services.switchboard.tell(invitee, &ServerFrame::Invited { match_id });
        }
    }
    if before.is_none_or(|before| before.status() == Status::Waiting) && summary.status() == Status::InProgress {
        for player in summary.players() {
            services.switchboard.tell(player, &ServerFrame::MatchStarted { match_id });
        }
    }
}
