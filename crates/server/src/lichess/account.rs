//! Tokens, accounts, and who is online.

use axum::Json;
use axum::extract::{Request, State};
use axum::response::Response;
use boardhall_core::{Chess, Game as _};
use rand::seq::SliceRandom;
use serde_json::{Map, Value, json};

use super::AppState;
use super::fields::Fields;
use super::game::Game;
use super::reply::{Reply, ndjson, ok};
use super::shapes::{SPEEDS, title, user_id, without_nulls};
use crate::api::extract::{Caller, Segments, SignedIn, read_bytes};
use crate::app::App;
use crate::error::{Code, Result};
use crate::limits::BODY_BYTES;
use crate::ratings::pool_name;
use crate::record::{MatchId, Persona, PlayerId, Status};
use crate::store::MatchFilter;

/// Tokens have no scopes here: each may do all of this.
const SCOPES: &str = "bot:play,challenge:read,challenge:write";
const LONGEST_LIST: usize = 100;
const MOST_BOTS: u32 = 512;
/// Lichess's key for each variant that has a rating of its own, and this server's.
const RATED_VARIANTS: [(&str, &str); 3] =
    [("chess960", "chess960"), ("kingOfTheHill", "king_of_the_hill"), ("threeCheck", "three_check")];

fn split_list<'a>(what: &str, list: &'a str) -> Result<Vec<&'a str>> {
    let items: Vec<_> = list.split(',').map(str::trim).filter(|item| !item.is_empty()).collect();
    if items.len() > LONGEST_LIST {
        return Err(Code::InvalidRequest.because(format!("ask about at most {LONGEST_LIST} {what} at a time")));
    }
    Ok(items)
}

/// A token is its own proof, so a private server answers this too.
pub async fn test_tokens(State(app): AppState, request: Request) -> Reply {
    let body = read_bytes(request, BODY_BYTES).await?;
    let mut verdicts = Map::new();
    for token in split_list("tokens", &String::from_utf8_lossy(&body))? {
        let verdict = match app.players.authenticate(token).await {
            Ok(owner) => json!({"userId": user_id(&owner.persona.name), "scopes": SCOPES, "expires": null}),
            Err(error) if error.code == Code::Unavailable => return Err(error),
            Err(_) => Value::Null,
        };
        verdicts.insert(token.to_owned(), verdict);
    }
    Ok(Json(verdicts.into()))
}

/// Standard chess has one rating here, which is shown at every speed.
async fn describe(app: &App, persona: &Persona) -> Result<Value> {
    let (standings, now) = (app.store.standings(persona.id).await?, app.timeline.now().wall);
    let speeds = SPEEDS.into_iter().map(|(key, ..)| (key, None));
    let perfs = speeds.chain(RATED_VARIANTS.map(|(key, variant)| (key, Some(variant)))).map(|(key, variant)| {
        let standing = standings.of(&pool_name(Chess::NAME, variant));
        let is_provisional = app.ratings.is_provisional(&standing, now);
        (key, json!({"rating": standing.whole(), "games": standing.games(), "prov": is_provisional}))
    });
    Ok(without_nulls(json!({
        "id": user_id(&persona.name), "username": persona.name, "title": title(persona.bot),
        "perfs": Value::from_iter(perfs), "blocking": false,
    })))
}

pub async fn own_profile(State(app): AppState, SignedIn(me): SignedIn) -> Reply {
    describe(&app, &me.persona).await.map(Json)
}

pub async fn profile(State(app): AppState, _: Caller, Segments(name): Segments<String>) -> Reply {
    describe(&app, &app.players.find(&name).await?.persona).await.map(Json)
}

pub async fn upgrade(State(app): AppState, me: SignedIn) -> Reply {
    app.players.become_bot(me.id()).await?;
    Ok(ok())
}

pub async fn statuses(State(app): AppState, _: Caller, fields: Fields) -> Reply {
    let mut found = Vec::new();
    let ids = fields.text("ids").unwrap_or_default();
    // A name may hold a comma here, and lichess-bot restarts if it does not find its own.
    let is_one_name = ids.contains(',') && app.players.find(ids).await.is_ok();
    for name in if is_one_name { vec![ids] } else { split_list("ids", ids)? } {
        match app.players.find(name).await {
            Ok(account) => {
                let Persona { id, name, bot } = &account.persona;
                let is_online = app.switchboard.online(&[*id]).await.contains(id);
                let status = json!({"id": user_id(name), "name": name, "title": title(*bot), "online": is_online});
                found.push(without_nulls(status));
            }
            Err(error) if error.is_not_found() => {}
            Err(error) => return Err(error),
        }
    }
    Ok(Json(found.into()))
}

/// The bot accounts that have an event stream open, and so will hear a challenge.
pub async fn online_bots(State(app): AppState, _: Caller, fields: Fields) -> Result<Response> {
    let most = fields.number("nb", 1..=u32::MAX)?.unwrap_or(MOST_BOTS).min(MOST_BOTS) as usize;
    let mut listening = Vec::from_iter(app.lichess.everyone().await);
    listening.shuffle(&mut rand::rng());
    let mut lines = Vec::new();
    for id in listening {
        match app.players.account(id).await {
            Ok(account) if account.persona.bot => lines.push(format!("{}\n", describe(&app, &account.persona).await?)),
            Err(error) if !error.is_not_found() => return Err(error),
            _ => {}
        }
        if lines.len() == most {
            break;
        }
    }
    Ok(ndjson(lines.concat()))
}

/// A player's games of chess in progress, newest first.
pub async fn running_games(app: &App, player: PlayerId, most: usize) -> Result<Vec<MatchId>> {
    let filter = MatchFilter {
        status: Some(Status::InProgress),
        game: Some(Chess::NAME),
        player: Some(player),
        viewer: Some(player),
        ..MatchFilter::default()
    };
    let found = app.store.list_matches(&filter, u32::try_from(most).unwrap_or(u32::MAX)).await?;
    Ok(found.into_iter().map(|(id, _)| id).collect())
}

pub async fn playing(State(app): AppState, me: SignedIn) -> Reply {
    let mut games = Vec::new();
    for id in running_games(&app, me.id(), app.config.limits.max_watches).await? {
        match Game::read(&app, id).await {
            Ok(game) if !game.is_over() => games.push(game.as_seen_from(game.seat_of(me.id())?)),
            Err(error) if !error.is_not_found() => return Err(error),
            _ => {}
        }
    }
    Ok(Json(json!({"nowPlaying": games})))
}
