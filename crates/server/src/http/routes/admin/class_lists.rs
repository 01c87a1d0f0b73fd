//! Importing a class list, resetting passwords, and exporting the players.

use axum::extract::{Extension, Request, State};
use axum::response::Response;
use boardhall_core::pgn;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::domain::{ClassList, Code, Error, Result, Staff, quoted};
use crate::http::audit::{Noted, about, about_player};
use crate::http::download::download;
use crate::http::extract::{AnyFile, Body, Params, declared_charset, read_bytes};
use crate::http::json::Json;
use crate::http::route::{Access, Rate, Route};
use crate::http::routes::player_views::PrivatePlayer;
use crate::http::state::Use;
use crate::services::{Accounts, ClassLists, PoolName, Ratings, Slip};
use crate::support::Meter;

const LIST_BYTES: usize = 256 * 1024;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(import_players), Access::Staff, Rate::Command),
        Route::new(routes!(reset_passwords), Access::Staff, Rate::Command),
        Route::new(routes!(export_players), Access::Staff, Rate::Stream).audited(),
    ]
}

#[derive(Serialize, ToSchema)]
struct Slips {
    /// In the order of the list.
    players: Vec<SlipView>,
    /// The list's headers that mean nothing here.
    ignored_columns: Vec<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Slip)]
struct SlipView {
    player: PrivatePlayer,
    /// Shown only once. In a dry run it is null, unless the list gave one.
    password: Option<String>,
    /// As the list gave it.
    rating: Option<i32>,
}

impl Slips {
    async fn load(
        staff: Staff,
        ratings: &Ratings,
        slips: Vec<Slip>,
        ignored_columns: Vec<String>,
    ) -> Result<Json<Self>> {
        let mut players = Vec::new();
        for Slip { stored, password, rating } in slips {
            players.push(SlipView {
                player: PrivatePlayer::load_for_staff(staff, ratings, &stored).await?,
                password,
                rating,
            });
        }
        Ok(Json(Self { players, ignored_columns }))
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ImportQuery {
    /// Whose rating the `rating` column is; `chess` by default.
    game: Option<String>,
    /// Checks the list, and makes no account.
    dry_run: Option<bool>,
    /// For a list with real names and no `name` column, makes names such as `AdaL` from them.
    make_names: Option<bool>,
}

/// Make managed players from a class list
///
/// The body is a table of up to 500 players, as a spreadsheet saves or copies it, under any media type. Its header
/// has `name`, and may have `password`, `group`, `real name` (or `first name` and `last name`) and `rating`. A player
/// with no password gets a memorable one. If any row has a fault, nobody is made, and the `detail` has a line for each,
/// starting `row N:`.
#[utoipa::path(post, path = "/admin/players/import", tag = "Admin", params(ImportQuery),
    request_body(content = inline(AnyFile), content_type = "application/octet-stream"),
    responses((status = 200, description = "The players, and their passwords", body = Slips)))]
async fn import_players(
    State(lists): Use<ClassLists>,
    State(ratings): Use<Ratings>,
    staff: Staff,
    Params(query): Params<ImportQuery>,
    request: Request,
) -> Result<(Noted, Json<Slips>)> {
    let pool = ratings.find_pool(&PoolName { game: query.game.as_deref().unwrap_or("chess"), variant: None })?;
    let (charset, is_dry_run) = (declared_charset(request.headers())?, query.dry_run.unwrap_or(false));
    let bytes = read_bytes(request, LIST_BYTES).await?;
    let reading = tokio::task::spawn_blocking(move || {
        let text = charset.map_or_else(|| pgn::decode(&bytes), |charset| charset.decode(&bytes).0);
        ClassList::read(&text, query.make_names.unwrap_or(false))
    });
    let list = reading.await.map_err(|_| Error::interrupted())??;
    let slips = lists.import(staff, &list, pool, is_dry_run).await?;
    let noted = if is_dry_run { Extension(None) } else { about(None, Some(format!("players: {}", slips.len()))) };
    Ok((noted, Slips::load(staff, &ratings, slips, list.ignored_columns).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PasswordReset {
    /// An id or a name.
    player: Option<String>,
    /// Instead, a whole group, but for its organisers, its bots, and those who sign in elsewhere.
    group: Option<String>,
}

/// Give a player or a group new, memorable passwords
///
/// It revokes their tokens.
#[utoipa::path(post, path = "/admin/passwords", tag = "Admin", request_body = PasswordReset,
    responses((status = 200, description = "The players, and their passwords", body = Slips)))]
async fn reset_passwords(
    State(lists): Use<ClassLists>,
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    staff: Staff,
    Body(reset): Body<PasswordReset>,
) -> Result<(Noted, Json<Slips>)> {
    let (noted, players) = match (reset.player, reset.group) {
        (Some(player), None) => {
            let id = accounts.find_id(&player).await?;
            (about_player(id, None), vec![accounts.stored(id).await?])
        }
        (None, Some(group)) => {
            let pupils = lists.pupils_of(staff, &group).await?;
            (about(None, Some(format!("group: {}, players: {}", quoted(&group), pupils.len()))), pupils)
        }
        _ => return Err(Code::InvalidRequest.because("give either a player or a group")),
    };
    Ok((noted, Slips::load(staff, &ratings, lists.reset(staff, players).await?, Vec::new()).await?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ExportQuery {
    /// Only the members of this group.
    group: Option<String>,
}

/// Get the players and their ratings as CSV, newest first
#[utoipa::path(get, path = "/admin/players.csv", tag = "Admin", params(ExportQuery),
    responses((status = 200, description = "The table", body = String, content_type = "text/csv")))]
async fn export_players(
    State(lists): Use<ClassLists>,
    Extension(meter): Extension<Meter>,
    staff: Staff,
    Params(query): Params<ExportQuery>,
) -> Result<Response> {
    Ok(download(
        "players",
        "csv",
        "text/csv",
        axum::body::Body::from_stream(lists.export(staff, meter, query.group).await?),
    ))
}
