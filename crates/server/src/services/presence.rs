//! Who is online, and who is at which board, on any node.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use futures_util::future::BoxFuture;

use crate::domain::{MatchId, PlayerId};
use crate::rooms::{ConnectionRegistry, RoomRegistry, Seats};

/// The same questions, put to a cluster's other nodes. A node that cannot be reached adds nobody.
pub trait RemotePresence: Send + Sync {
    fn online(&self, players: Vec<PlayerId>) -> BoxFuture<'_, Vec<PlayerId>>;
    fn some_online(&self, most: usize) -> BoxFuture<'_, Vec<PlayerId>>;
    fn connected(&self, ids: Vec<MatchId>) -> BoxFuture<'_, Vec<(MatchId, Seats)>>;
}

pub struct PresenceLookup {
    connections: Arc<ConnectionRegistry>,
    registry: Arc<RoomRegistry>,
    remote: Option<Arc<dyn RemotePresence>>,
}

impl PresenceLookup {
    pub fn new(
        connections: Arc<ConnectionRegistry>,
        registry: Arc<RoomRegistry>,
        remote: Option<Arc<dyn RemotePresence>>,
    ) -> Self {
        Self { connections, registry, remote }
    }

    /// Those of these players who have a socket or a stream open.
    pub async fn online(&self, players: &[PlayerId]) -> HashSet<PlayerId> {
        let mut online = self.connections.online(players);
        if let Some(remote) = self.remote.as_ref().filter(|_| online.len() < players.len()) {
            online.extend(remote.online(players.to_vec()).await);
        }
        online
    }

    /// At least `most` players who are online, or all of them.
    pub async fn some_online(&self, most: usize) -> Vec<PlayerId> {
        let mut online = BTreeSet::from_iter(self.connections.some_online(most));
        if let Some(remote) = self.remote.as_ref().filter(|_| online.len() < most) {
            online.extend(remote.some_online(most).await);
        }
        online.into_iter().collect()
    }

    /// Which seats have someone there. A match that is not in memory has nobody, and is left out.
    pub async fn connected(&self, ids: Vec<MatchId>) -> HashMap<MatchId, Seats> {
        let mut found: HashMap<_, _> = self.registry.connected(&ids).into_iter().collect();
        if let Some(remote) = &self.remote {
            found.extend(remote.connected(ids).await);
        }
        found
    }
}
