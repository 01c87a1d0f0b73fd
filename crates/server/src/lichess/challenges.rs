//! Making challenges. Each has the id of its match.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{Extension, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::feed::{End, Feed, LineSource, stream_lines};
use super::fields::Fields;
use super::game::{Game, LONGEST_POLL};
use super::reply::JsonReply;
use super::settings::{match_settings, seat};
use super::site::Site;
use crate::domain::{AbortReason, Action, Code, Error, MatchId, Result, SignedIn};
use crate::http::{ApiServices, ApiState, Segments, ServerInfo, Use};
use crate::services::{Games, LichessNotice, MatchCreation, MatchLists, MatchPlay, Seating};
use crate::support::{ClientAddress, Meter};

/// How long a challenge outlives the stream that kept it alive.
const LIFE_AFTER_STREAM: Duration = Duration::from_secs(20);
/// The built-in bots' level for each of Lichess's eight.
const BOT_LEVELS: [u8; 8] = [1, 2, 2, 3, 4, 4, 5, 5];

pub async fn create(
    State(state): State<ApiState>,
    Extension(address): Extension<ClientAddress>,
    Extension(meter): Extension<Meter>,
    site: Site,
    me: SignedIn,
    Segments(name): Segments<String>,
    fields: Fields,
) -> Result<Response> {
    let ApiServices { games, creation, listeners, clients, play, .. } = &*state.0;
    let settings = match_settings(games, &fields)?;
    let seating = Seating { seat: seat(&fields)?, invite: Some(&name), bot_level: None };
    let feed = if fields.flag("keepAliveStream")? { Some(Feed::open(clients, &me, meter).await?) } else { None };
    let game = Game::new(creation.create(&me, address, settings, seating).await.map_err(in_challenge_words)?.value)?;
    let id = game.view.item.id;
    listeners.notify(me.id(), LichessNotice::Challenged(id)).await;
    let challenge = game.as_challenge("created", &site).ok_or_else(Error::interrupted)?;
    Ok(match feed {
        Some(feed) => {
            stream_lines(KeptAlive { feed, play: play.clone(), me, id, opening: Some(challenge), is_done: false })
        }
        None => Json(challenge).into_response(),
    })
}

/// A challenge has no field called `invite` for an error to name.
fn in_challenge_words(error: Error) -> Error {
    match error.detail.strip_prefix("invite: ") {
        // Clients take a 429 to be about all their challenges, and hide its words.
        Some(cause) if error.code == Code::RateLimited => Code::NotAllowed.because(cause.to_owned()),
        Some(cause) => error.code.because(cause.replace("invite", "challenge")),
        None => error,
    }
}

/// The challenge, and then how it was answered.
struct KeptAlive {
    feed: Feed,
    play: Arc<MatchPlay>,
    me: SignedIn,
    id: MatchId,
    opening: Option<Value>,
    is_done: bool,
}

impl LineSource for KeptAlive {
    async fn next(&mut self) -> Result<Value, End> {
        if let Some(challenge) = self.opening.take() {
            return Ok(challenge);
        }
        let mut after = 0;
        while !self.is_done {
            let game = self.feed.unless_closed(Game::next_change(&self.play, self.id, after, LONGEST_POLL)).await??;
            after = game.view.seq;
            let answer = match game.view.item.aborted.as_ref().map(|aborted| aborted.reason) {
                _ if game.has_started() => "accepted",
                Some(AbortReason::Declined) => "declined",
                Some(_) => "canceled",
                None => continue,
            };
            self.is_done = true;
            return Ok(json!({"done": answer}));
        }
        Err(End::Finished)
    }
}

impl Drop for KeptAlive {
    fn drop(&mut self) {
        if self.is_done {
            return;
        }
        let (play, me, id) = (self.play.clone(), self.me.clone(), self.id);
        tokio::spawn(async move {
            tokio::time::sleep(LIFE_AFTER_STREAM).await;
            if Game::read(&play, id).await.is_ok_and(|game| !game.has_started()) {
                let _ = play.act(&me, id, Action::Abort).await;
            }
        });
    }
}

pub async fn against_bot(
    State(games): Use<Games>,
    State(creation): Use<MatchCreation>,
    Extension(address): Extension<ClientAddress>,
    me: SignedIn,
    fields: Fields,
) -> Result<impl IntoResponse> {
    let level =
        fields.number("level", 1..=8)?.ok_or_else(|| Code::InvalidRequest.because("level: give one, from 1 to 8"))?;
    let seating = Seating { seat: seat(&fields)?, invite: None, bot_level: Some(BOT_LEVELS[level as usize - 1]) };
    let made = creation.create(&me, address, match_settings(&games, &fields)?, seating).await?;
    Ok((StatusCode::CREATED, Json(Game::new(made.value)?.as_new_game())))
}

pub async fn open(
    State(games): Use<Games>,
    State(creation): Use<MatchCreation>,
    Extension(address): Extension<ClientAddress>,
    site: Site,
    me: SignedIn,
    fields: Fields,
) -> JsonReply {
    if fields.text("users").is_some() {
        return Err(Code::InvalidRequest.because("users: this server cannot keep an open challenge for named players"));
    }
    let view = creation.open(&me, address, match_settings(&games, &fields)?).await?;
    Ok(Json(Game::new(view)?.as_open_challenge(&site)))
}

pub async fn list(
    State(lists): Use<MatchLists>,
    State(play): Use<MatchPlay>,
    State(info): Use<ServerInfo>,
    Extension(meter): Extension<Meter>,
    site: Site,
    me: SignedIn,
) -> JsonReply {
    let (mut incoming, mut outgoing) = (Vec::new(), Vec::new());
    for id in lists.open_ids(&me, None, u32::try_from(info.limits.watches_per_socket).unwrap_or(u32::MAX)).await? {
        meter.charge(2);
        match Game::read(&play, id).await {
            Ok(game) if game.seat_of(me.id()).is_ok() => outgoing.extend(game.as_challenge("created", &site)),
            Ok(game) => incoming.extend(game.as_challenge("created", &site)),
            Err(error) if error.is_not_found() => {}
            Err(error) => return Err(error),
        }
    }
    Ok(Json(json!({"in": incoming, "out": outgoing})))
}
