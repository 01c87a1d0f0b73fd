//! Reading and removing messages.

use axum::extract::{Extension, State};
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::domain::{Channel, MatchId, Result, Staff, Timestamp};
use crate::http::audit::Noted;
use crate::http::extract::{Params, Segments};
use crate::http::json::Json;
use crate::http::page::{Page, PageLimit, parse_cursor};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::{Chat, ChatSearch};
use crate::store::AuditNote;
use crate::wire::ChatFrame;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(search_chat), Access::Staff, Rate::Read),
        Route::new(routes!(remove_chat), Access::Staff, Rate::Command),
    ]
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
#[utoipa::path(get, path = "/admin/chat", tag = "Admin", params(SearchQuery),
    responses((status = 200, description = "A page of messages", body = Page<ChatFrame>)))]
async fn search_chat(
    State(chat): Use<Chat>,
    staff: Staff,
    Params(query): Params<SearchQuery>,
) -> Result<Json<Page<ChatFrame>>> {
    let limit = PageLimit::new(query.limit)?;
    let before = parse_cursor(query.cursor.as_deref())?.map(|Cursor(key)| key);
    let search = ChatSearch { player: query.player.as_deref(), match_id: query.match_id, before };
    let mut found = chat.search(staff, search, limit.to_fetch()).await?;
    let next_cursor =
        limit.cut(&mut found, |(id, last)| format!("{}_{id}_{}_{}", last.at.0, last.channel.name(), last.n));
    let items = found.iter().map(|(match_id, message)| ChatFrame { match_id: *match_id, message: message.into() });
    Ok(Json(Page { items: items.collect(), next_cursor }))
}

/// Remove a message
///
/// Its text is erased, and sockets that may have shown it get `chat_removed`.
#[utoipa::path(delete, path = "/admin/matches/{id}/chat/{channel}/{n}", tag = "Admin",
    params(("id" = Uuid, Path), ("channel" = inline(Channel), Path), ("n" = u32, Path)),
    responses((status = 204, description = "The message is gone")))]
async fn remove_chat(
    State(chat): Use<Chat>,
    staff: Staff,
    Segments((id, channel, n)): Segments<(MatchId, Channel, u32)>,
) -> Result<(Noted, StatusCode)> {
    let player = chat.remove(staff, id, channel, n).await?;
    Ok((Extension(Some(AuditNote { player, subject: Some(id), detail: None })), StatusCode::NO_CONTENT))
}
