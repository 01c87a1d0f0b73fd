//! An account's event stream: its challenges, and the start and end of its games.
//!
//! It follows matches by anonymous polls, because a watcher would count as a spectator or as the
//! player being at the board.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::response::Response;
use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::AppState;
use super::account::running_games;
use super::challenges::decline_reason;
use super::feed::{Feed, Source, respond};
use super::game::{Frame, Game};
use super::listeners::Notice;
use crate::api::extract::{Bearer, SignedIn};
use crate::app::App;
use crate::error::{Code, Result};
use crate::record::{AbortReason, MatchId};
use crate::room::Viewer;

const LONGEST_POLL: Duration = Duration::from_secs(600);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

struct EventStream {
    feed: Feed,
    notices: mpsc::Receiver<Notice>,
    followed: HashMap<MatchId, Told>,
    /// One for each match that is followed.
    polls: FuturesUnordered<BoxFuture<'static, (MatchId, Option<Game>)>>,
    unsent: VecDeque<Value>,
}

/// What the client has heard of a match.
#[derive(Default)]
struct Told {
    challenge: bool,
    start: bool,
    decline_reason: String,
}

pub async fn stream(State(app): AppState, me: SignedIn, token: Bearer) -> Result<Response> {
    // The line opens before the lists are read, so that no match falls between them.
    let feed = Feed::open(app.clone(), &me, &token).await?;
    let most = app.config.limits.max_watches;
    let running = running_games(&app, me.id(), most).await?;
    let open = app.store.open_matches(me.id(), None, u32::try_from(most).unwrap_or(u32::MAX)).await?;
    let mut events = EventStream {
        feed,
        notices: app.lichess.add(me.id()).await,
        followed: HashMap::new(),
        polls: FuturesUnordered::new(),
        unsent: VecDeque::new(),
    };
    open.into_iter().rev().for_each(|id| events.follow_challenge(id));
    running.into_iter().rev().for_each(|id| events.follow_game(id));
    Ok(respond(events))
}

impl Source for EventStream {
    async fn next(&mut self) -> Option<Value> {
        while self.unsent.is_empty() {
            // In this order, news of a match is read before the poll that ends it, and cannot revive it.
            tokio::select! {
                biased;
                notice = self.notices.recv() => match notice? {
                    Notice::Challenged(id) => self.follow_challenge(id),
                    Notice::Declining(id, reason) => {
                        self.followed.entry(id).and_modify(|told| told.decline_reason = reason);
                    }
                },
                frame = self.feed.frame() => match frame? {
                    Frame::Invited { match_id } => self.follow_challenge(match_id),
                    Frame::MatchStarted { match_id } => self.follow_game(match_id),
                    _ => {}
                },
                Some((id, game)) = self.polls.next() => match game {
                    Some(game) => self.report(&game),
                    None => drop(self.followed.remove(&id)),
                },
            }
        }
        self.unsent.pop_front()
    }
}

impl EventStream {
    fn follow_challenge(&mut self, id: MatchId) {
        self.follow(id, self.feed.app.config.limits.max_watches);
    }

    /// Games have room that challenges cannot take, so that a flood of those hides none.
    fn follow_game(&mut self, id: MatchId) {
        self.follow(id, self.feed.app.config.limits.max_watches.saturating_mul(2));
    }

    fn follow(&mut self, id: MatchId, most: usize) {
        if self.followed.len() < most && !self.followed.contains_key(&id) {
            self.followed.insert(id, Told::default());
            self.poll(id, 0);
        }
    }

    fn poll(&self, id: MatchId, after: u32) {
        let app = self.feed.app.clone();
        self.polls.push(Box::pin(async move { (id, next_change(&app, id, after).await) }));
    }

    /// A match may have gone through several stages since the last look.
    fn report(&mut self, game: &Game) {
        let id = game.view.id;
        let mut told = self.followed.remove(&id).unwrap_or_default();
        if !game.has_started() {
            self.unsent.extend(challenge_event(game, &mut told));
        } else if let Ok(seat) = game.seat_of(self.feed.player) {
            if !std::mem::replace(&mut told.start, true) {
                self.unsent.push_back(json!({"type": "gameStart", "game": game.as_seen_from(seat)}));
            }
            if game.is_over() {
                self.unsent.push_back(json!({"type": "gameFinish", "game": game.as_seen_from(seat)}));
            }
        }
        if !game.is_over() {
            self.followed.insert(id, told);
            self.poll(id, game.view.now.seq);
        }
    }
}

impl Drop for EventStream {
    fn drop(&mut self) {
        self.feed.app.lichess.remove(self.feed.player, &mut self.notices);
    }
}

fn challenge_event(game: &Game, told: &mut Told) -> Option<Value> {
    let (kind, challenge) = match game.view.aborted.as_ref().map(|aborted| aborted.reason) {
        None if std::mem::replace(&mut told.challenge, true) => return None,
        None => ("challenge", game.as_challenge("created")?),
        Some(AbortReason::Declined) => {
            let (key, wording) = decline_reason(&told.decline_reason);
            let mut challenge = game.as_challenge("declined")?;
            challenge["declineReason"] = wording.into();
            challenge["declineReasonKey"] = key.into();
            ("challengeDeclined", challenge)
        }
        Some(_) => ("challengeCanceled", game.as_challenge("canceled")?),
    };
    Some(json!({"type": kind, "challenge": challenge}))
}

/// `None` for a match that Lichess clients cannot play.
async fn next_change(app: &Arc<App>, id: MatchId, after: u32) -> Option<Game> {
    loop {
        match app.hall.poll(id, Viewer::Anonymous, after, LONGEST_POLL).await {
            Ok(view) => return Game::parse(&view).ok(),
            // Ending the stream would make the client reconnect, and start its running games a second time.
            Err(error) if error.code == Code::Unavailable => tokio::time::sleep(PAUSE_AFTER_FAILURE).await,
            Err(_) => return None,
        }
    }
}
