//! Setting a rating by hand.

use axum::extract::State;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::domain::{Result, Staff};
use crate::http::audit::{Noted, about_player};
use crate::http::extract::{Body, Params, Segments};
use crate::http::json::Json;
use crate::http::route::{Access, Rate, Route};
use crate::http::routes::player_views::PrivatePlayer;
use crate::http::state::Use;
use crate::services::{PoolName, Ratings};

pub(super) fn routes() -> Vec<Route> {
    vec![Route::new(routes!(set_rating), Access::Staff, Rate::Command)]
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewRating {
    #[schema(minimum = 0, maximum = 10_000, example = 1500)]
    rating: i32,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct VariantQuery {
    /// Sets this variant's rating. An escaped key in the path, `chess%2Fchess960`, does the same.
    #[param(example = "chess960")]
    variant: Option<String>,
}

/// Set a player's rating
///
/// For a club that imports its list. The counts of games and the history stay as they are, and a
/// provisional rating stays provisional.
#[utoipa::path(put, path = "/admin/players/{player}/ratings/{game}", tag = "Admin",
    params(("player" = String, Path, description = "An id or a name"), ("game" = String, Path, example = "chess"),
        VariantQuery),
    request_body = NewRating, responses((status = 200, description = "The player", body = PrivatePlayer)))]
async fn set_rating(
    State(ratings): Use<Ratings>,
    staff: Staff,
    Segments((player, game)): Segments<(String, String)>,
    Params(query): Params<VariantQuery>,
    Body(NewRating { rating }): Body<NewRating>,
) -> Result<(Noted, Json<PrivatePlayer>)> {
    let pool = PoolName { game: &game, variant: query.variant.as_deref() };
    let noted = format!("{}: {rating}", ratings.find_pool(&pool)?);
    let stored = ratings.set(staff, &player, pool, rating).await?;
    Ok((
        about_player(stored.account.profile.id, Some(noted)),
        Json(PrivatePlayer::load_for_staff(staff, &ratings, &stored).await?),
    ))
}
