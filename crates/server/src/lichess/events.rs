//! An account's event stream: its challenges, and the start and end of its games.
//!
//! It follows matches by anonymous polls, because a watcher would count as a spectator or as the
//! player being at the board.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Extension, State};
use axum::http::{HeaderMap, header};
use axum::response::Response;
use boardhall_core::Seat;
use futures_util::StreamExt;
use futures_util::future::BoxFuture;
use futures_util::stream::FuturesUnordered;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::time::Instant;

use super::answers::decline_reason;
use super::feed::{End, Feed, LineSource, stream_lines};
use super::game::{Game, LONGEST_POLL};
use super::rematches::Rematches;
use super::site::Site;
use crate::domain::{AbortReason, MatchId, PlayerId, Result, SignedIn};
use crate::http::{ApiServices, ApiState};
use crate::services::{LichessListeners, LichessNotice, MatchPlay};
use crate::support::Meter;
use crate::wire::ServerFrame;

/// How often a live game is looked at, to see that it still has its stream.
const PRESENCE_POLL: Duration = Duration::from_secs(1);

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
    rematches: Rematches,
    site: Site,
    unsent: VecDeque<Value>,
}

/// What the client has heard of a match.
#[derive(Default)]
struct Reported {
    challenge: bool,
    start: bool,
    decline_reason: String,
    stream: GameStream,
}

/// What is known of a live game's own stream, since its last `gameStart`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum GameStream {
    #[default]
    Unopened,
    /// The client is lichess-bot, which has reconnected and may be playing the game still.
    MayBeOpen,
    Open,
    /// Since when. Some clients reconnect by themselves.
    Missing(Instant),
}

pub async fn stream(
    State(state): State<ApiState>,
    Extension(meter): Extension<Meter>,
    site: Site,
    headers: HeaderMap,
    me: SignedIn,
) -> Result<Response> {
    let ApiServices { clients, play, lists, listeners, info, .. } = &*state.0;
    // The feed opens before the lists are read, so that no match falls between them.
    let feed = Feed::open(clients, &me, meter.clone()).await?;
    let most_followed = info.limits.watches_per_socket;
    let limit = u32::try_from(most_followed).unwrap_or(u32::MAX);
    let (running, open) = (lists.running_chess_ids(&me, limit).await?, lists.open_ids(&me, None, limit).await?);
    meter.charge(2 * (running.len() + open.len()));
    let mut events = EventStream {
        player: me.id(),
        feed,
        notices: listeners.add(me.id()),
        play: play.clone(),
        listeners: listeners.clone(),
        rematches: Rematches::default(),
        site,

        most_followed,
        followed: HashMap::new(),
        polls: FuturesUnordered::new(),
        unsent: VecDeque::new(),
    };
    listeners.disconnect_elsewhere(me.id()).await;
    open.into_iter().rev().for_each(|id| events.follow_challenge(id));
    running.into_iter().rev().for_each(|id| events.follow_game(id));
    // It starts a second engine at every `gameStart`, and the slower of the two plays its moves a turn late.
    if headers.get(header::USER_AGENT).is_some_and(|agent| agent.as_bytes().starts_with(b"lichess-bot/")) {
        events.followed.values_mut().for_each(|reported| reported.stream = GameStream::MayBeOpen);
    }
    Ok(stream_lines(events))
}

impl LineSource for EventStream {
    async fn next(&mut self) -> Result<Value, End> {
        while self.unsent.is_empty() {
            // In this order, a notice of a match is read before the poll that ends it, and cannot revive it.
            tokio::select! {
                biased;
                notice = self.notices.recv() => match notice.ok_or(End::Finished)? {
                    LichessNotice::Challenged(id) => self.follow_challenge(id),
                    LichessNotice::Declining(id, reason) => {
                        self.followed.entry(id).and_modify(|reported| reported.decline_reason = reason);
                    }
                    LichessNotice::Streaming(id) => {
                        self.followed.entry(id).and_modify(|reported| reported.stream = GameStream::Open);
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
                Some(event) = self.rematches.events.next() => return Ok(event),
            }
        }
        self.unsent.pop_front().ok_or(End::Finished)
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
            self.poll(id, 0, LONGEST_POLL);
        }
    }

    /// A failure is waited out, since ending the stream would make the client start its running games a second time.
    fn poll(&self, id: MatchId, after: u32, wait: Duration) {
        let play = self.play.clone();
        self.polls.push(Box::pin(async move { (id, Game::next_change(&play, id, after, wait).await.ok()) }));
    }

    /// A match may have gone through several stages since the last look.
    fn report(&mut self, game: &Game) {
        let id = game.view.item.id;
        let mut reported = self.followed.remove(&id).unwrap_or_default();
        if !game.has_started() {
            self.unsent.extend(challenge_event(game, &mut reported, &self.site));
        } else if let Ok(seat) = game.seat_of(self.player) {
            if reported.is_start_due(game, seat) {
                self.unsent.push_back(json!({"type": "gameStart", "game": game.as_seen_from(seat)}));
            }
            if game.is_over() {
                self.unsent.push_back(json!({"type": "gameFinish", "game": game.as_seen_from(seat)}));
                self.rematches.follow(self.play.clone(), self.site.clone(), game, seat);
            }
        }
        if !game.is_over() {
            self.followed.insert(id, reported);
            self.poll(id, game.view.seq, if game.is_live() { PRESENCE_POLL } else { LONGEST_POLL });
        }
    }
}

impl Reported {
    /// It is due once, and again whenever a live game loses its stream: lichess-bot takes that for the game's end.
    fn is_start_due(&mut self, game: &Game, seat: Seat) -> bool {
        let is_first = !std::mem::replace(&mut self.start, true);
        let (stream, is_due) = match (self.stream, game.is_connected(seat)) {
            _ if !game.is_live() => (GameStream::Unopened, is_first),
            (GameStream::MayBeOpen, true) => (GameStream::Open, false),
            (_, true) => (GameStream::Open, is_first),
            (GameStream::Open, false) => (GameStream::Missing(Instant::now()), is_first),
            (GameStream::Missing(since), false) if since.elapsed() < PRESENCE_POLL => (self.stream, false),
            (GameStream::Missing(_), false) => (GameStream::Unopened, true),
            (GameStream::Unopened | GameStream::MayBeOpen, false) => (GameStream::Unopened, is_first),
        };
        self.stream = stream;
        is_due
    }
}

impl Drop for EventStream {
    fn drop(&mut self) {
        self.listeners.remove(self.player, &mut self.notices);
    }
}

fn challenge_event(game: &Game, reported: &mut Reported, site: &Site) -> Option<Value> {
    let (kind, challenge) = match game.view.item.aborted.as_ref().map(|aborted| aborted.reason) {
        None if std::mem::replace(&mut reported.challenge, true) => return None,
        None => ("challenge", game.as_challenge("created", site)?),
        Some(AbortReason::Declined) => {
            let (key, wording) = decline_reason(&reported.decline_reason);
            let mut challenge = game.as_challenge("declined", site)?;
            challenge["declineReason"] = wording.into();
            challenge["declineReasonKey"] = key.into();
            ("challengeDeclined", challenge)
        }
        Some(_) => ("challengeCanceled", game.as_challenge("canceled", site)?),
    };
    Some(json!({"type": kind, "challenge": challenge}))
}
