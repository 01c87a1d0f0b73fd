//! One match and its rematches, driven as a room drives them, over a disk that holds only JSON.

use std::collections::BTreeSet;

use boardhall_core::Catalogue;
use uuid::Uuid;

use super::choices::{Choices, entrant};
use super::invariants::{check_state, check_step, observable};
use crate::domain::record::{JournalLine, MatchRecord, Verdict};
use crate::domain::state::cause::Cause;
use crate::domain::state::command::{Action, Command, DecisionContext};
use crate::domain::state::match_state::{Decision, MatchState};
use crate::domain::time::{DAY_MS, Now, PlayTime};

struct Disk {
    row: String,
    journal: Vec<String>,
}

impl Disk {
    fn holding(record: &MatchRecord) -> Self {
        Self { row: serde_json::to_string(record).unwrap(), journal: Vec::new() }
    }

    fn recover(&self, catalogue: &Catalogue, now: PlayTime) -> MatchState {
        let mut record: MatchRecord = serde_json::from_str(&self.row).unwrap();
        for line in &self.journal {
            match JournalLine::parse(line).unwrap() {
                JournalLine::Move(entry) => {
                    assert_eq!((entry.match_id, entry.seq), (record.id, record.summary.seq + 1));
                    record.apply(entry);
                }
                JournalLine::Amendment(amendment) => record.amend(*amendment),
            }
        }
        if record.summary.ending.is_some() {
            return MatchState::finished(record, now).unwrap();
        }
        MatchState::restore(record, catalogue, now).unwrap()
    }
}

pub struct Run<'a> {
    choices: Choices,
    state: MatchState,
    disk: Disk,
    context: DecisionContext<'a>,
    /// Writes take time, and a crash sets play time back. Both move the start of a turn in memory alone.
    slow_disk: bool,
    reached: &'a mut BTreeSet<String>,
}

impl<'a> Run<'a> {
    pub fn new(seed: u64, catalogue: &'a Catalogue, reached: &'a mut BTreeSet<String>) -> Self {
        let (mut choices, now) = (Choices::new(seed), Now::default());
        let setup = choices.setup(catalogue);
        let creator_seat = choices.pick(&[0, setup.seat_count() as u8 - 1]);
        let state = setup.build(Uuid::nil(), &[(creator_seat, entrant(0))], now);
        let context = DecisionContext {
            now,
            catalogue,
            first_move_ms: 30_000,
            is_everyone_here: false,
            lag_ms: 0,
            away_in_ms: 0,
            rematch_lapses_in_ms: None,
            replayed: None,
            new_id: Uuid::max,
        };
        reached.insert(state.summary().game.to_string());
        Self { slow_disk: choices.one_in(2), choices, disk: Disk::holding(&state.record), state, context, reached }
    }

    pub fn step(&mut self) {
        self.context.lag_ms = self.choices.pick(&[0, 0, 40, 900, 60_000]);
        self.context.away_in_ms = self.choices.pick(&[0, 1, 60_000]);
        let pause = self.choices.pause_ms(self.state.due_in_ms(self.context));
        self.pass(pause);
        while let Some(decision) = self.state.expire(self.context) {
            assert!(matches!(decision, Decision::Change(_) | Decision::Amend(_)));
            self.carry_out(decision);
        }
        assert!(self.state.due_in_ms(self.context).is_none_or(|due| due > 0), "a deadline passed unnoticed");

        let command = self.choices.command(&self.state);
        match self.state.decide(&command, self.context) {
            Ok(Decision::Unchanged) if matches!(command, Command::Act(_, Action::Move { .. })) => {
                self.note("repeated move");
            }
            Ok(decision) => self.carry_out(decision),
            Err(refusal) => assert!(!refusal.detail.is_empty()),
        }

        if self.choices.one_in(12) {
            self.crash();
        } else if self.choices.one_in(20) {
            self.disk = Disk::holding(&self.state.record);
        }
        check_state(&self.state, self.context);
    }

    fn carry_out(&mut self, decision: Decision) {
        let before = self.state.clone();
        let has_seat_out = before.summary().seats.iter().any(|seat| seat.out_at.is_some());
        let mut rematch = None;
        match decision {
            Decision::Unchanged => return,
            Decision::Move(accepted) => {
                self.disk.journal.push(serde_json::to_string(&accepted.entry).unwrap());
                self.state.apply(accepted);
                if has_seat_out {
                    self.note("move with a seat out");
                }
            }
            Decision::Amend(accepted) => {
                let cause = accepted.cause();
                self.disk
                    .journal
                    .push(serde_json::to_string(&JournalLine::Amendment(Box::new(accepted.entry.clone()))).unwrap());
                self.state.amend(*accepted);
                self.note_change(Some(cause), has_seat_out);
            }
            Decision::Change(change) => {
                self.disk = Disk::holding(&change.next.record);
                self.state = change.next;
                rematch = change.rematch.map(|state| state.record);
                self.note_change(change.cause, has_seat_out);
            }
        }
        if self.slow_disk {
            let write_ms = self.choices.pick(&[1, 20, 1_500]);
            self.pass(write_ms);
        }
        if self.state.turn_key() != before.turn_key() {
            self.state.begin_turn(self.context.now.play);
        }
        check_step(&before, &self.state);
        check_state(&self.state, self.context);
        self.check_recovery();

        if let Some(record) = rematch {
            assert_eq!((Some(record.id), record.summary.seq), (self.state.summary().rematch_id, 1));
            self.disk = Disk::holding(&record);
            self.state = self.disk.recover(self.context.catalogue, self.context.now.play);
            self.note("rematch");
        }
    }

    fn check_recovery(&self) {
        let now = self.context.now.play;
        let (mut live, mut recovered) = (self.state.clone(), self.disk.recover(self.context.catalogue, now));
        if self.slow_disk {
            live.begin_turn(now);
            recovered.begin_turn(now);
        }
        assert_eq!(observable(&recovered), observable(&live));
    }

    fn crash(&mut self) {
        if !self.disk.journal.is_empty() {
            self.note("crash with moves in the journal");
        }
        if self.state.summary().clock.as_ref().is_some_and(|clock| clock.running.is_some()) {
            self.note("crash with a clock running");
        }
        let now = &mut self.context.now;
        now.wall.0 += self.choices.pick(&[0, 5_000, DAY_MS]);
        if self.slow_disk {
            now.play.0 = (now.play.0 - self.choices.pick(&[0, 400, 1_000])).max(0);
        }
        self.check_recovery();
        self.state = self.disk.recover(self.context.catalogue, self.context.now.play);
    }

    fn pass(&mut self, ms: i64) {
        self.context.now.wall.0 += ms;
        self.context.now.play.0 += ms;
    }

    fn note_change(&mut self, cause: Option<Cause>, has_seat_out: bool) {
        let (kind, reason) = match self.state.summary().verdict() {
            Some(Verdict::Completed { winner: Some(_), reason, .. }) => ("win", format!("{reason:?}")),
            Some(Verdict::Completed { winner: None, reason, .. }) => ("draw", format!("{reason:?}")),
            Some(Verdict::Aborted { reason, .. }) => ("abort", format!("{reason:?}")),
            None if matches!(cause, Some(Cause::Takeback)) => {
                return self.note(if has_seat_out { "takeback with a seat out" } else { "takeback" });
            }
            None => return,
        };
        self.note(&format!("{kind} by {reason}"));
        if matches!(cause, Some(Cause::Claim)) {
            self.note(&format!("claimed {kind}"));
        }
    }

    fn note(&mut self, milestone: &str) {
        self.reached.insert(milestone.to_owned());
    }
}
