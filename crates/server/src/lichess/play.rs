//! Commands in a game.

use axum::Json;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::fields::{Fields, unexpected, yes_or_no};
use super::game::Game;
use super::reply::{JsonReply, ok};
use crate::domain::{
    Action, CHAT_CHARS, Caller, Channel, ClaimKind, Code, MatchId, OfferKind, Reason, Result, SignedIn, clean_text,
};
use crate::http::{Id, Segments, ServerInfo, Use};
use crate::services::{Chat, Games, MatchPlay};
use crate::support::Payer;

pub async fn act(play: &MatchPlay, id: MatchId, me: &SignedIn, action: Action) -> JsonReply {
    play.act(me, id, action).await?;
    Ok(ok())
}

/// `offeringDraw` is lichess-bot's only way both to offer a draw and to accept one.
pub async fn make_move(
    State(play): Use<MatchPlay>,
    me: SignedIn,
    Segments((id, text)): Segments<(MatchId, String)>,
    fields: Fields,
) -> JsonReply {
    if !fields.flag("offeringDraw")? {
        return play_once(&play, id, &me, &text).await;
    }
    let game = Game::read(&play, id).await?;
    let opponent = 1 - game.seat_of(me.id())?;
    if game.view.item.result.as_ref().is_some_and(|result| result.reason == Reason::Agreement) {
        return Ok(ok());
    }
    if game.view.offers.draw.contains(&opponent) {
        // Before the move, which would decline it. If the offer was withdrawn just now, the move is still due.
        if Game::new(play.act(&me, id, Action::Agree(OfferKind::Draw)).await?)?.is_over() {
            return Ok(ok());
        }
    }
    let played = play_once(&play, id, &me, &text).await?;
    // The move stands even if it ended the game, or this player has offered too often.
    let _ = act(&play, id, &me, Action::Agree(OfferKind::Draw)).await;
    Ok(played)
}

/// Clients send a move again when its reply is slow, and never say which ply it is for.
async fn play_once(play: &MatchPlay, id: MatchId, me: &SignedIn, text: &str) -> JsonReply {
    let attempt = |ply| act(play, id, me, Action::Move { text: text.into(), ply });
    let refusal = match attempt(None).await {
        Err(error) if matches!(error.code, Code::NotYourTurn | Code::IllegalMove | Code::NotInProgress) => error,
        reply => return reply,
    };
    let game = Game::read(play, id).await?;
    let seat = game.seat_of(me.id())?;
    match game.view.moves.iter().rposition(|played| played.seat == seat) {
        Some(ply) => attempt(Some(ply as u32)).await.map_err(|_| refusal),
        None => Err(refusal),
    }
}

pub async fn abort(State(play): Use<MatchPlay>, me: SignedIn, Id(id): Id) -> JsonReply {
    act(&play, id, &me, Action::Abort).await
}

pub async fn resign(State(play): Use<MatchPlay>, me: SignedIn, Id(id): Id) -> JsonReply {
    act(&play, id, &me, Action::Resign).await
}

pub async fn claim_victory(State(play): Use<MatchPlay>, me: SignedIn, Id(id): Id) -> JsonReply {
    act(&play, id, &me, Action::Claim(ClaimKind::Win)).await
}

pub async fn claim_draw(State(play): Use<MatchPlay>, me: SignedIn, Id(id): Id) -> JsonReply {
    act(&play, id, &me, Action::Claim(ClaimKind::Draw)).await
}

pub async fn draw(
    State(play): Use<MatchPlay>,
    me: SignedIn,
    Segments((id, answer)): Segments<(MatchId, String)>,
) -> JsonReply {
    let action = if yes_or_no("draw", &answer)? { Action::Agree } else { Action::Decline };
    act(&play, id, &me, action(OfferKind::Draw)).await
}

pub async fn takeback(
    State(play): Use<MatchPlay>,
    me: SignedIn,
    Segments((id, answer)): Segments<(MatchId, String)>,
) -> JsonReply {
    let action = if yes_or_no("takeback", &answer)? { Action::Agree } else { Action::Decline };
    act(&play, id, &me, action(OfferKind::Takeback)).await
}

/// lichess-bot greets both rooms before its first move, and does not move if either refuses. So a
/// message that may not be said is dropped.
pub async fn say(
    State(play): Use<MatchPlay>,
    State(chat): Use<Chat>,
    me: SignedIn,
    Id(id): Id,
    fields: Fields,
) -> JsonReply {
    Game::read(&play, id).await?.seat_of(me.id())?;
    let text = clean_text(fields.text("text").unwrap_or_default(), CHAT_CHARS)?;
    match fields.text("room").unwrap_or("player") {
        "player" => drop(chat.send(&me.account, id, &text, None).await),
        "spectator" => {}
        other => return Err(unexpected("room", "player or spectator", other)),
    }
    Ok(ok())
}

/// The whole chat comes to megabytes, so it is written on the pool.
pub async fn read_chat(
    State(chat): Use<Chat>,
    State(games): Use<Games>,
    State(info): Use<ServerInfo>,
    me: SignedIn,
    Id(id): Id,
) -> Result<Response> {
    let all = info.limits.chat_messages_per_channel;
    let messages = chat.read(&Caller::Player(me.clone()), id, Some(Channel::Players), 0, all).await?;
    let lines = messages.into_iter().map(|message| json!({"user": message.author.name, "text": message.text}));
    games.blocking.run(Payer::Player(me.id()), || Json(Value::from_iter(lines)).into_response()).await
}
