//! Sending and reading chat.

use axum::extract::State;
use axum::response::Response;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::extract::{Body, Caller, Id, Params, SignedIn};
use super::page::{self, Limit, Page};
use super::reply::JsonText;
use super::{AppState, Routes};
use crate::error::{Code, Error, Result};
use crate::record::{Account, Channel};
use crate::room::{self, Request};
use crate::wire::ChatView;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(send_chat, list_chat))
}

/// The request that says `text`, if this player may say it now. Sockets use it too.
pub fn chat_request(author: &Account, text: &str) -> Result<Request> {
    if author.muted {
        return Err(Code::Forbidden.because("an admin has muted you, so you cannot chat"));
    }
    Ok(Request::Chat { author: author.persona.clone(), text: room::clean_text(text)? })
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
#[utoipa::path(post, path = "/matches/{id}/chat", tag = "Chat", security(("player" = [])), params(("id" = Uuid, Path)),
    request_body = NewMessage, responses((status = 201, description = "The message", body = ChatView)))]
async fn send_chat(
    State(app): AppState,
    SignedIn(me): SignedIn,
    Id(id): Id,
    Body(new): Body<NewMessage>,
) -> Result<Response> {
    Ok(JsonText(app.hall.ask(id, chat_request(&me, &new.text)?).await?).created())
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
    State(app): AppState,
    caller: Caller,
    Id(id): Id,
    Params(query): Params<ChatQuery>,
) -> Result<JsonText> {
    let limit = Limit::new(query.limit)?;
    let after = page::cursor(query.cursor.as_deref())?.max(query.after).unwrap_or(0);
    let summary = app.store.summary(id).await?.ok_or_else(Error::no_such_match)?;
    if summary.is_live() && room::own_channel(caller.viewer(), &summary) == Channel::Players {
        // The room must hear of it, as any request for the match shows that a player is not away.
        app.hall.ask(id, Request::View(caller.viewer())).await?;
    }
    let channel = query.channel.unwrap_or_else(|| room::own_channel(caller.viewer(), &summary));
    room::check_readable(app.config.chat, caller.viewer(), channel, &summary)?;
    let mut messages = app.store.chat_after(id, channel, after, limit.to_fetch()).await?;
    let next_cursor = limit.cut(&mut messages, |message| message.n);
    Ok(JsonText::of(&Page { items: messages.iter().map(ChatView::from).collect(), next_cursor }))
}
