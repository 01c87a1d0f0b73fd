//! A write of a whole match.

use crate::domain::{BuiltInBot, Event, EventType, MatchId, MatchRecord, PlayTime, PlayerId, Summary};
use crate::wire::to_json_sized;

const USUAL_MOVE_BYTES: usize = 32;

/// A match to be written whole, with what that changes in other tables.
pub struct Save {
    pub(super) id: MatchId,
    pub(super) summary: Summary,
    pub(super) moves: String,
    pub(super) newly_seated: Vec<PlayerId>,
    pub(super) newly_invited: Vec<PlayerId>,
    pub(super) unseated: Vec<PlayerId>,
    /// From when the match needs a room.
    pub(super) flag_at: Option<PlayTime>,
    just_started: bool,
    pub(super) just_ended: bool,
    pub(super) just_voided: bool,
}

impl Save {
    /// `before` is the match as it was, or `None` if it is new.
    pub fn change(before: Option<&Summary>, after: &MatchRecord) -> Self {
        let was_seated = |player| before.is_some_and(|before| before.seat_of(player).is_some());
        Self {
            id: after.id,
            summary: after.summary.clone(),
            moves: to_json_sized(&after.moves, USUAL_MOVE_BYTES * after.moves.len() + 2),
            newly_seated: after
                .summary
                .players()
                .filter(|&player| !was_seated(player) && BuiltInBot::from_id(player).is_none())
                .collect(),
            newly_invited: after.summary.invitees().filter(|&player| before.is_none() || was_seated(player)).collect(),
            unseated: before
                .iter()
                .flat_map(|before| before.players())
                .filter(|&player| after.summary.seat_of(player).is_none())
                .collect(),
            flag_at: if after.awaits_untimed_first_move() { Some(PlayTime(0)) } else { after.summary.flag_at() },
            just_started: after.summary.started_at.is_some() && before.is_none_or(|before| before.started_at.is_none()),
            just_ended: after.summary.ending.is_some() && before.is_none_or(|before| before.ending.is_none()),
            just_voided: after.summary.voided_at.is_some() && before.is_some_and(|before| before.voided_at.is_none()),
        }
    }

    pub(super) fn events(&self) -> impl Iterator<Item = Event> {
        let started = self.summary.started_at.filter(|_| self.just_started).map(|at| (EventType::MatchStarted, at));
        let ended = self.summary.ending.as_ref().filter(|_| self.just_ended).map(|it| (EventType::MatchEnded, it.at));
        let voided = self.summary.voided_at.filter(|_| self.just_voided).map(|at| (EventType::MatchVoided, at));
        started.into_iter().chain(ended).chain(voided).map(|(kind, at)| Event::new(kind, self.id, at))
    }

    pub(super) fn is_rated_result(&self) -> bool {
        self.just_ended && self.summary.awaits_rating()
    }

    /// Changes nothing, but moves the match's journalled moves into its row.
    pub fn fold(record: &MatchRecord) -> Self {
        Self::change(Some(&record.summary), record)
    }
}
