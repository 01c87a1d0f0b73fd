//! What an organiser chooses, and its limits.

use std::ops::RangeInclusive;

use boardhall_tournament::{knockout, round_robin, swiss};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::domain::error::{Code, Result, quoted};
use crate::domain::labels::{clean_line, group_key};
use crate::domain::limits::TAG_CHARS;
use crate::domain::record::Account;
use crate::domain::state::MatchSpec;
use crate::domain::time::{DAY_MS, Timestamp};

const MOST_ENTRANTS: usize = 1_000;
const MOST_IN_ARENA: usize = 2_000;
const MOST_ROUND_ROBIN_ROUNDS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TournamentSettings {
    pub name: String,
    /// Its options are as they were given, so that each game can have a random start of its own.
    pub spec: MatchSpec,
    pub format: Format,
    pub entry: EntryMode,
    /// Its members alone may enter.
    #[serde(default)]
    pub group: Option<String>,
    pub starts_at: Option<Timestamp>,
    pub pace: Pace,
    pub round_gap_ms: i64,
    pub venue: Venue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Swiss { rounds: u32 },
    RoundRobin { cycles: u32 },
    Knockout { games: u32 },
    Arena { duration_ms: i64 },
}

/// Who enters players: anyone themselves, or only the organiser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum EntryMode {
    #[default]
    Open,
    Closed,
}

/// Who pairs the next round: the server, or the organiser.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    #[default]
    Automatic,
    Manual,
}

/// Where the games are played: on this server, or on real boards whose results the organiser enters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Venue {
    #[default]
    Online,
    Board,
}

impl TournamentSettings {
    pub fn checked(mut self) -> Result<Self> {
        let refuse = |cause: &str| Err(Code::InvalidRequest.because(cause.to_owned()));
        self.name = self.name.trim().to_owned();
        if !(1..=TAG_CHARS).contains(&self.name.chars().count()) || self.name.contains(char::is_control) {
            return refuse(&format!("name: a name has 1 to {TAG_CHARS} characters, on one line"));
        }
        self.group = self.group.map(|group| clean_line("group", &group)).transpose()?.filter(|group| !group.is_empty());
        within("round_gap_ms", self.round_gap_ms, 0..=30 * DAY_MS)?;
        match self.format {
            Format::Swiss { rounds } => within("rounds", rounds.into(), 1..=30)?,
            Format::RoundRobin { cycles } => within("cycles", cycles.into(), 1..=50)?,
            Format::Knockout { games } => within("games", games.into(), 1..=20)?,
            Format::Arena { .. } if self.venue == Venue::Board => return refuse("venue: an arena can only be online"),
            Format::Arena { .. } if self.pace == Pace::Manual => {
                return refuse("pace: an arena always pairs by itself");
            }
            Format::Arena { duration_ms } => within("duration_ms", duration_ms, 1_000..=DAY_MS)?,
        }
        if self.venue == Venue::Board && self.spec.rated {
            return refuse("rated: games on real boards are never rated");
        }
        Ok(self)
    }

    pub fn check_group(&self, account: &Account) -> Result<()> {
        match &self.group {
            Some(group) if account.group.as_deref().map(group_key) != Some(group_key(group)) => Err(Code::Forbidden
                .because(format!(
                    "this tournament is for {}, and {} is not in that group",
                    quoted(group),
                    quoted(&account.profile.name)
                ))),
            _ => Ok(()),
        }
    }
}

impl Format {
    pub fn is_arena(self) -> bool {
        matches!(self, Self::Arena { .. })
    }

    pub fn takes_late_entries(self) -> bool {
        matches!(self, Self::Swiss { .. } | Self::Arena { .. })
    }

    /// An arena has no fixed number.
    pub fn rounds(self, entrants: usize) -> Option<usize> {
        match self {
            Self::Swiss { rounds } => Some(rounds as usize),
            Self::RoundRobin { cycles } => Some(cycles as usize * round_robin::rounds_in_cycle(entrants)),
            Self::Knockout { .. } => Some(knockout::rounds(entrants)),
            Self::Arena { .. } => None,
        }
    }

    /// Why the format cannot take so many, if it cannot.
    pub fn too_many(self, entrants: usize) -> Option<String> {
        let most = if self.is_arena() { MOST_IN_ARENA } else { MOST_ENTRANTS };
        match (self, self.rounds(entrants)) {
            _ if entrants > most => Some(format!("this format takes at most {most} entrants")),
            (Self::RoundRobin { .. }, Some(rounds)) if rounds > MOST_ROUND_ROBIN_ROUNDS => Some(format!(
                "{entrants} entrants would need {rounds} rounds, and a round robin has at most {MOST_ROUND_ROBIN_ROUNDS}"
            )),
            _ => None,
        }
    }

    /// Why the format cannot be played out by so few, if it cannot.
    pub fn too_few(self, entrants: usize) -> Option<String> {
        let most = swiss::most_rounds(entrants);
        match self {
            _ if entrants < 2 => Some("a tournament needs at least two entrants".to_owned()),
            Self::Swiss { rounds } if rounds as usize > most => {
                Some(format!("rounds: a Swiss of {entrants} entrants can have at most {most}, not {rounds}"))
            }
            _ => None,
        }
    }
}

fn within(field: &str, value: i64, range: RangeInclusive<i64>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Code::InvalidRequest.because(format!(
        "{field}: it runs from {} to {}, not {value}",
        range.start(),
        range.end()
    )))
}
