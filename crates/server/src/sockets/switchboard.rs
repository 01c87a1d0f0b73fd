//! Every open socket, and the player that it belongs to.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use parking_lot::Mutex;

use super::{CloseReason, Outbox, Sink};
use crate::metrics::Metrics;
use crate::peers::{News, Peers, Question};
use crate::record::PlayerId;
use crate::store::TokenHash;
use crate::wire::ServerFrame;

type LineId = u64;

pub struct Switchboard {
    lines: Mutex<Lines>,
    metrics: Arc<Metrics>,
    peers: Peers,
}

#[derive(Default)]
struct Lines {
    last_id: LineId,
    outboxes: HashMap<LineId, Arc<Outbox>>,
    by_player: HashMap<PlayerId, Vec<(LineId, TokenHash)>>,
    closed: bool,
    is_turning_away: bool,
}

/// One socket's entry, removed when this is dropped.
pub struct Line {
    switchboard: Arc<Switchboard>,
    id: LineId,
    player: Option<PlayerId>,
    pub outbox: Arc<Outbox>,
}

impl Switchboard {
    pub fn new(metrics: Arc<Metrics>, peers: Peers) -> Self {
        Self { lines: Mutex::default(), metrics, peers }
    }

    pub fn open_lines(&self) -> usize {
        self.lines.lock().outboxes.len()
    }

    pub fn open(self: &Arc<Self>) -> Line {
        let outbox = Arc::new(Outbox::new(self.metrics.clone()));
        let mut lines = self.lines.lock();
        if lines.closed {
            outbox.close(CloseReason::ShuttingDown);
        } else if lines.is_turning_away {
            outbox.close(CloseReason::CutOff);
        }
        lines.last_id += 1;
        let id = lines.last_id;
        lines.outboxes.insert(id, outbox.clone());
        Line { switchboard: self.clone(), id, player: None, outbox }
    }

    /// Sends a frame to all of a player's sockets.
    pub fn tell(&self, player: PlayerId, frame: &ServerFrame<'_>) {
        let frame = frame.encode();
        self.peers.announce(|| News::Tell(player, frame.as_str().into()));
        self.tell_here(player, &frame);
    }

    pub fn tell_here(&self, player: PlayerId, frame: &Utf8Bytes) {
        let lines = self.lines.lock();
        let Some(ids) = lines.by_player.get(&player) else { return };
        for outbox in ids.iter().filter_map(|(id, _)| lines.outboxes.get(id)) {
            outbox.send(frame.clone());
        }
    }

    /// Those of these players who have a socket open.
    pub async fn online(&self, players: &[PlayerId]) -> HashSet<PlayerId> {
        let mut online = self.online_here(players);
        if online.len() < players.len() {
            online.extend(self.peers.gather::<PlayerId>(|| Question::Online(players.to_vec())).await);
        }
        online
    }

    pub fn online_here(&self, players: &[PlayerId]) -> HashSet<PlayerId> {
        let lines = self.lines.lock();
        players.iter().copied().filter(|player| lines.by_player.contains_key(player)).collect()
    }

    /// Every signed-in socket's player and token.
    pub fn signed_in(&self) -> Vec<(PlayerId, TokenHash)> {
        let lines = self.lines.lock();
        lines.by_player.iter().flat_map(|(&player, ids)| ids.iter().map(move |&(_, token)| (player, token))).collect()
    }

    /// The tokens that a player's sockets signed in with.
    pub fn tokens_of(&self, player: PlayerId) -> Vec<TokenHash> {
        self.lines.lock().by_player.get(&player).into_iter().flatten().map(|&(_, token)| token).collect()
    }

    /// Closes the player's sockets that signed in with any of these tokens.
    pub fn revoke(&self, player: PlayerId, tokens: &[TokenHash]) {
        let lines = self.lines.lock();
        let revoked = lines.by_player.get(&player).into_iter().flatten().filter(|(_, token)| tokens.contains(token));
        for outbox in revoked.filter_map(|(id, _)| lines.outboxes.get(id)) {
            outbox.close(CloseReason::Revoked);
        }
    }

    /// Closes every socket, and any that opens from now on.
    pub fn close_all(&self) {
        let mut lines = self.lines.lock();
        lines.closed = true;
        lines.close_all(CloseReason::ShuttingDown);
    }

    /// As [`Self::close_all`], until it is called with `false`.
    pub fn turn_away(&self, is_turning_away: bool) {
        let mut lines = self.lines.lock();
        if !std::mem::replace(&mut lines.is_turning_away, is_turning_away) && is_turning_away {
            lines.close_all(CloseReason::CutOff);
        }
    }
}

impl Line {
    pub fn player(&self) -> Option<PlayerId> {
        self.player
    }

    pub fn sign_in(&mut self, player: PlayerId, token: TokenHash) {
        let mut lines = self.switchboard.lines.lock();
        lines.sign_out(self.id, self.player.replace(player));
        lines.by_player.entry(player).or_default().push((self.id, token));
    }
}

impl Lines {
    fn close_all(&self, reason: CloseReason) {
        for outbox in self.outboxes.values() {
            outbox.close(reason);
        }
    }

    fn sign_out(&mut self, line: LineId, player: Option<PlayerId>) {
        let Some(player) = player else { return };
        let Some(ids) = self.by_player.get_mut(&player) else { return };
        ids.retain(|&(id, _)| id != line);
        if ids.is_empty() {
            self.by_player.remove(&player);
        }
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        let mut lines = self.switchboard.lines.lock();
        lines.sign_out(self.id, self.player);
        lines.outboxes.remove(&self.id);
    }
}
