//! Reading and removing messages.

use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::api::extract::{Admin, Params, Segments};
use crate::api::page::{self, Limit, Page};
use crate::api::reply::JsonText;
use crate::api::{AppState, Routes};
use crate::error::Result;
use crate::record::{Channel, MatchId};
use crate::room::Request;
use crate::store::ChatFilter;
use crate::time::Timestamp;
use crate::wire::ChatFrame;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(search_chat)).routes(routes!(remove_chat))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct SearchQuery {
    /// The author's id or name.
    player: Option<String>,
    match_id: Option<Uuid>,
    /// 50 by default, and at most 200.
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

struct Cursor((Timestamp, MatchId, Channel, u32));

impl std::str::FromStr for Cursor {
    type Err = Box<dyn std::error::Error>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let [at, id, channel, n] = text.split('_').collect::<Vec<_>>()[..] else { return Err("not four parts".into()) };
        Ok(Self((Timestamp(at.parse()?), id.parse()?, Channel::named(channel).ok_or("no channel")?, n.parse()?)))
    }
}

/// List messages from every channel, newest first
#[utoipa::path(get, path = "/admin/chat", tag = "Admin", security(("admin" = [])), params(SearchQuery),
    responses((status = 200, description = "A page of messages", body = Page<ChatFrame>)))]
async fn search_chat(State(app): AppState, _: Admin, Params(query): Params<SearchQuery>) -> Result<JsonText> {
    let limit = Limit::new(query.limit)?;
    let player = match &query.player {
        // An id finds even what a deleted player wrote.
        Some(player) if let Ok(id) = player.parse() => Some(id),
        Some(player) => Some(app.players.find(player).await?.persona.id),
        None => None,
    };
    let before = page::cursor(query.cursor.as_deref())?.map(|Cursor(key)| key);
    let mut found =
        app.store.search_chat(&ChatFilter { player, match_id: query.match_id, before }, limit.to_fetch()).await?;
    let next_cursor =
        limit.cut(&mut found, |(id, last)| format!("{}_{id}_{}_{}", last.at.0, last.channel.name(), last.n));
    let items = found.iter().map(|(match_id, message)| ChatFrame { match_id: *match_id, message: message.into() });
    Ok(JsonText::of(&Page { items: items.collect(), next_cursor }))
}

/// Remove a message
///
/// Its text is erased, and sockets that may have shown it get `chat_removed`.
#[utoipa::path(delete, path = "/admin/matches/{id}/chat/{channel}/{n}", tag = "Admin", security(("admin" = [])),
    params(("id" = Uuid, Path), ("channel" = inline(Channel), Path), ("n" = u32, Path)),
    responses((status = 204, description = "The message is gone")))]
async fn remove_chat(
    State(app): AppState,
    _: Admin,
    Segments((id, channel, n)): Segments<(MatchId, Channel, u32)>,
) -> Result<StatusCode> {
    app.hall.ask(id, Request::RemoveChat { channel, n }).await?;
    Ok(StatusCode::NO_CONTENT)
}
