//! Blocking and reporting other players.

use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::domain::{Result, SignedIn};
use crate::http::extract::{Body, Keyed, NoFields, Params, Segments};
use crate::http::json::{Created, Json};
use crate::http::page::{Page, PageLimit, PageQuery, parse_cursor};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{Blocks, NewReport, Reports};
use crate::wire::{PlayerRef, ReportItem};

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(list_blocks), Access::Player, Rate::Read),
        Route::new(routes!(block_player), Access::Player, Rate::Command),
        Route::new(routes!(unblock_player), Access::Player, Rate::Command),
        Route::new(routes!(create_report), Access::Player, Rate::Command),
    ]
}

/// List the players whom you block
#[utoipa::path(get, path = "/me/blocks", tag = "Players", params(PageQuery),
    responses((status = 200, description = "A page of players", body = Page<PlayerRef>)))]
async fn list_blocks(
    State(blocks): Use<Blocks>,
    me: SignedIn,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<PlayerRef>>> {
    let limit = PageLimit::new(query.limit)?;
    let mut found = blocks.list(&me, parse_cursor(query.cursor.as_deref())?, limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut found, |last| last.id);
    Ok(Json(Page { items: found.iter().map(PlayerRef::from).collect(), next_cursor }))
}

/// Block a player
///
/// Neither of you can then invite the other, join the other's match, agree a rematch, meet in the queue or see the
/// other's chat. Tournaments and organisers still pair you. You can block 200 players.
#[utoipa::path(put, path = "/me/blocks/{player}", tag = "Players", params(("player" = String, Path, description = "An id or a name")),
    responses((status = 204, description = "They are blocked")))]
async fn block_player(
    State(blocks): Use<Blocks>,
    me: SignedIn,
    Segments(player): Segments<String>,
    _: Body<NoFields>,
) -> Result<StatusCode> {
    blocks.block(&me, &player).await.map(|()| StatusCode::NO_CONTENT)
}

/// Unblock a player
#[utoipa::path(delete, path = "/me/blocks/{player}", tag = "Players", params(("player" = String, Path, description = "An id or a name")),
    responses((status = 204, description = "You do not block them")))]
async fn unblock_player(
    State(blocks): Use<Blocks>,
    me: SignedIn,
    Segments(player): Segments<String>,
) -> Result<StatusCode> {
    blocks.unblock(&me, &player).await.map(|()| StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NewReport)]
struct ReportRequest {
    /// An id or a name.
    player: String,
    /// The match whose chat is the evidence.
    match_id: Option<Uuid>,
    /// What happened, in up to 2,000 characters.
    text: String,
}

/// Report a player to the organisers
///
/// The report keeps its own copy of their name and of the match's chat.
#[utoipa::path(post, path = "/reports", tag = "Players", request_body = ReportRequest,
    responses((status = 201, description = "The report", body = ReportItem)))]
async fn create_report(
    State(reports): Use<Reports>,
    me: SignedIn,
    Keyed(new, key): Keyed<ReportRequest>,
) -> Result<Created<ReportItem>> {
    reports
        .create(&me, NewReport { player: &new.player, match_id: new.match_id, text: &new.text, key })
        .await
        .map(Created)
}
