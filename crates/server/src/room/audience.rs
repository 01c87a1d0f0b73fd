//! Who is watching a room. Players hear of a change before spectators do.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;

use super::message::{Responder, Viewer, WatcherId};
use super::presence::Headcount;
use crate::error::Error;
use crate::record::{PlayerId, SeatRecord, Summary};
use crate::sockets::Sink;

/// A crowd is served this many at a time, so that other rooms get their turn.
const SPECTATORS_AT_A_TIME: usize = 128;

pub struct Watcher {
    pub viewer: Viewer,
    pub outbox: Arc<dyn Sink>,
}

struct Poll {
    id: WatcherId,
    viewer: Viewer,
    after: u32,
    responder: Responder,
}

#[derive(Default)]
pub struct Audience {
    players: Vec<(WatcherId, Watcher)>,
    spectators: HashMap<WatcherId, Watcher>,
    polls: Vec<Poll>,
    /// How many of the last `players` were spectators until just now.
    newly_seated: usize,
}

impl Audience {
    pub fn add(&mut self, id: WatcherId, watcher: Watcher, summary: &Summary) {
        self.remove(id);
        if is_seated(watcher.viewer, summary) {
            self.players.push((id, watcher));
        } else {
            self.spectators.insert(id, watcher);
        }
    }

    pub fn add_poll(&mut self, id: WatcherId, viewer: Viewer, after: u32, responder: Responder) {
        self.polls.push(Poll { id, viewer, after, responder });
    }

    pub fn remove(&mut self, id: WatcherId) {
        if self.spectators.remove(&id).is_none() {
            self.players.retain(|(known, _)| *known != id);
            self.polls.retain(|poll| poll.id != id);
        }
    }

    /// Sends everyone away, to find the match on another node.
    pub fn dismiss(&mut self) {
        for poll in std::mem::take(self).polls {
            poll.responder.fail(Error::misdirected());
        }
    }

    /// Moves forward the spectators who have since sat down.
    pub fn reseat(&mut self, summary: &Summary) {
        let before = self.players.len();
        self.players.extend(self.spectators.extract_if(|_, watcher| is_seated(watcher.viewer, summary)));
        self.newly_seated = self.players.len() - before;
    }

    pub fn take_newly_seated(&mut self) -> usize {
        std::mem::take(&mut self.newly_seated)
    }

    pub fn latest_players(&self, count: usize) -> impl Iterator<Item = &Watcher> {
        self.players.iter().rev().take(count).map(|(_, watcher)| watcher)
    }

    pub fn is_connected(&self, player: PlayerId) -> bool {
        let viewer = Viewer::Player(player);
        self.players.iter().any(|(_, watcher)| watcher.viewer == viewer)
            || self.polls.iter().any(|poll| poll.viewer == viewer)
    }

    /// The lag of the player's quickest socket, so that a slow second tab earns nothing.
    pub fn lag_ms(&self, player: PlayerId) -> i64 {
        let sockets = self.players.iter().filter(|(_, watcher)| watcher.viewer == Viewer::Player(player));
        sockets.filter_map(|(_, watcher)| watcher.outbox.lag_ms()).min().map_or(0, i64::from)
    }

    pub fn headcount(&self, summary: &Summary) -> Headcount {
        let is_there = |seat: &SeatRecord| {
            seat.computer().is_some() || seat.player().is_some_and(|player| self.is_connected(player))
        };
        let connected = summary.numbered_seats().filter(|(_, seat)| is_there(seat)).map(|(number, _)| number);
        Headcount { connected: connected.collect(), spectators: self.spectators.len() }
    }

    pub fn size(&self) -> usize {
        self.players.len() + self.spectators.len()
    }

    pub fn watchers(&self) -> impl Iterator<Item = &Watcher> {
        self.players.iter().map(|(_, watcher)| watcher).chain(self.spectators.values())
    }

    pub fn tell_players(&self, frame: &Utf8Bytes) {
        for (_, watcher) in &self.players {
            watcher.outbox.send(frame.clone());
        }
    }

    pub async fn tell_spectators(&self, frame: &Utf8Bytes) {
        for (count, watcher) in (1..).zip(self.spectators.values()) {
            watcher.outbox.send(frame.clone());
            if count % SPECTATORS_AT_A_TIME == 0 {
                tokio::task::yield_now().await;
            }
        }
    }

    pub fn has_polls_before(&self, seq: u32) -> bool {
        self.polls.iter().any(|poll| poll.after < seq)
    }

    pub fn answer_polls_before(&mut self, seq: u32, view: &str) {
        for poll in self.polls.extract_if(.., |poll| poll.after < seq) {
            poll.responder.succeed(|| view.to_owned());
        }
    }
}

fn is_seated(viewer: Viewer, summary: &Summary) -> bool {
    viewer.player().is_some_and(|player| summary.seat_of(player).is_some())
}
