//! Setting a rating by hand.

use std::ops::RangeInclusive;

use axum::extract::State;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::api::extract::{Admin, Body, Params, Segments};
use crate::api::players::PrivatePlayer;
use crate::api::ratings::find_pool;
use crate::api::reply::JsonText;
use crate::api::{AppState, Routes};
use crate::error::{Code, Result};

const RATINGS: RangeInclusive<i32> = 0..=10_000;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(set_rating))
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
#[utoipa::path(put, path = "/admin/players/{player}/ratings/{game}", tag = "Admin", security(("admin" = [])),
    params(("player" = String, Path, description = "An id or a name"), ("game" = String, Path, example = "chess"),
        VariantQuery),
    request_body = NewRating, responses((status = 200, description = "The player", body = PrivatePlayer)))]
async fn set_rating(
    State(app): AppState,
    _: Admin,
    Segments((player, game)): Segments<(String, String)>,
    Params(query): Params<VariantQuery>,
    Body(NewRating { rating }): Body<NewRating>,
) -> Result<JsonText> {
    if !RATINGS.contains(&rating) {
        return Err(Code::InvalidRequest.because(format!(
            "rating: it runs from {} to {}",
            RATINGS.start(),
            RATINGS.end()
        )));
    }
    let player = app.players.find(&player).await?.persona.id;
    let pool = find_pool(&app.catalogue, &game, query.variant.as_deref())?;
    app.store.set_rating(player, pool, rating, app.ratings.clone()).await?;
    Ok(JsonText::of(&PrivatePlayer::load(&app, &app.players.member(player).await?).await?))
}
