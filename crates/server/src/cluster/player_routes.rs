//! Through which node each player reaches this one's rooms, so that a node in trouble holds only their clocks.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use quick_cache::sync::Cache;

use crate::domain::PlayerId;
use crate::store::NodeId;

const CAPACITY: usize = 200_000;
/// With this many changes of node among their last 32 requests, a player's next may go to any.
const CHANGES_WHEN_SPREAD: u32 = 3;

pub struct PlayerRoutes {
    routes: Cache<PlayerId, Route>,
    troubled: Mutex<Vec<NodeId>>,
    /// Every move reads this, and needs no lock.
    has_trouble: AtomicBool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Route {
    last: NodeId,
    /// A bit for each request, set if it came through another node than the one before.
    changes: u32,
}

impl Default for PlayerRoutes {
    fn default() -> Self {
        Self { routes: Cache::new(CAPACITY), troubled: Mutex::default(), has_trouble: AtomicBool::new(false) }
    }
}

impl PlayerRoutes {
    pub fn note_request(&self, player: PlayerId, node: NodeId) {
        let earlier = self.routes.get(&player);
        let route = Route { last: node, changes: earlier.map_or(0, |it| it.changes << 1 | u32::from(it.last != node)) };
        if earlier != Some(route) {
            self.routes.insert(player, route);
        }
    }

    /// For a player whose move or watch is stuck at that node. Returns whether this is news.
    pub fn note_stranded(&self, player: PlayerId, node: NodeId) -> bool {
        let is_news = self.routes.peek(&player).is_none_or(|route| route.last != node);
        if is_news {
            self.note_request(player, node);
        }
        is_news
    }

    pub fn last_through(&self, nodes: &[NodeId]) -> HashSet<PlayerId> {
        self.routes.iter().filter(|(_, route)| nodes.contains(&route.last)).map(|(player, _)| player).collect()
    }

    /// Returns whether this is news.
    pub fn set_troubled(&self, nodes: Vec<NodeId>) -> bool {
        let mut troubled = self.troubled.lock();
        self.has_trouble.store(!nodes.is_empty(), Ordering::Release);
        let is_news = *troubled != nodes;
        *troubled = nodes;
        is_news
    }

    pub fn is_troubled(&self, node: NodeId) -> bool {
        self.troubled.lock().contains(&node)
    }

    pub fn has_trouble(&self) -> bool {
        self.has_trouble.load(Ordering::Acquire)
    }

    /// Whoever is watching has a way to the match that works, unless it is that node.
    pub fn is_cut_off(&self, player: PlayerId, is_present: bool) -> bool {
        self.routes.peek(&player).is_some_and(|Route { last, changes }| {
            self.is_troubled(last) || (!is_present && changes.count_ones() >= CHANGES_WHEN_SPREAD)
        })
    }
}
