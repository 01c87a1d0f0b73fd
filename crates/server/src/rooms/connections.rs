//! Every open socket and stream, and the player that it belongs to.

use std::collections::{HashMap, HashSet};
use std::mem;
use std::sync::Arc;

use parking_lot::Mutex;

use super::avoided::Avoided;
use super::sink::{ClientSink, CloseReason};
use crate::domain::{PlayerId, TokenHash};
use crate::wire::SharedFrame;

type ConnectionId = u64;

/// The connections of a cluster's other nodes.
pub trait RemoteConnections: Send + Sync {
    fn send_to_player(&self, player: PlayerId, frame: &SharedFrame);
}

pub struct ConnectionRegistry {
    table: Mutex<Table>,
    remote: Option<Arc<dyn RemoteConnections>>,
}

#[derive(Default)]
struct Table {
    last_id: ConnectionId,
    sinks: HashMap<ConnectionId, Arc<dyn ClientSink>>,
    by_player: HashMap<PlayerId, Vec<(ConnectionId, TokenHash)>>,
    is_closed: bool,
    is_cut_off: bool,
}

/// One connection's entry in the registry, removed when this is dropped.
pub struct ConnectionEntry {
    registry: Arc<ConnectionRegistry>,
    id: ConnectionId,
    player: Option<PlayerId>,
}

impl ConnectionRegistry {
    pub fn new(remote: Option<Arc<dyn RemoteConnections>>) -> Self {
        Self { table: Mutex::default(), remote }
    }

    pub fn count(&self) -> usize {
        self.table.lock().sinks.len()
    }

    pub fn register(self: &Arc<Self>, sink: Arc<dyn ClientSink>) -> ConnectionEntry {
        let mut table = self.table.lock();
        if table.is_closed {
            sink.close(CloseReason::ShuttingDown);
        } else if table.is_cut_off {
            sink.close(CloseReason::CutOff);
        }
        table.last_id += 1;
        let id = table.last_id;
        table.sinks.insert(id, sink);
        ConnectionEntry { registry: self.clone(), id, player: None }
    }

    /// Sends a frame to all of a player's connections, on every node.
    pub fn send_to_player(&self, player: PlayerId, frame: &SharedFrame) {
        if let Some(remote) = &self.remote {
            remote.send_to_player(player, frame);
        }
        self.send_to_player_here(player, frame);
    }

    pub fn send_to_player_here(&self, player: PlayerId, frame: &SharedFrame) {
        self.table.lock().of_player(player).for_each(|(sink, _)| sink.send(frame));
    }

    /// Those of these players who are connected to this node.
    pub fn online(&self, players: &[PlayerId]) -> HashSet<PlayerId> {
        let table = self.table.lock();
        players.iter().copied().filter(|player| table.by_player.contains_key(player)).collect()
    }

    pub fn some_online(&self, most: usize) -> Vec<PlayerId> {
        self.table.lock().by_player.keys().take(most).copied().collect()
    }

    /// The player and token of every connection that has signed in.
    pub fn signed_in(&self) -> Vec<(PlayerId, TokenHash)> {
        let table = self.table.lock();
        table.by_player.iter().flat_map(|(&player, ids)| ids.iter().map(move |&(_, token)| (player, token))).collect()
    }

    /// The tokens that a player's connections signed in with.
    pub fn tokens_of(&self, player: PlayerId) -> Vec<TokenHash> {
        self.table.lock().of_player(player).map(|(_, token)| *token).collect()
    }

    /// Closes the player's connections that signed in with any of these tokens.
    pub fn revoke(&self, player: PlayerId, tokens: &[TokenHash]) {
        let table = self.table.lock();
        for (sink, _) in table.of_player(player).filter(|(_, token)| tokens.contains(token)) {
            sink.close(CloseReason::Revoked);
        }
    }

    pub fn avoid(&self, player: PlayerId, avoided: &Avoided) {
        self.table.lock().of_player(player).for_each(|(sink, _)| sink.avoid(avoided));
    }

    /// Closes the connections that are no player's, as the server has become private.
    pub fn close_strangers(&self) {
        let table = self.table.lock();
        let signed_in: HashSet<_> = table.by_player.values().flatten().map(|(id, _)| id).collect();
        table
            .sinks
            .iter()
            .filter(|(id, _)| !signed_in.contains(id))
            .for_each(|(_, sink)| sink.close(CloseReason::Revoked));
    }

    /// Closes every connection, and any that opens from now on.
    pub fn close_all(&self) {
        let mut table = self.table.lock();
        table.is_closed = true;
        table.close_all(CloseReason::ShuttingDown);
    }

    /// As [`Self::close_all`], for as long as this node is cut off from its cluster.
    pub fn set_cut_off(&self, is_cut_off: bool) {
        let mut table = self.table.lock();
        if !mem::replace(&mut table.is_cut_off, is_cut_off) && is_cut_off {
            table.close_all(CloseReason::CutOff);
        }
    }
}

impl ConnectionEntry {
    pub fn player(&self) -> Option<PlayerId> {
        self.player
    }

    pub fn sign_in(&mut self, player: PlayerId, token: TokenHash) {
        let mut table = self.registry.table.lock();
        table.sign_out(self.id, self.player.replace(player));
        table.by_player.entry(player).or_default().push((self.id, token));
    }
}

impl Drop for ConnectionEntry {
    fn drop(&mut self) {
        let mut table = self.registry.table.lock();
        table.sign_out(self.id, self.player);
        table.sinks.remove(&self.id);
    }
}

impl Table {
    fn of_player(&self, player: PlayerId) -> impl Iterator<Item = (&Arc<dyn ClientSink>, &TokenHash)> {
        self.by_player.get(&player).into_iter().flatten().filter_map(|(id, token)| Some((self.sinks.get(id)?, token)))
    }

    fn close_all(&self, reason: CloseReason) {
        self.sinks.values().for_each(|sink| sink.close(reason));
    }

    fn sign_out(&mut self, connection: ConnectionId, player: Option<PlayerId>) {
        let Some(player) = player else { return };
        let Some(ids) = self.by_player.get_mut(&player) else { return };
        ids.retain(|&(id, _)| id != connection);
        if ids.is_empty() {
            self.by_player.remove(&player);
        }
    }
}
