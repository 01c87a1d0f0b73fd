//! Moves this node's rooms to the others: all of them when it stops, and a share to each new host.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use tokio::time::sleep;

use super::network::Network;
use crate::domain::MatchId;
use crate::rooms::{RoomRegistry, Rooms};
use crate::store::NodeId;

/// Few enough that each room is soon open again, and enough to fill a commit.
const HANDED_OVER_AT_A_TIME: usize = 64;
/// There is no hurry, and every other room goes on being played.
const SHARED_AT_A_TIME: usize = 8;
/// A node that keeps crashing is given no match that is under way.
const PROBATION: Duration = Duration::from_secs(10);
const LOOK_EVERY: Duration = Duration::from_millis(500);

/// Empties this node's rooms, whose claims must be failing by now. Through `reopen`, each opens elsewhere at once.
pub async fn vacate_all(registry: &RoomRegistry, reopen: Option<&Rooms>) {
    // A room may have opened another for a rematch before it was reached.
    while move_rooms(registry, registry.ids(), reopen, HANDED_OVER_AT_A_TIME).await > 0 {}
}

/// Gives each host that appears after this one the rooms whose home it now is.
pub(super) async fn share_with_new_hosts(network: Arc<Network>, registry: Arc<RoomRegistry>, rooms: Rooms) {
    let hosts = || Vec::from_iter(network.local.members().iter().filter(|node| node.status.hosts).cloned());
    // For each that is still owed its share, since when it has been hosting.
    let mut known: HashMap<(NodeId, i64), Option<Instant>> =
        hosts().iter().map(|host| ((host.id, host.epoch), None)).collect();
    loop {
        sleep(LOOK_EVERY).await;
        let hosts = hosts();
        known.retain(|&(_, epoch), _| hosts.iter().any(|host| host.epoch == epoch));
        for host in hosts.iter().filter(|host| host.id != network.local.id()) {
            let since = known.entry((host.id, host.epoch)).or_insert_with(|| Some(Instant::now()));
            // Release 0.1.0 has another idea of a match's home.
            let can_share = network.responsive_session(host.id).is_some() && !network.local.store.has_older_peers();
            if since.take_if(|since| can_share && since.elapsed() > PROBATION).is_some() {
                let share = registry.ids().into_iter().filter(|&id| network.home(id) == Some(host.id)).collect();
                let matches = move_rooms(&registry, share, Some(&rooms), SHARED_AT_A_TIME).await;
                tracing::info!(name = %host.name, matches, "gave a new node its share of the matches");
            }
        }
    }
}

/// Returns how many of them had a match.
async fn move_rooms(registry: &RoomRegistry, ids: Vec<MatchId>, reopen: Option<&Rooms>, at_a_time: usize) -> usize {
    let vacate = |id| async move {
        let had_match = registry.vacate(id).await;
        if let Some(rooms) = reopen.filter(|_| had_match) {
            let _ = rooms.load(id).await;
        }
        usize::from(had_match)
    };
    stream::iter(ids).map(vacate).buffer_unordered(at_a_time).collect::<Vec<_>>().await.into_iter().sum()
}
