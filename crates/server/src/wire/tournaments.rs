//! A tournament as clients see it.

use boardhall_tournament::Outcome;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;
use uuid::Uuid;

use super::clock::ClockView;
use super::encoding::Time;
use super::matches::PlayerRef;
use crate::domain::{EntryMode, Format, Head, Pace, Roster, Tiebreaks, Timestamp, TournamentStatus, Venue, Withdrawal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TournamentFormat {
    Swiss,
    RoundRobin,
    Knockout,
    Arena,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Tournament)]
pub struct TournamentView {
    pub id: Uuid,
    pub name: String,
    pub game: String,
    /// As they were given.
    #[schema(value_type = Object)]
    pub options: Value,
    pub clock: Option<ClockView>,
    pub rated: bool,
    pub format: TournamentFormat,
    /// How many there will be, with the entrants so far. Null in an arena.
    pub rounds: Option<usize>,
    /// Null unless it is a round robin.
    pub cycles: Option<u32>,
    /// For each tie. Null unless it is a knockout.
    pub games: Option<u32>,
    /// Null unless it is an arena.
    pub duration_ms: Option<i64>,
    pub entry: EntryMode,
    /// Its members alone may enter.
    pub group: Option<String>,
    pub starts_at: Option<Time>,
    pub pace: Pace,
    pub round_gap_ms: i64,
    pub venue: Venue,
    /// The player who made it and runs it; null if the admin did.
    pub owner: Option<PlayerRef>,
    pub status: TournamentStatus,
    /// The latest that has been paired, and 0 before. An arena counts each set of pairings as one.
    pub round: usize,
    /// With those who have withdrawn since the start.
    pub entrants: usize,
    /// Rises with every change.
    pub seq: u32,
    /// Whoever heads the standings, once it has finished.
    pub winner: Option<PlayerRef>,
    /// Why it ended early by itself.
    pub note: Option<String>,
    /// How long until it starts, pairs its next round or ends by itself, at the moment of this reply or frame.
    pub next_in_ms: Option<i64>,
    /// The games in progress of the best placed players; at most four.
    pub top_matches: Vec<Uuid>,
    pub created_at: Time,
    pub started_at: Option<Time>,
    pub ended_at: Option<Time>,
}

/// From the first seat's side: a win, a loss or a draw; or a forfeit by the second seat, by the first or by both.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct OutcomeView(pub Outcome);

impl utoipa::PartialSchema for OutcomeView {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        // Generators cannot make names out of these values.
        let names = ["first_wins", "second_wins", "draw", "first_by_forfeit", "second_by_forfeit", "double_forfeit"];
        utoipa::openapi::ObjectBuilder::new()
            .schema_type(utoipa::openapi::Type::String)
            .description(Some(
                "From the first seat's side: a win, a loss or a draw; or a forfeit by the second, the first or both.",
            ))
            .enum_values(Some(["1-0", "0-1", "1/2", "+-", "-+", "--"]))
            .extensions(Some([("x-enum-varnames", Value::from(&names[..]))].into_iter().collect()))
            .into()
    }
}

impl ToSchema for OutcomeView {
    fn name() -> std::borrow::Cow<'static, str> {
        "Outcome".into()
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Round)]
pub struct RoundView {
    pub round: usize,
    pub boards: Vec<PairingView>,
    pub byes: Vec<ByeView>,
    /// In a knockout, the places from the top of the bracket. Each two are a tie, and null is an empty place.
    pub bracket: Vec<Option<PlayerRef>>,
}

/// In a knockout, a whole tie, with the higher seed first.
#[derive(Serialize, ToSchema)]
#[schema(as = Pairing)]
pub struct PairingView {
    pub board: usize,
    /// The first seat, and the second.
    pub players: Vec<PlayerRef>,
    pub match_ids: Vec<Uuid>,
    pub outcome: Option<OutcomeView>,
    /// What each has scored in the matches that have ended.
    pub score: Vec<f64>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Bye)]
pub struct ByeView {
    pub player: PlayerRef,
    pub points: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = Standing)]
pub struct StandingView {
    /// Those who are level on everything share it.
    pub rank: usize,
    pub player: PlayerRef,
    pub seed: usize,
    /// What the seed goes by.
    pub rating: i32,
    pub points: f64,
    pub tiebreaks: Tiebreaks,
    /// How many they have played, without forfeits and byes.
    pub games: usize,
    pub withdrawn: Option<Withdrawal>,
    /// The game that they are playing.
    pub match_id: Option<Uuid>,
    /// In a Swiss or a round robin, each round so far. In an arena, the last 20 results.
    pub results: Vec<RoundResult>,
    /// In an arena, their next game scores double.
    pub streak: bool,
    /// The byes that they have been given for rounds to come.
    pub byes: Vec<RequestedBye>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct RoundResult {
    /// Null while the game is being played.
    pub points: Option<f64>,
    /// False for a forfeit, a bye or an absence.
    pub played: bool,
    /// The opponent's seed. Null without one, and in an arena.
    pub opponent: Option<usize>,
    /// Null without an opponent.
    pub seat: Option<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct RequestedBye {
    pub round: usize,
    pub points: f64,
}

impl TournamentView {
    /// Whose names it shows.
    pub fn people(head: &Head) -> impl Iterator<Item = Uuid> {
        head.owner.into_iter().chain(head.digest.winner)
    }

    pub fn new(id: Uuid, head: &Head, roster: &Roster, now: Timestamp) -> Self {
        let (settings, named) = (&head.settings, |player: Option<Uuid>| roster.get(player?).map(PlayerRef::from));
        let (format, cycles, games, duration_ms) = match settings.format {
            Format::Swiss { .. } => (TournamentFormat::Swiss, None, None, None),
            Format::RoundRobin { cycles } => (TournamentFormat::RoundRobin, Some(cycles), None, None),
            Format::Knockout { games } => (TournamentFormat::Knockout, None, Some(games), None),
            Format::Arena { duration_ms } => (TournamentFormat::Arena, None, None, Some(duration_ms)),
        };
        Self {
            id,
            name: settings.name.clone(),
            game: settings.spec.game.to_string(),
            options: if settings.spec.options.is_null() { Map::new().into() } else { settings.spec.options.clone() },
            clock: settings.spec.clock.map(ClockView::settings),
            rated: settings.spec.rated,
            format,
            rounds: settings.format.rounds(head.digest.entrants),
            cycles,
            games,
            duration_ms,
            entry: settings.entry,
            group: settings.group.clone(),
            starts_at: settings.starts_at.map(Time),
            pace: settings.pace,
            round_gap_ms: settings.round_gap_ms,
            venue: settings.venue,
            owner: named(head.owner),
            status: head.status,
            round: head.digest.round,
            entrants: head.digest.entrants,
            seq: head.seq,
            winner: named(head.digest.winner),
            note: head.note.clone(),
            next_in_ms: head.next_step_at().map(|at| (at.0 - now.0).max(0)),
            top_matches: head.digest.top_matches.clone(),
            created_at: Time(head.created_at),
            started_at: head.started_at.map(Time),
            ended_at: head.ended_at.map(Time),
        }
    }
}
