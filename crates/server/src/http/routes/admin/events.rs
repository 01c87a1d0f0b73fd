//! The event feed.

use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::domain::{Admin, Code, Result};
use crate::http::extract::{Params, Wait};
use crate::http::json::Json;
use crate::http::page::{PageLimit, parse_cursor};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{EventFeed, FeedRequest};
use crate::wire::EventView;

pub(super) fn routes() -> Vec<Route> {
    vec![Route::new(routes!(list_events), Access::Admin, Rate::Poll)]
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct FeedQuery {
    /// The `next_cursor` of the page before. Without it, the feed starts at the oldest event that is kept.
    cursor: Option<String>,
    /// Only these types, with commas between.
    #[param(example = "match.ended")]
    types: Option<String>,
    /// If there is no event yet, the longest wait for one, in seconds, up to 50.
    #[serde(default)]
    #[param(value_type = Option<f64>, minimum = 0)]
    wait: Wait,
    /// 50 by default, and at most 200.
    limit: Option<u32>,
}

#[derive(Serialize, ToSchema)]
struct EventPage {
    items: Vec<EventView>,
    /// Send it as `cursor` for the events that follow, now or later.
    next_cursor: String,
}

/// List events, oldest first
///
/// A reader that follows the cursor sees every event exactly once, in one order, on any node. A cursor from before the
/// oldest event that is kept is `gone`.
#[utoipa::path(get, path = "/admin/events", tag = "Events", params(FeedQuery),
    responses((status = 200, description = "A page of events", body = EventPage)))]
async fn list_events(
    State(feed): Use<EventFeed>,
    admin: Admin,
    Params(query): Params<FeedQuery>,
) -> Result<Json<EventPage>> {
    let names = query.types.iter().flat_map(|names| names.split([',', ' '])).filter(|name| !name.is_empty());
    let types = names.map(str::parse).collect::<Result<_, serde::de::value::Error>>();
    let request = FeedRequest {
        cursor: parse_cursor(query.cursor.as_deref())?,
        types: types.map_err(|cause| Code::InvalidRequest.because(format!("types: {:.400}", cause.to_string())))?,
        limit: PageLimit::new(query.limit)?.size(),
        wait: query.wait.0,
    };
    let (items, next) = feed.read(admin, request).await?;
    Ok(Json(EventPage { items, next_cursor: next.to_string() }))
}
