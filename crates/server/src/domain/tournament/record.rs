//! A tournament as it is stored. Rounds name a player by their index in `entrants`, which never changes.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use boardhall_tournament::{Bye, Crosstable, Outcome};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::settings::{Format, TournamentSettings};
use crate::domain::ids::{MatchId, PlayerId};
use crate::domain::time::Timestamp;

#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    pub id: Uuid,
    pub head: Head,
    pub entrants: Vec<Participant>,
    /// In an arena, each set of pairings that were made together. They are shared, so a copy is cheap.
    pub rounds: Vec<Arc<Round>>,
}

/// All that a list of tournaments shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Head {
    pub settings: TournamentSettings,
    /// The player who made it and runs it, unless an organiser or an admin did.
    pub owner: Option<PlayerId>,
    pub status: TournamentStatus,
    pub seq: u32,
    pub created_at: Timestamp,
    pub started_at: Option<Timestamp>,
    pub ended_at: Option<Timestamp>,
    pub next_round_at: Option<Timestamp>,
    /// Why it ended early by itself.
    pub note: Option<String>,
    pub digest: Digest,
}

/// What follows from the entrants and the rounds, so that a list need not read those.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Digest {
    pub entrants: usize,
    pub round: usize,
    pub winner: Option<PlayerId>,
    pub top_matches: Vec<MatchId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TournamentStatus {
    Scheduled,
    Running,
    Finished,
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Participant {
    pub player: PlayerId,
    /// At the start, or on entering after it.
    pub rating: i32,
    /// Of entry.
    pub order: u32,
    /// They withdrew before the start, and so are in no table.
    pub has_left: bool,
    pub withdrawn: Option<Withdrawal>,
    /// In a row.
    pub no_shows: u8,
    /// What they have asked for, by the round's number.
    pub byes: BTreeMap<usize, Bye>,
    /// In an arena, when they last showed that they were there.
    pub seen_at: Timestamp,
}

/// Why a player is not being paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Withdrawal {
    /// By their own choice. In an arena, this is a pause.
    Player,
    Organiser,
    /// They missed two games in a row.
    NoShow,
    /// Their account was banned or deleted.
    Removed,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub boards: Vec<Board>,
    pub byes: Vec<(usize, Bye)>,
    /// In a knockout, the bracket's places from the top.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bracket: Vec<Option<usize>>,
}

/// In a knockout, a whole tie, with the higher seed first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Board {
    pub players: [usize; 2],
    pub outcome: Option<Outcome>,
    pub games: Vec<Game>,
}

/// Its id is stored before its match is made, so making that twice is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub id: MatchId,
    pub state: GameState,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameState {
    Open,
    /// Its result no longer matters, and its match is to be aborted.
    Stopping,
    Ended {
        outcome: Outcome,
        plies: usize,
    },
    /// It does not count.
    Dropped,
}

impl TournamentStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Scheduled => "scheduled",
            Self::Running => "running",
            Self::Finished => "finished",
            Self::Cancelled => "cancelled",
        }
    }

    pub fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Cancelled)
    }
}

impl Head {
    /// When a running arena's time is up.
    pub fn ends_at(&self) -> Option<Timestamp> {
        let Format::Arena { duration_ms } = self.settings.format else { return None };
        Some(Timestamp(self.started_at?.0 + duration_ms))
    }

    /// When it starts, pairs its next round or ends by itself.
    pub fn next_step_at(&self) -> Option<Timestamp> {
        match self.status {
            TournamentStatus::Scheduled => self.settings.starts_at,
            TournamentStatus::Running => self.ends_at().or(self.next_round_at),
            TournamentStatus::Finished | TournamentStatus::Cancelled => None,
        }
    }
}

impl Participant {
    pub fn is_active(&self) -> bool {
        !self.has_left && self.withdrawn.is_none()
    }
}

impl Game {
    pub fn is_unfinished(&self) -> bool {
        matches!(self.state, GameState::Open | GameState::Stopping)
    }
}

impl Tournament {
    pub fn new(id: Uuid, settings: TournamentSettings, owner: Option<PlayerId>, now: Timestamp) -> Self {
        let head = Head {
            settings,
            owner,
            status: TournamentStatus::Scheduled,
            seq: 0,
            created_at: now,
            started_at: None,
            ended_at: None,
            next_round_at: None,
            note: None,
            digest: Digest::default(),
        };
        Self { id, head, entrants: Vec::new(), rounds: Vec::new() }
    }

    pub fn format(&self) -> Format {
        self.head.settings.format
    }

    pub fn index_of(&self, player: PlayerId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.player == player && !entrant.has_left)
    }

    /// The entrants' indexes, from the first seed down. A late entrant is slotted in by rating.
    pub fn seeding(&self) -> Vec<usize> {
        let mut seeded: Vec<_> = (0..self.entrants.len()).filter(|&index| !self.entrants[index].has_left).collect();
        seeded.sort_by_key(|&index| (Reverse(self.entrants[index].rating), self.entrants[index].order));
        seeded
    }

    /// The rounds so far, with each player numbered by their place in `seeding`.
    pub fn crosstable(&self, seeding: &[usize]) -> Crosstable {
        let mut seed_of = vec![0; self.entrants.len()];
        seeding.iter().enumerate().for_each(|(seed, &index)| seed_of[index] = seed);
        let board = |&Board { players: [first, second], outcome, .. }: &Board| boardhall_tournament::Board {
            white: seed_of[first],
            black: seed_of[second],
            outcome,
        };
        let round = |round: &Arc<Round>| boardhall_tournament::Round {
            boards: round.boards.iter().map(board).collect(),
            byes: round.byes.iter().map(|&(index, bye)| (seed_of[index], bye)).collect(),
        };
        Crosstable { players: seeding.len(), rounds: self.rounds.iter().map(round).collect() }
    }

    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.rounds.iter().flat_map(|round| &round.boards)
    }
}
