//! An account's event stream: its challenges, and the start and end of its games.
//!
//! It follows matches by anonymous polls, because a watcher would count as a spectator or as the
//! player being at the board.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Extension, State};
use axum::response::Response;
use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::challenges::decline_reason;
use super::feed::{Feed, LineSource, stream_lines};
use super::game::Game;
use crate::domain::{AbortReason, Code, MatchId, PlayerId, Result, SignedIn, Viewer};
use crate::http::{ServerInfo, Use};
use crate::services::{Clients, LichessListeners, LichessNotice, MatchLists, MatchPlay};
use crate::support::Meter;
use crate::wire::ServerFrame;

const LONGEST_POLL: Duration = Duration::from_secs(600);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

struct EventStream {
    player: PlayerId,
    play: Arc<MatchPlay>,
    listeners: Arc<LichessListeners>,
    most_followed: usize,
    feed: Feed,
    notices: mpsc::Receiver<LichessNotice>,
    followed: HashMap<MatchId, Reported>,
    /// One for each match that is followed.
    polls: FuturesUnordered<BoxFuture<'static, (MatchId, Option<Game>)>>,
    unsent: VecDeque<Value>,
}

/// What the client has heard of a match.
#[derive(Default)]
struct Reported {
    challenge: bool,
    start: bool,
    decline_reason: String,
}

pub async fn stream(
    State(clients): Use<Clients>,
    State(play): Use<MatchPlay>,
    State(lists): Use<MatchLists>,
    State(listeners): Use<LichessListeners>,
    State(info): Use<ServerInfo>,
    Extension(meter): Extension<Meter>,
    me: SignedIn,
) -> Result<Response> {
    // The feed opens before the lists are read, so that no match falls between them.
    let feed = Feed::open(&clients, &me, meter.clone()).await?;
    let most_followed = info.limits.watches_per_socket;
    let limit = u32::try_from(most_followed).unwrap_or(u32::MAX);
    let (running, open) = (lists.running_chess_ids(&me, limit).await?, lists.open_ids(&me, None, limit).await?);
    meter.charge(2 * (running.len() + open.len()));
    let mut events = EventStream {
        player: me.id(),
        feed,
        notices: listeners.add(me.id()).await,
        play,
        listeners,
        most_followed,
        followed: HashMap::new(),
        polls: FuturesUnordered::new(),
        unsent: VecDeque::new(),
    };
    open.into_iter().rev().for_each(|id| events.follow_challenge(id));
    running.into_iter().rev().for_each(|id| events.follow_game(id));
    Ok(stream_lines(events))
}

impl LineSource for EventStream {
    async fn next(&mut self) -> Option<Value> {
        while self.unsent.is_empty() {
            // In this order, a notice of a match is read before the poll that ends it, and cannot revive it.
            tokio::select! {
                biased;
                notice = self.notices.recv() => match notice? {
                    LichessNotice::Challenged(id) => self.follow_challenge(id),
                    LichessNotice::Declining(id, reason) => {
                        self.followed.entry(id).and_modify(|reported| reported.decline_reason = reason);
                    }
                },
                frame = self.feed.next() => match frame?.value() {
                    Some(&ServerFrame::Invited { match_id }) => self.follow_challenge(match_id),
                    Some(&ServerFrame::MatchStarted { match_id }) => self.follow_game(match_id),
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
        self.follow(id, self.most_followed);
    }

    /// Games have room that challenges cannot take, so that a flood of those hides none.
    fn follow_game(&mut self, id: MatchId) {
        self.follow(id, self.most_followed.saturating_mul(2));
    }

    fn follow(&mut self, id: MatchId, most: usize) {
        if self.followed.len() < most && !self.followed.contains_key(&id) {
            self.followed.insert(id, Reported::default());
            self.poll(id, 0);
        }
    }

    fn poll(&self, id: MatchId, after: u32) {
        let play = self.play.clone();
        self.polls.push(Box::pin(async move { (id, next_change(&play, id, after).await) }));
    }

    /// A match may have gone through several stages since the last look.
    fn report(&mut self, game: &Game) {
        let id = game.view.item.id;
        let mut reported = self.followed.remove(&id).unwrap_or_default();
        if !game.has_started() {
            self.unsent.extend(challenge_event(game, &mut reported));
        } else if let Ok(seat) = game.seat_of(self.player) {
            if !std::mem::replace(&mut reported.start, true) {
                self.unsent.push_back(json!({"type": "gameStart", "game": game.as_seen_from(seat)}));
            }
            if game.is_over() {
                self.unsent.push_back(json!({"type": "gameFinish", "game": game.as_seen_from(seat)}));
            }
        }
        if !game.is_over() {
            self.followed.insert(id, reported);
            self.poll(id, game.view.seq);
        }
    }
}

impl Drop for EventStream {
    fn drop(&mut self) {
        self.listeners.remove(self.player, &mut self.notices);
    }
}

fn challenge_event(game: &Game, reported: &mut Reported) -> Option<Value> {
    let (kind, challenge) = match game.view.item.aborted.as_ref().map(|aborted| aborted.reason) {
        None if std::mem::replace(&mut reported.challenge, true) => return None,
        None => ("challenge", game.as_challenge("created")?),
        Some(AbortReason::Declined) => {
            let (key, wording) = decline_reason(&reported.decline_reason);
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
async fn next_change(play: &MatchPlay, id: MatchId, after: u32) -> Option<Game> {
    loop {
        match play.poll(Viewer::Anonymous, id, after, LONGEST_POLL).await {
            Ok(view) => return Game::new(view).ok(),
            // Ending the stream would make the client reconnect, and start its running games a second time.
            Err(error) if error.code == Code::Unavailable => tokio::time::sleep(PAUSE_AFTER_FAILURE).await,
            Err(_) => return None,
        }
    }
}
