//! Signing up, and looking players up.

use std::collections::BTreeMap;

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::extract::{Body, Caller, Segments, SignedIn};
use super::reply::JsonText;
use super::{AppState, Routes};
use crate::app::App;
use crate::error::Result;
use crate::ratings::Standings;
use crate::record::Persona;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(sign_up)).routes(routes!(get_me)).routes(routes!(get_player))
}

#[derive(Serialize, ToSchema)]
pub struct Player {
    id: Uuid,
    name: String,
    /// A program's account.
    bot: bool,
    /// By game, and by variant (`chess/chess960`) once played.
    ratings: BTreeMap<String, Rating>,
}

#[derive(Serialize, ToSchema)]
struct Rating {
    rating: i32,
    games: u32,
    wins: u32,
    losses: u32,
    draws: u32,
    /// Too few recent games for the rating to be trusted.
    provisional: bool,
}

#[derive(Serialize, ToSchema)]
struct Session {
    player: Player,
    /// Shown only once: the server keeps just its hash.
    token: String,
}

impl Player {
    pub async fn load(app: &App, persona: &Persona) -> Result<Self> {
        Ok(Self::new(app, persona, app.store.standings(persona.id).await?))
    }

    fn new(app: &App, persona: &Persona, Standings(mut standings): Standings) -> Self {
        for kind in app.catalogue.iter() {
            standings.entry(kind.name().to_owned()).or_default();
        }
        let now = app.timeline.now().wall;
        let ratings = standings.into_iter().map(|(pool, standing)| {
            let rating = Rating {
                rating: standing.whole(),
                games: standing.games(),
                wins: standing.wins,
                losses: standing.losses,
                draws: standing.draws,
                provisional: app.ratings.is_provisional(&standing, now),
            };
            (pool, rating)
        });
        Self { id: persona.id, name: persona.name.to_string(), bot: persona.bot, ratings: ratings.collect() }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SignUp {
    /// 1 to 32 characters in any script. Without it, one is made up.
    #[schema(example = "alice")]
    name: Option<String>,
    /// Marks a program's account.
    bot: Option<bool>,
}

/// Make a player
#[utoipa::path(post, path = "/players", tag = "Players", request_body = SignUp,
    responses((status = 201, description = "The player, and their token", body = Session)))]
async fn sign_up(State(app): AppState, Body(body): Body<SignUp>) -> Result<Response> {
    let (account, token) = app.players.sign_up(body.name.as_deref(), body.bot.unwrap_or(false)).await?;
    Ok(JsonText::of(&Session { player: Player::new(&app, &account.persona, Standings::default()), token }).created())
}

/// Get your own player
#[utoipa::path(get, path = "/me", tag = "Players", security(("player" = [])),
    responses((status = 200, description = "The player", body = Player)))]
async fn get_me(State(app): AppState, SignedIn(me): SignedIn) -> Result<JsonText> {
    Ok(JsonText::of(&Player::load(&app, &me.persona).await?))
}

/// Get a player
#[utoipa::path(get, path = "/players/{player}", tag = "Players",
    params(("player" = String, Path, description = "An id or a name")),
    responses((status = 200, description = "The player", body = Player)))]
async fn get_player(State(app): AppState, _: Caller, Segments(player): Segments<String>) -> Result<JsonText> {
    let account = app.players.find(&player).await?;
    Ok(JsonText::of(&Player::load(&app, &account.persona).await?))
}
