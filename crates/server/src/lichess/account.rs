//! Tokens, accounts, and who is online.

use axum::Json;
use axum::extract::{Extension, Request, State};
use axum::response::Response;
use boardhall_core::{Chess, Game as _};
use rand::seq::SliceRandom;
use serde_json::{Map, Value, json};

use super::fields::Fields;
use super::game::Game;
use super::json::{SPEEDS, title, user_id, without_nulls};
use super::reply::{JsonReply, ndjson, ok};
use super::site::Site;
use crate::domain::{Code, Profile, Result, SignedIn, hash_token, pool_name};
use crate::http::{BODY_BYTES, Segments, ServerInfo, Use, read_bytes};
use crate::services::{Accounts, LichessListeners, MatchLists, MatchPlay, PresenceLookup, Ratings};
use crate::support::Meter;

/// Tokens have no scopes here: each may do all of this.
const SCOPES: &str = "bot:play,board:play,challenge:read,challenge:write";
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

/// A token is its own proof, so a private server serves this too.
pub async fn test_tokens(
    State(accounts): Use<Accounts>,
    Extension(meter): Extension<Meter>,
    request: Request,
) -> JsonReply {
    let body = read_bytes(request, BODY_BYTES).await?;
    let mut verdicts = Map::new();
    for token in split_list("tokens", &String::from_utf8_lossy(&body))? {
        let _turn = meter.turn().await;
        let verdict = match accounts.authenticate(hash_token(token)).await {
            Ok(owner) => json!({"userId": user_id(&owner.account.profile.name), "scopes": SCOPES, "expires": null}),
            Err(error) if error.code == Code::Unavailable => return Err(error),
            Err(_) => Value::Null,
        };
        verdicts.insert(token.to_owned(), verdict);
    }
    Ok(Json(verdicts.into()))
}

/// Standard chess has one rating here, which is shown at every speed.
async fn describe(ratings: &Ratings, profile: &Profile, site: &Site) -> Result<Value> {
    let (by_pool, mut perfs) = (ratings.of_player(profile.id).await?, Map::new());
    let standard = (SPEEDS.map(|(key, ..)| key).to_vec(), None);
    for (keys, variant) in RATED_VARIANTS.map(|(key, variant)| (vec![key], Some(variant))).into_iter().chain([standard])
    {
        let pool = pool_name(Chess::NAME, variant);
        let rating = by_pool.of(&pool);
        let perf = json!({
            "rating": rating.whole(), "games": rating.games(), "prov": ratings.is_provisional(&rating),
            "rd": rating.deviation.round() as i64, "prog": ratings.progress(profile.id, &pool, &rating).await?,
        });
        perfs.extend(keys.into_iter().map(|key| (key.to_owned(), perf.clone())));
    }
    Ok(without_nulls(json!({
        "id": user_id(&profile.name), "username": profile.name, "title": title(profile.bot),
        "url": site.player_page(&profile.name), "perfs": perfs, "blocking": false,
    })))
}

pub async fn own_profile(State(ratings): Use<Ratings>, site: Site, me: SignedIn) -> JsonReply {
    describe(&ratings, &me.account.profile, &site).await.map(Json)
}

pub async fn profile(
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    site: Site,
    Segments(name): Segments<String>,
) -> JsonReply {
    describe(&ratings, &accounts.find(&name).await?.profile, &site).await.map(Json)
}

pub async fn upgrade(State(accounts): Use<Accounts>, me: SignedIn) -> JsonReply {
    accounts.become_bot(&me).await?;
    Ok(ok())
}

pub async fn statuses(
    State(accounts): Use<Accounts>,
    State(presence): Use<PresenceLookup>,
    Extension(meter): Extension<Meter>,
    fields: Fields,
) -> JsonReply {
    let mut found = Vec::new();
    let ids = fields.text("ids").unwrap_or_default();
    // A name may hold a comma here, and lichess-bot restarts if it does not find its own.
    let is_one_name = ids.contains(',') && accounts.find(ids).await.is_ok();
    for name in if is_one_name { vec![ids] } else { split_list("ids", ids)? } {
        meter.charge(1);
        match accounts.find(name).await {
            Ok(account) => {
                let Profile { id, name, bot } = &account.profile;
                let is_online = presence.online(&[*id]).await.contains(id);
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
pub async fn online_bots(
    State(accounts): Use<Accounts>,
    State(ratings): Use<Ratings>,
    State(listeners): Use<LichessListeners>,
    Extension(meter): Extension<Meter>,
    site: Site,
    fields: Fields,
) -> Result<Response> {
    let most = fields.number("nb", 1..=u32::MAX)?.unwrap_or(MOST_BOTS).min(MOST_BOTS) as usize;
    let mut listening = Vec::from_iter(listeners.everyone().await);
    listening.shuffle(&mut rand::rng());
    let mut lines = Vec::new();
    for id in listening {
        meter.charge(1);
        match accounts.account(id).await {
            Ok(account) if account.profile.bot => {
                lines.push(format!("{}\n", describe(&ratings, &account.profile, &site).await?))
            }
            Err(error) if !error.is_not_found() => return Err(error),
            _ => {}
        }
        if lines.len() == most {
            break;
        }
    }
    Ok(ndjson(lines.concat()))
}

pub async fn playing(
    State(play): Use<MatchPlay>,
    State(lists): Use<MatchLists>,
    State(info): Use<ServerInfo>,
    Extension(meter): Extension<Meter>,
    me: SignedIn,
) -> JsonReply {
    let mut games = Vec::new();
    for id in lists.running_chess_ids(&me, u32::try_from(info.limits.watches_per_socket).unwrap_or(u32::MAX)).await? {
        meter.charge(2);
        tokio::task::yield_now().await;
        match Game::read(&play, id).await {
            Ok(game) if !game.is_over() => games.push(game.as_seen_from(game.seat_of(me.id())?)),
            Err(error) if !error.is_not_found() => return Err(error),
            _ => {}
        }
    }
    let my_turns = games.iter().filter(|game| game["isMyTurn"] == true).count();
    Ok(Json(json!({"nowPlaying": games, "nbMyTurn": my_turns})))
}
