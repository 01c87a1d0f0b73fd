//! Challenges. Each is an invitation, and has the id of its match.

use axum::Json;
use axum::extract::{Extension, State};
use boardhall_core::{Chess, Game as _};
use serde_json::{Value, json};

use super::fields::{Fields, unexpected};
use super::game::Game;
use super::play::act;
use super::reply::{JsonReply, ok};
use crate::domain::{Action, Code, DAY_MS, Error, LichessVariant, PlayerId, Result, SignedIn, TimeControl};
use crate::http::{Id, Segments, Use};
use crate::services::{
    Games, LichessListeners, LichessNotice, MatchCreation, MatchPlay, MatchSettings, SeatChoice, Seating,
};
use crate::support::ClientAddress;

/// A key, and its wording.
type DeclineReason = (&'static str, &'static str);

const NO_REASON: DeclineReason = ("generic", "Not accepting challenges.");
const REASONS: [DeclineReason; 10] = [
    ("later", "Not now; ask again later."),
    ("toofast", "The clock is too fast."),
    ("tooslow", "The clock is too slow."),
    ("timecontrol", "Not with this clock."),
    ("rated", "Only rated games."),
    ("casual", "Only casual games."),
    ("standard", "Only standard chess."),
    ("variant", "Not this variant."),
    ("nobot", "Not against bots."),
    ("onlybot", "Only against bots."),
];

pub async fn create(
    State(games): Use<Games>,
    State(creation): Use<MatchCreation>,
    State(listeners): Use<LichessListeners>,
    Extension(address): Extension<ClientAddress>,
    me: SignedIn,
    Segments(name): Segments<String>,
    fields: Fields,
) -> JsonReply {
    let options = options(&fields)?;
    LichessVariant::requested(&games.catalogue, Chess::NAME, &options)?;
    let (rated, clock) = (fields.flag("rated")?, clock(&fields)?);
    let settings = MatchSettings { game: Chess::NAME.to_owned(), options, rated, clock, ..MatchSettings::default() };
    let seating = Seating { seat: seat(&fields)?, invite: Some(&name), bot_level: None };
    let game = Game::new(creation.create(&me, address, settings, seating).await.map_err(in_challenge_words)?.value)?;
    listeners.notify(me.id(), LichessNotice::Challenged(game.view.item.id)).await;
    game.as_challenge("created").map(Json).ok_or_else(Error::interrupted)
}

/// A challenge has no field called `invite` for an error to name.
fn in_challenge_words(error: Error) -> Error {
    match error.detail.strip_prefix("invite: ") {
        Some(cause) => error.code.because(cause.replace("invite", "challenge")),
        None => error,
    }
}

fn options(fields: &Fields) -> Result<Value> {
    let position = fields.text("fen").filter(|&fen| fen != "startpos");
    match fields.text("variant") {
        Some(variant) if !variant.eq_ignore_ascii_case("fromPosition") => {
            Ok(json!({"variant": variant, "position": position}))
        }
        Some(_) if position.is_none() => Err(Code::InvalidRequest.because("fen: fromPosition needs one")),
        _ => Ok(json!({"position": position})),
    }
}

fn clock(fields: &Fields) -> Result<Option<TimeControl>> {
    let ms = |seconds: u32| i64::from(seconds) * 1_000;
    let increment = fields.number("clock.increment", 0..=180)?;
    match (fields.number("clock.limit", 0..=10_800)?, increment.unwrap_or(0)) {
        (None, _) if increment.is_some() => Err(Code::InvalidRequest.because("clock.limit: an increment needs one")),
        // No clock here starts afresh at each move; the largest increment comes nearest.
        (None, _) => Ok(fields
            .number("days", 1..=14)?
            .map(|days| TimeControl { initial_ms: i64::from(days) * DAY_MS, increment_ms: DAY_MS })),
        (Some(0), 0) => Err(Code::InvalidRequest.because("clock.limit: 0 needs an increment")),
        (Some(0), increment) => Ok(Some(TimeControl { initial_ms: ms(increment), increment_ms: ms(increment) })),
        (Some(limit), increment) => Ok(Some(TimeControl { initial_ms: ms(limit), increment_ms: ms(increment) })),
    }
}

fn seat(fields: &Fields) -> Result<SeatChoice> {
    let color = fields.text("color").unwrap_or("random");
    match color.to_ascii_lowercase().as_str() {
        "white" => Ok(SeatChoice::Number(0)),
        "black" => Ok(SeatChoice::Number(1)),
        "random" => Ok(SeatChoice::Random),
        _ => Err(unexpected("color", "white, black or random", color)),
    }
}

/// Who awaits `player`'s answer. Clients expect `not_found` for a challenge that is gone.
fn challenger_of(game: &Game, player: PlayerId) -> Result<PlayerId> {
    match game.challenge() {
        Some((_, challenger, invitee)) if invitee.id == player && !game.is_over() => Ok(challenger.id),
        _ => Err(Code::NotFound.because("you have no open challenge with this id")),
    }
}

pub async fn accept(State(play): Use<MatchPlay>, me: SignedIn, Id(id): Id) -> JsonReply {
    let game = Game::read(&play, id).await?;
    let is_repeat = game.has_started() && game.seat_of(me.id()).is_ok();
    if !is_repeat {
        challenger_of(&game, me.id())?;
        play.join(&me, id).await?;
    }
    Ok(ok())
}

pub fn decline_reason(key: &str) -> DeclineReason {
    REASONS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(key)).unwrap_or(NO_REASON)
}

pub async fn decline(
    State(play): Use<MatchPlay>,
    State(listeners): Use<LichessListeners>,
    me: SignedIn,
    Id(id): Id,
    fields: Fields,
) -> JsonReply {
    let challenger = challenger_of(&Game::read(&play, id).await?, me.id())?;
    let (key, _) = decline_reason(fields.text("reason").unwrap_or_default());
    for player in [challenger, me.id()] {
        listeners.notify(player, LichessNotice::Declining(id, key.to_owned())).await;
    }
    act(&play, id, &me, Action::Abort).await
}

/// As on Lichess, it also aborts a game that has only just begun.
pub async fn cancel(State(play): Use<MatchPlay>, me: SignedIn, Id(id): Id) -> JsonReply {
    let game = Game::read(&play, id).await?;
    if game.is_over() || game.seat_of(me.id()).is_err() {
        return Err(Code::NotFound.because("you have made no open challenge with this id"));
    }
    act(&play, id, &me, Action::Abort).await
}
