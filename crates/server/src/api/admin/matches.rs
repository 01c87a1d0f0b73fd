//! Organised matches, and stopping any match.

use axum::extract::State;
use axum::response::Response;
use compact_str::CompactString;
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::api::extract::{Admin, Body, ClockSettings, Id, MoveList, NoFields};
use crate::api::reply::JsonText;
use crate::api::{AppState, Routes};
use crate::app::App;
use crate::error::{Code, Result, quoted};
use crate::record::Visibility;
use crate::room::{Command, Entrant, Request, Setup};
use crate::wire::MatchView;

const TAG_CHARS: usize = 100;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(organise_match)).routes(routes!(stop_match))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"game": "chess", "players": ["alice", "bob"], "tag": "round-1"}))]
struct OrganisedMatch {
    /// An id or a name for each seat, in order.
    players: Vec<String>,
    /// Up to 100 characters, to find the match by.
    tag: Option<String>,
    game: String,
    #[serde(default)]
    #[schema(value_type = Option<Object>)]
    options: Value,
    moves: Option<MoveList>,
    clock: Option<ClockSettings>,
    rated: Option<bool>,
    visibility: Option<Visibility>,
}

/// Start a match between named players
///
/// They cannot abort it, and a missed first move loses by `forfeit`.
#[utoipa::path(post, path = "/admin/matches", tag = "Admin", security(("admin" = [])), request_body = OrganisedMatch,
    responses((status = 201, description = "The match, in progress", body = MatchView)))]
async fn organise_match(State(app): AppState, _: Admin, Body(new): Body<OrganisedMatch>) -> Result<Response> {
    let mut setup = Setup::new(&app.catalogue, &new.game, &new.options, rand::random())?;
    setup.play(&new.moves.unwrap_or_default().0)?;
    setup.set_rated(new.rated.unwrap_or(false))?;
    setup.clock = new.clock.map(ClockSettings::check).transpose()?;
    setup.visibility = new.visibility.unwrap_or_default();
    setup.tag = new.tag.as_deref().map(clean_tag).transpose()?;
    setup.organised = true;
    let entrants: Vec<_> = (0..).zip(entrants(&app, &new.players, setup.seat_count()).await?).collect();
    Ok(JsonText(app.hall.create(Uuid::now_v7(), &setup, &entrants, false).await?).created())
}

fn clean_tag(tag: &str) -> Result<CompactString> {
    let tag = tag.trim();
    if !(1..=TAG_CHARS).contains(&tag.chars().count()) || tag.contains(char::is_control) {
        return Err(
            Code::InvalidRequest.because(format!("tag: a tag has 1 to {TAG_CHARS} characters, and no control ones"))
        );
    }
    Ok(tag.into())
}

async fn entrants(app: &App, players: &[String], seats: usize) -> Result<Vec<Entrant>> {
    if players.len() != seats {
        return Err(Code::InvalidRequest.because(format!("players: the game has {seats} seats, not {}", players.len())));
    }
    let mut entrants: Vec<Entrant> = Vec::new();
    for player in players {
        let account = app.players.find(player).await?;
        if entrants.iter().any(|seated| seated.persona.id == account.persona.id) {
            return Err(Code::InvalidRequest.because(format!("players: {} is named twice", quoted(player))));
        }
        if account.banned {
            return Err(Code::NotAllowed.because(format!("players: {} is banned", quoted(player))));
        }
        entrants.push(app.players.entrant(&account).await?);
    }
    Ok(entrants)
}

/// Stop any unfinished match, with no result
#[utoipa::path(post, path = "/admin/matches/{id}/abort", tag = "Admin", security(("admin" = [])), params(("id" = Uuid, Path)),
    responses((status = 200, description = "The match", body = MatchView)))]
async fn stop_match(State(app): AppState, _: Admin, Id(id): Id, _: Body<NoFields>) -> Result<JsonText> {
    app.hall.ask(id, Request::Command(Command::Stop)).await.map(JsonText)
}
