//! Sending and reading chat.

use axum::extract::State;
use axum::response::IntoResponse;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use crate::domain::{Caller, Channel, Result, SignedIn};
use crate::http::extract::{Id, Keyed, Params};
use crate::http::json::{Created, Json};
use crate::http::page::{Page, PageLimit, parse_cursor};
use crate::http::route::{Access, Rate, Route};
use crate::http::state::Use;
use crate::services::Chat;
use crate::wire::ChatView;

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::new(routes!(send_chat), Access::Player, Rate::Command),
        Route::new(routes!(list_chat), Access::Reader, Rate::Read),
    ]
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewMessage {
    /// 1 to 500 characters.
    #[schema(example = "Good luck!")]
    text: String,
}

/// Send a message
///
/// The server picks the channel: `players` if you have a seat, and `spectators` if not.
#[utoipa::path(post, path = "/matches/{id}/chat", tag = "Chat", params(("id" = Uuid, Path)),
    request_body = NewMessage, responses((status = 201, description = "The message", body = ChatView)))]
async fn send_chat(
    State(chat): Use<Chat>,
    me: SignedIn,
    Id(id): Id,
    Keyed(new, key): Keyed<NewMessage>,
) -> Result<impl IntoResponse> {
    chat.send(&me.account, id, &new.text, key).await.map(Created)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ChatQuery {
    /// Your own by default.
    #[param(inline)]
    channel: Option<Channel>,
    /// Only messages whose `n` is past this.
    after: Option<u32>,
    /// 50 by default, and at most 200.
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

/// List a channel's messages, oldest first
///
/// Only the seated players read `players`. They can read `spectators` once their game has ended.
#[utoipa::path(get, path = "/matches/{id}/chat", tag = "Chat", params(("id" = Uuid, Path), ChatQuery),
    responses((status = 200, description = "A page of messages", body = Page<ChatView>)))]
async fn list_chat(
    State(chat): Use<Chat>,
    caller: Caller,
    Id(id): Id,
    Params(query): Params<ChatQuery>,
) -> Result<Json<Page<ChatView>>> {
    let limit = PageLimit::new(query.limit)?;
    let after = parse_cursor(query.cursor.as_deref())?.max(query.after).unwrap_or(0);
    let mut messages = chat.read(&caller, id, query.channel, after, limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut messages, |message| message.n);
    Ok(Json(Page { items: messages.iter().map(ChatView::from).collect(), next_cursor }))
}
