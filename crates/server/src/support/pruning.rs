//! Keeps a map of short-lived entries from growing for ever.

use std::collections::HashMap;
use std::hash::Hash;

/// Drops the entries that are no longer `needed`. Doing so only before the map would grow keeps this O(1) on average.
pub fn prune_if_full<K: Hash + Eq, V>(map: &mut HashMap<K, V>, mut needed: impl FnMut(&V) -> bool) {
    if map.len() == map.capacity() {
        map.retain(|_, value| needed(value));
        let live = map.len();
        map.shrink_to(live * 2);
        map.reserve(live);
    }
}
