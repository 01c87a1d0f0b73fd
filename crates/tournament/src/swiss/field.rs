//! Everyone who is to be paired, and the hard rules, C1 to C5.

use std::ops::Range;

use super::colours::{Strength, clash};
use super::player::Player;
use crate::matching::Matchings;

/// Players are named by rank. In an odd field, the rank after the last stands for the bye.
pub(super) struct Field {
    pub players: Vec<Player>,
    /// The lowest score that can have the bye, if there is one.
    pub bye_score: Option<u32>,
    allowed: Vec<bool>,
}

impl Field {
    /// Returns nothing if the round has no legal pairing.
    pub fn new(players: Vec<Player>) -> Option<Self> {
        let (bye, size) = (players.len(), players.len().next_multiple_of(2));
        let may_meet = |one: &Player, other: Option<&Player>| match other {
            Some(other) => {
                let both_must = clash(one, other).is_some_and(|(weaker, _)| weaker == Strength::Absolute);
                !one.opponents.contains(&other.number) && (!both_must || one.is_topscorer || other.is_topscorer)
            }
            None => one.may_have_bye,
        };
        let allowed = (0..size).flat_map(|u| (0..size).map(move |v| (u, v)));
        let allowed = allowed.map(|(u, v)| u < v && may_meet(&players[u], players.get(v))).collect();
        let mut field = Self { players, bye_score: None, allowed };
        let mut matchings = Matchings::of(size, |u, v| field.allows(u, v))?;
        if bye < size {
            matchings.minimise_at(bye, |rank| field.players[rank].score);
            field.bye_score = Some(field.players[matchings.mate(bye)].score);
            for (rank, player) in field.players.iter().enumerate() {
                field.allowed[rank * size + bye] &= Some(player.score) == field.bye_score;
            }
        }
        Some(field)
    }

    /// With the bye.
    pub fn size(&self) -> usize {
        self.players.len().next_multiple_of(2)
    }

    pub fn allows(&self, higher: usize, lower: usize) -> bool {
        self.allowed[higher * self.size() + lower]
    }

    /// The players from this rank on who have its score.
    pub fn group_from(&self, first: usize) -> Range<usize> {
        let rest = &self.players[first..];
        first..first + rest.iter().take_while(|player| player.score == rest[0].score).count()
    }

    /// Whether these ranks, in order, can all be paired with each other.
    pub fn can_pair(&self, ranks: &[usize]) -> bool {
        Matchings::of(ranks.len(), |u, v| self.allows(ranks[u], ranks[v])).is_some()
    }
}
