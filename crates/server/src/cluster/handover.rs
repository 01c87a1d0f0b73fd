//! Moves this node's rooms to the others.

use futures_util::{StreamExt, stream};

use crate::rooms::{RoomRegistry, Rooms};

/// Few enough that each room is soon open again, and enough to fill a commit.
const HANDED_OVER_AT_A_TIME: usize = 64;

/// Empties this node's rooms, whose claims must be failing by now. Through `reopen`, each opens elsewhere at once.
pub async fn vacate_all(registry: &RoomRegistry, reopen: Option<&Rooms>) {
    let vacate = |id| async move {
        let had_match = registry.vacate(id).await;
        if let Some(rooms) = reopen.filter(|_| had_match) {
            let _ = rooms.load(id).await;
        }
        had_match
    };
    // A room may have opened another for a rematch before it was reached.
    loop {
        let vacated = stream::iter(registry.ids()).map(vacate).buffer_unordered(HANDED_OVER_AT_A_TIME);
        if !vacated.collect::<Vec<_>>().await.contains(&true) {
            return;
        }
    }
}
