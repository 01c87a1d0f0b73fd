//! Making a tournament, and changing its settings.

use axum::extract::State;
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::domain::{Caller, Code, EntryMode, Format, MatchSpec, Pace, Result, TournamentSettings, Venue};
use crate::http::audit::{Noted, about};
use crate::http::extract::{Body, ClockSettings, Id, Keyed};
use crate::http::json::{Created, Json};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{NewTournament, SettingsChange, Tournaments};
use crate::wire::{Time, TournamentFormat, TournamentView};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(create_tournament), Access::Member, Rate::Command).audited(),
        Route::new(routes!(change_tournament), Access::Member, Rate::Command).audited(),
    ]
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewTournament, example = json!({"name": "Autumn Swiss", "game": "chess", "format": "swiss", "rounds": 5}))]
struct TournamentRequest {
    /// 1 to 100 characters.
    name: String,
    /// Any game of two seats.
    game: String,
    #[serde(default)]
    #[schema(value_type = Option<Object>)]
    options: Value,
    clock: Option<ClockSettings>,
    /// False by default.
    rated: Option<bool>,
    format: TournamentFormat,
    /// A Swiss needs it: 1 to 30.
    rounds: Option<u32>,
    /// How often everyone meets in a round robin; 1 by default.
    cycles: Option<u32>,
    /// The games in each tie of a knockout; 2 by default.
    games: Option<u32>,
    /// An arena needs it: from a second to a day.
    duration_ms: Option<i64>,
    /// Ids or names, to enter at once.
    players: Option<Vec<String>>,
    entry: Option<EntryMode>,
    /// A group whose members alone may enter.
    group: Option<String>,
    /// Without it, the organiser starts the tournament.
    starts_at: Option<Time>,
    pace: Option<Pace>,
    /// From a round's last result to the next round, at the automatic pace; 10,000 by default.
    round_gap_ms: Option<i64>,
    venue: Option<Venue>,
}

impl TournamentRequest {
    fn format(&self) -> Result<Format> {
        let refuse = |cause: String| Code::InvalidRequest.because(cause);
        for (field, is_given, owner, its_name) in [
            ("rounds", self.rounds.is_some(), TournamentFormat::Swiss, "a Swiss"),
            ("cycles", self.cycles.is_some(), TournamentFormat::RoundRobin, "a round robin"),
            ("games", self.games.is_some(), TournamentFormat::Knockout, "a knockout"),
            ("duration_ms", self.duration_ms.is_some(), TournamentFormat::Arena, "an arena"),
        ] {
            if is_given && self.format != owner {
                return Err(refuse(format!("{field}: only {its_name} takes this")));
            }
        }
        let missing = |field| refuse(format!("{field}: this format needs it"));
        Ok(match self.format {
            TournamentFormat::Swiss => Format::Swiss { rounds: self.rounds.ok_or_else(|| missing("rounds"))? },
            TournamentFormat::RoundRobin => Format::RoundRobin { cycles: self.cycles.unwrap_or(1) },
            TournamentFormat::Knockout => Format::Knockout { games: self.games.unwrap_or(2) },
            TournamentFormat::Arena => {
                Format::Arena { duration_ms: self.duration_ms.ok_or_else(|| missing("duration_ms"))? }
            }
        })
    }
}

/// Make a tournament
///
/// It is for organisers, unless the server has `--tournaments members`.
#[utoipa::path(post, path = "/tournaments", tag = "Tournaments", request_body = TournamentRequest,
    responses((status = 201, description = "The tournament", body = TournamentView)))]
async fn create_tournament(
    State(tournaments): Use<Tournaments>,
    caller: Caller,
    Keyed(new, key): Keyed<TournamentRequest>,
) -> Result<(Noted, Created<TournamentView>)> {
    let settings = TournamentSettings {
        format: new.format()?,
        name: new.name,
        spec: MatchSpec {
            game: new.game.into(),
            options: new.options,
            rated: new.rated.unwrap_or(false),
            clock: new.clock.map(Into::into),
        },
        entry: new.entry.unwrap_or_default(),
        group: new.group,
        starts_at: new.starts_at.map(|at| at.0),
        pace: new.pace.unwrap_or_default(),
        round_gap_ms: new.round_gap_ms.unwrap_or(10_000),
        venue: new.venue.unwrap_or_default(),
    };
    let made =
        tournaments.create(&caller, NewTournament { settings, players: new.players.unwrap_or_default(), key }).await?;
    Ok((about(Some(made.value.id), None), Created(made)))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TournamentChange {
    name: Option<String>,
    /// Of a Swiss, and no fewer than have been paired.
    rounds: Option<u32>,
    /// Before the start.
    starts_at: Option<Time>,
    pace: Option<Pace>,
    round_gap_ms: Option<i64>,
}

/// Change a tournament's name, rounds, start or pace
#[utoipa::path(patch, path = "/tournaments/{id}", tag = "Tournaments", params(("id" = Uuid, Path)), request_body = TournamentChange,
    responses((status = 200, description = "The tournament", body = TournamentView)))]
async fn change_tournament(
    State(tournaments): Use<Tournaments>,
    caller: Caller,
    Id(id): Id,
    Body(new): Body<TournamentChange>,
) -> Result<Json<TournamentView>> {
    let change = SettingsChange {
        name: new.name,
        rounds: new.rounds,
        starts_at: new.starts_at.map(|at| at.0),
        pace: new.pace,
        round_gap_ms: new.round_gap_ms,
    };
    tournaments.change_settings(&caller, id, change).await.map(Json)
}
