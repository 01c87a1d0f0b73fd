//! Looking players up, and changing one's own account.

use std::collections::BTreeMap;

use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::extract::{Bearer, Body, Caller, Segments, SignedIn};
use super::reply::JsonText;
use super::{AppState, Routes};
use crate::app::App;
use crate::error::Result;
use crate::players::OwnChange;
use crate::ratings::Standings;
use crate::record::Persona;
use crate::store::Member;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_me, change_me, delete_me)).routes(routes!(get_player))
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

/// A player, with what only they and the admin may know.
#[derive(Serialize, ToSchema)]
pub struct PrivatePlayer {
    #[serde(flatten)]
    player: Player,
    has_password: bool,
    muted: bool,
    banned: bool,
}

impl PrivatePlayer {
    pub async fn load(app: &App, member: &Member) -> Result<Self> {
        Ok(Self::new(app, member, app.store.standings(member.account.persona.id).await?))
    }

    pub fn new(app: &App, Member { account, password_hash }: &Member, standings: Standings) -> Self {
        let player = Player::new(app, &account.persona, standings);
        Self { player, has_password: password_hash.is_some(), muted: account.muted, banned: account.banned }
    }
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

/// Get your own player
#[utoipa::path(get, path = "/me", tag = "Players", security(("player" = [])),
    responses((status = 200, description = "The player", body = PrivatePlayer)))]
async fn get_me(State(app): AppState, me: SignedIn) -> Result<JsonText> {
    Ok(JsonText::of(&PrivatePlayer::load(&app, &app.players.member(me.id()).await?).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AccountChange {
    /// It can change 5 times at once, and then once a minute.
    name: Option<String>,
    /// 8 to 256 characters. It revokes your other tokens.
    #[schema(format = Password)]
    password: Option<String>,
    /// Needed to replace a password, but not to set the first.
    #[schema(format = Password)]
    current_password: Option<String>,
}

/// Change your name or password
#[utoipa::path(patch, path = "/me", tag = "Players", security(("player" = [])), request_body = AccountChange,
    responses((status = 200, description = "The player", body = PrivatePlayer)))]
async fn change_me(
    State(app): AppState,
    me: SignedIn,
    bearer: Bearer,
    Body(new): Body<AccountChange>,
) -> Result<JsonText> {
    let change = OwnChange {
        name: new.name.as_deref(),
        password: new.password.as_deref(),
        current_password: new.current_password.as_deref(),
    };
    let member = app.players.change_own(me.id(), bearer.hash()?, change).await?;
    Ok(JsonText::of(&PrivatePlayer::load(&app, &member).await?))
}

/// Delete your account
///
/// Unfinished games are resigned, and the name is freed. Matches and messages stay, under "Deleted player".
#[utoipa::path(delete, path = "/me", tag = "Players", security(("player" = [])),
    responses((status = 204, description = "The account is gone")))]
async fn delete_me(State(app): AppState, me: SignedIn, bearer: Bearer) -> Result<StatusCode> {
    app.players.delete(me.id(), Some(bearer.hash()?)).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Get a player
#[utoipa::path(get, path = "/players/{player}", tag = "Players",
    params(("player" = String, Path, description = "An id or a name")),
    responses((status = 200, description = "The player", body = Player)))]
async fn get_player(State(app): AppState, _: Caller, Segments(player): Segments<String>) -> Result<JsonText> {
    let account = app.players.find(&player).await?;
    Ok(JsonText::of(&Player::load(&app, &account.persona).await?))
}
