//! Commands in a game.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde_json::json;

use super::AppState;
use super::fields::{Fields, unexpected, yes_or_no};
use super::game::Game;
use super::reply::{Reply, ok};
use crate::api::chat_request;
use crate::api::extract::{Id, Segments, SignedIn};
use crate::app::App;
use crate::error::{Code, Error};
use crate::record::{Channel, MatchId, OfferKind, Reason};
use crate::room::{self, Action, ClaimKind, Command, Request, Viewer};

pub async fn act(app: &App, id: MatchId, me: &SignedIn, action: Action) -> Reply {
    app.hall.ask(id, Request::Command(Command::Act(me.id(), action))).await?;
    Ok(ok())
}

/// `offeringDraw` is lichess-bot's only way both to offer a draw and to accept one.
pub async fn make_move(
    State(app): AppState,
    me: SignedIn,
    Segments((id, text)): Segments<(MatchId, String)>,
    fields: Fields,
) -> Reply {
    if !fields.flag("offeringDraw")? {
        return play_once(&app, id, &me, &text).await;
    }
    let game = Game::read(&app, id).await?;
    let opponent = 1 - game.seat_of(me.id())?;
    let now = &game.view.now;
    if now.result.as_ref().is_some_and(|result| result.reason == Reason::Agreement) {
        return Ok(ok());
    }
    if now.offers.draw.contains(&opponent) {
        // Before the move, which would decline it. If the offer was withdrawn just now, the move is still due.
        let agree = Request::Command(Command::Act(me.id(), Action::Agree(OfferKind::Draw)));
        if Game::parse(&app.hall.ask(id, agree).await?)?.is_over() {
            return Ok(ok());
        }
    }
    let played = play_once(&app, id, &me, &text).await?;
    // The move stands even if it ended the game, or this player has offered too often.
    let _ = act(&app, id, &me, Action::Agree(OfferKind::Draw)).await;
    Ok(played)
}

/// Clients send a move again when its answer is slow, and never say which ply it is for.
async fn play_once(app: &Arc<App>, id: MatchId, me: &SignedIn, text: &str) -> Reply {
    let play = |ply| act(app, id, me, Action::Move { text: text.into(), ply });
    let refusal = match play(None).await {
        Err(error) if matches!(error.code, Code::NotYourTurn | Code::IllegalMove | Code::NotInProgress) => error,
        answer => return answer,
    };
    let game = Game::read(app, id).await?;
    let seat = game.seat_of(me.id())?;
    match game.view.moves.iter().rposition(|played| played.seat == seat) {
        Some(ply) => play(Some(ply as u32)).await.map_err(|_| refusal),
        None => Err(refusal),
    }
}

pub async fn abort(State(app): AppState, me: SignedIn, Id(id): Id) -> Reply {
    act(&app, id, &me, Action::Abort).await
}

pub async fn resign(State(app): AppState, me: SignedIn, Id(id): Id) -> Reply {
    act(&app, id, &me, Action::Resign).await
}

pub async fn claim_victory(State(app): AppState, me: SignedIn, Id(id): Id) -> Reply {
    act(&app, id, &me, Action::Claim(ClaimKind::Win)).await
}

pub async fn claim_draw(State(app): AppState, me: SignedIn, Id(id): Id) -> Reply {
    act(&app, id, &me, Action::Claim(ClaimKind::Draw)).await
}

pub async fn draw(State(app): AppState, me: SignedIn, Segments((id, answer)): Segments<(MatchId, String)>) -> Reply {
    let action = if yes_or_no("draw", &answer)? { Action::Agree } else { Action::Decline };
    act(&app, id, &me, action(OfferKind::Draw)).await
}

pub async fn takeback(
    State(app): AppState,
    me: SignedIn,
    Segments((id, answer)): Segments<(MatchId, String)>,
) -> Reply {
    let action = if yes_or_no("takeback", &answer)? { Action::Agree } else { Action::Decline };
    act(&app, id, &me, action(OfferKind::Takeback)).await
}

/// lichess-bot greets both rooms before its first move, and does not move if either refuses. So a
/// message that may not be said is dropped.
pub async fn say(State(app): AppState, me: SignedIn, Id(id): Id, fields: Fields) -> Reply {
    Game::read(&app, id).await?.seat_of(me.id())?;
    let text = room::clean_text(fields.text("text").unwrap_or_default())?;
    match fields.text("room").unwrap_or("player") {
        "player" => {
            if let Ok(request) = chat_request(&me.0, &text) {
                let _ = app.hall.ask(id, request).await;
            }
        }
        "spectator" => {}
        other => return Err(unexpected("room", "player or spectator", other)),
    }
    Ok(ok())
}

pub async fn read_chat(State(app): AppState, me: SignedIn, Id(id): Id) -> Reply {
    let summary = app.store.summary(id).await?.ok_or_else(Error::no_such_match)?;
    room::check_readable(app.config.chat, Viewer::Player(me.id()), Channel::Players, &summary)?;
    let messages = app.store.chat_after(id, Channel::Players, 0, app.config.limits.max_chat_messages).await?;
    Ok(Json(messages.iter().map(|message| json!({"user": message.author.name, "text": message.text})).collect()))
}
