//! Who is watching a room. Players are kept apart from spectators, so that they can be sent a change first.

use std::sync::Arc;

use super::presence::Presence;
use super::request::{MatchReply, WatcherId};
use super::sink::{Sink, Watcher};
use super::spectators::Spectators;
use crate::domain::{Error, PlayerId, SeatRecord, Summary, Viewer};
use crate::wire::{MatchView, SharedFrame};

struct LongPoll {
    id: WatcherId,
    viewer: Viewer,
    after: u32,
    reply: MatchReply,
}

#[derive(Default)]
pub struct Audience {
    players: Vec<(WatcherId, Watcher)>,
    pub spectators: Spectators,
    polls: Vec<LongPoll>,
    /// How many of the last `players` were spectators until just now.
    newly_seated: usize,
}

impl Audience {
    pub fn add(&mut self, id: WatcherId, watcher: Watcher, summary: &Summary) {
        self.remove(id);
        if is_seated(&watcher, summary) {
            self.players.push((id, watcher));
        } else {
            self.spectators.add(id, watcher);
        }
    }

    pub fn add_poll(&mut self, id: WatcherId, viewer: Viewer, after: u32, reply: MatchReply) {
        self.polls.push(LongPoll { id, viewer, after, reply });
    }

    /// Returns the seated player whose watch or poll this was, and whether it was a watch.
    pub fn remove(&mut self, id: WatcherId) -> Option<(PlayerId, bool)> {
        if self.spectators.remove(id).is_some() {
            return None;
        }
        let watch =
            self.players.extract_if(.., |(known, _)| *known == id).map(|(_, watcher)| (watcher.viewer, true)).next();
        let (viewer, was_watch) = watch
            .or_else(|| self.polls.extract_if(.., |poll| poll.id == id).map(|poll| (poll.viewer, false)).next())?;
        Some((viewer.player()?, was_watch))
    }

    /// Sends everyone away, to find the match on another node.
    pub fn dismiss(&mut self) {
        self.spectators.catch_up(|_| true);
        for poll in std::mem::take(self).polls {
            poll.reply.fail(Error::misdirected());
        }
    }

    /// Moves forward the spectators who have since sat down, and back the players who have left.
    pub fn reseat(&mut self, summary: &Summary) {
        for (id, watcher) in self.players.extract_if(.., |(_, watcher)| !is_seated(watcher, summary)) {
            self.spectators.add(id, watcher);
        }
        let seated = self.spectators.ids_where(|watcher| is_seated(watcher, summary));
        self.newly_seated = seated.len();
        self.players.extend(seated.into_iter().filter_map(|id| Some((id, self.spectators.remove(id)?))));
    }

    pub fn take_newly_seated(&mut self) -> usize {
        std::mem::take(&mut self.newly_seated)
    }

    pub fn latest_players(&self, count: usize) -> impl Iterator<Item = &Watcher> {
        self.players.iter().rev().take(count).map(|(_, watcher)| watcher)
    }

    pub fn is_player_or_poll(&self, id: WatcherId) -> bool {
        self.players.iter().any(|(known, _)| *known == id) || self.polls.iter().any(|poll| poll.id == id)
    }

    fn is_connected(&self, player: PlayerId) -> bool {
        let viewer = Viewer::Player(player);
        self.players.iter().any(|(_, watcher)| watcher.viewer == viewer)
            || self.polls.iter().any(|poll| poll.viewer == viewer)
    }

    pub fn is_present(&self, seat: &SeatRecord) -> bool {
        seat.bot().is_some() || seat.player().is_some_and(|player| self.is_connected(player))
    }

    /// The lag of the player's quickest socket, so that a slow second tab earns nothing.
    pub fn lag_ms(&self, player: PlayerId) -> i64 {
        let sockets = self.players.iter().filter(|(_, watcher)| watcher.viewer == Viewer::Player(player));
        sockets.filter_map(|(_, watcher)| watcher.sink.lag_ms()).min().map_or(0, i64::from)
    }

    pub fn presence(&self, summary: &Summary) -> Presence {
        let connected = summary.numbered_seats().filter(|(_, seat)| self.is_present(seat)).map(|(number, _)| number);
        Presence { connected: connected.collect(), spectators: self.spectators.count_active() }
    }

    pub fn is_empty(&self) -> bool {
        self.watcher_count() == 0 && self.polls.is_empty()
    }

    pub fn watcher_count(&self) -> usize {
        self.players.len() + self.spectators.len()
    }

    pub fn send_to_players(&self, frame: &SharedFrame) {
        for (_, watcher) in &self.players {
            watcher.sink.send(frame);
        }
    }

    /// As [`Self::send_to_players`], but each of the sinks that it returns must be flushed.
    pub fn send_to_players_before_flush(&self, frame: &SharedFrame) -> impl Iterator<Item = Arc<dyn Sink>> {
        self.players.iter().map(|(_, watcher)| watcher.sink.clone()).inspect(|sink| sink.send_before_flush(frame))
    }

    /// Replies to the polls that were waiting for a `seq` as high as this, and returns the players among them.
    /// `view` runs once, and only if there are any.
    pub fn finish_polls(&mut self, seq: u32, view: impl Fn(&Self) -> Arc<MatchView>) -> Vec<PlayerId> {
        let mut players = Vec::new();
        if self.polls.iter().any(|poll| poll.after < seq) {
            let view = view(self);
            for poll in self.polls.extract_if(.., |poll| poll.after < seq) {
                players.extend(poll.viewer.player());
                poll.reply.succeed(|| view.clone());
            }
        }
        players
    }
}

fn is_seated(watcher: &Watcher, summary: &Summary) -> bool {
    !watcher.sink.is_passive() && watcher.viewer.player().is_some_and(|player| summary.seat_of(player).is_some())
}
