//! Challenges. Each is an invitation, and has the id of its match.

use axum::Json;
use axum::extract::State;
use boardhall_core::{Chess, Game as _, Seat};
use serde_json::{Value, json};
use uuid::Uuid;

use super::AppState;
use super::fields::{Fields, unexpected};
use super::game::Game;
use super::listeners::Notice;
use super::play::act;
use super::reply::{Reply, ok};
use super::variant::Variant;
use crate::api::extract::{Id, Segments, SignedIn};
use crate::error::{Code, Error, Result};
use crate::record::{PlayerId, TimeControl};
use crate::room::{Action, Command, Request, Setup};
use crate::time::DAY_MS;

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

pub async fn create(State(app): AppState, me: SignedIn, Segments(name): Segments<String>, fields: Fields) -> Reply {
    let options = options(&fields)?;
    Variant::requested(&app, Chess::NAME, &options)?;
    let mut setup = Setup::new(&app.catalogue, Chess::NAME, &options, rand::random())?;
    setup.set_rated(fields.flag("rated")?)?;
    setup.clock = clock(&fields)?;
    let invitee = app.players.find(&name).await?;
    if invitee.banned {
        return Err(Code::NotAllowed.because("that player cannot play here"));
    }
    if invitee.persona.id == me.id() {
        return Err(Code::InvalidRequest.because("you cannot challenge yourself"));
    }
    app.guard.invitations.spend(me.id())?;
    setup.invitee = Some(invitee.persona.clone());
    let (id, entrants) = (Uuid::now_v7(), [(seat(&fields)?, crate::capacity::entrant(&app, &me.0, None).await?)]);
    let game = Game::parse(&app.hall.create(id, &setup, &entrants, false).await?)?;
    app.lichess.tell(me.id(), Notice::Challenged(id)).await;
    game.as_challenge("created").map(Json).ok_or_else(Error::interrupted)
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

fn seat(fields: &Fields) -> Result<Seat> {
    let color = fields.text("color").unwrap_or("random");
    match color.to_ascii_lowercase().as_str() {
        "white" => Ok(0),
        "black" => Ok(1),
        "random" => Ok(rand::random_range(0..2)),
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

pub async fn accept(State(app): AppState, me: SignedIn, Id(id): Id) -> Reply {
    let game = Game::read(&app, id).await?;
    let is_repeat = game.has_started() && game.seat_of(me.id()).is_ok();
    if !is_repeat {
        challenger_of(&game, me.id())?;
        app.hall
            .ask(id, Request::Command(Command::Join(crate::capacity::entrant(&app, &me.0, Some(id)).await?)))
            .await?;
    }
    Ok(ok())
}

pub fn decline_reason(key: &str) -> DeclineReason {
    REASONS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(key)).unwrap_or(NO_REASON)
}

pub async fn decline(State(app): AppState, me: SignedIn, Id(id): Id, fields: Fields) -> Reply {
    let challenger = challenger_of(&Game::read(&app, id).await?, me.id())?;
    let (key, _) = decline_reason(fields.text("reason").unwrap_or_default());
    for player in [challenger, me.id()] {
        app.lichess.tell(player, Notice::Declining(id, key.to_owned())).await;
    }
    act(&app, id, &me, Action::Abort).await
}

/// As on Lichess, it also aborts a game that has only just begun.
pub async fn cancel(State(app): AppState, me: SignedIn, Id(id): Id) -> Reply {
    let game = Game::read(&app, id).await?;
    if game.is_over() || game.seat_of(me.id()).is_err() {
        return Err(Code::NotFound.because("you have made no open challenge with this id"));
    }
    act(&app, id, &me, Action::Abort).await
}
