//! What must hold of every state, and of every step from one to the next.

use serde_json::{Value, json};

use crate::domain::record::{Status, Verdict};
use crate::domain::state::command::DecisionContext;
use crate::domain::state::match_state::{MatchState, Stage};

pub fn check_state(state: &MatchState, context: DecisionContext<'_>) {
    let summary = state.summary();
    let in_progress = summary.status() == Status::InProgress;
    assert_eq!(state.due_in_ms(context).is_some(), !summary.status().is_over(), "a deadline, exactly until the end");
    assert_eq!(state.turn().is_some(), in_progress);
    assert!(summary.seats_in_play().count() >= 2);
    assert!(state.turn().is_none_or(|turn| summary.seats_in_play().any(|seat| seat == turn)), "the mover is out");
    if let Some(Verdict::Completed { winner: Some(winner), .. }) = summary.verdict() {
        assert!(summary.seats_in_play().any(|seat| seat == *winner), "the winner is out");
    }

    let Some(clock) = &summary.clock else { return };
    assert_eq!(summary.flag_at().is_some(), in_progress, "a restart must find every deadline");
    assert!(clock.seats.iter().all(|seat| seat.remaining_ms >= 0 && seat.allowance_ms >= 0), "{clock:?}");
    assert!(state.record.moves.iter().filter_map(|played| played.clock_ms).all(|ms| ms >= 0));
    let awaits_first_moves = summary.is_live() && !state.everyone_has_moved();
    assert_eq!(clock.running.map(|turn| turn.seat), state.turn().filter(|_| !awaits_first_moves));
}

pub fn check_step(before: &MatchState, after: &MatchState) {
    assert_eq!(after.summary().seq, before.summary().seq + 1);
    if before.summary().status().is_over() {
        let history = |state: &MatchState| {
            let summary = state.summary();
            json!([summary.ending, summary.clock, summary.seats, state.record.moves])
        };
        assert_eq!(history(after), history(before), "a finished match changed");
        assert!(before.summary().rematch_id.is_none(), "a change after the rematch");
    }
}

/// All that can be seen of a match.
pub fn observable(state: &MatchState) -> Value {
    let position = match state.stage() {
        Stage::Open(game) => json!([game.position(), game.legal_moves(), game.in_check()]),
        Stage::Over(last) => json!(last),
    };
    json!([state.record, position, state.turn()])
}
