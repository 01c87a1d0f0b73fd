//! Through which node each player reaches this one's rooms, so that a node in trouble holds only their clocks.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use quick_cache::sync::Cache;

use crate::domain::PlayerId;
use crate::store::NodeId;

const CAPACITY: usize = 200_000;
/// How many of a player's requests are remembered.
const HISTORY: u32 = u32::BITS;
/// With this many changes of node among those, their next request may go to any.
const CHANGES_WHEN_SPREAD: u32 = 3;
/// For this long after such a player has been seen, the load balancer is taken not to be sticky.
const SPREAD_FOR: Duration = Duration::from_secs(600);

pub struct PlayerRoutes {
    routes: Cache<PlayerId, Route>,
    troubled: Mutex<Vec<NodeId>>,
    /// Every move reads this, and needs no lock.
    has_trouble: AtomicBool,
    spread_seen_at: Mutex<Option<Instant>>,
    spread_reported_at: Mutex<Option<Instant>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Route {
    last: NodeId,
    /// A bit for each request, set if it came through another node than the one before.
    changes: u32,
    /// How many of those bits are known.
    requests: u32,
}

impl Route {
    fn is_spread(self) -> bool {
        self.changes.count_ones() >= CHANGES_WHEN_SPREAD
    }
}

impl Default for PlayerRoutes {
    fn default() -> Self {
        Self {
            routes: Cache::new(CAPACITY),
            troubled: Mutex::default(),
            has_trouble: AtomicBool::new(false),
            spread_seen_at: Mutex::default(),
            spread_reported_at: Mutex::default(),
        }
    }
}

impl PlayerRoutes {
    pub fn note_request(&self, player: PlayerId, node: NodeId) {
        let earlier = self.routes.get(&player);
        let Route { last, changes, requests } = earlier.unwrap_or(Route { last: node, changes: 0, requests: 0 });
        let route =
            Route { last: node, changes: changes << 1 | u32::from(last != node), requests: HISTORY.min(requests + 1) };
        if earlier != Some(route) {
            self.routes.insert(player, route);
        }
        if last != node && route.is_spread() {
            *self.spread_seen_at.lock() = Some(Instant::now());
        }
    }

    /// Whether this node has lately seen some player's requests keep changing node.
    pub fn sees_spread(&self) -> bool {
        is_recent(&self.spread_seen_at)
    }

    /// Notes that another node sees such players. One that has just started would take everyone to stay where they are.
    pub fn note_spread_elsewhere(&self) {
        *self.spread_reported_at.lock() = Some(Instant::now());
    }

    /// For a player whose move or watch is stuck at that node. Returns whether this is news.
    pub fn note_stranded(&self, player: PlayerId, node: NodeId) -> bool {
        let is_news = self.routes.peek(&player).is_none_or(|route| route.last != node);
        if is_news {
            self.note_request(player, node);
        }
        is_news
    }

    pub fn last_through(&self, node: NodeId) -> impl Iterator<Item = PlayerId> {
        self.routes.iter().filter(move |(_, route)| route.last == node).map(|(player, _)| player)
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
        let route = self.routes.peek(&player);
        route.is_some_and(|route| self.is_troubled(route.last)) || (!is_present && self.may_use_any_node(route))
    }

    /// A player of whom little is known is taken to be like the others.
    fn may_use_any_node(&self, route: Option<Route>) -> bool {
        let is_little_known = route.is_none_or(|route| route.requests < HISTORY);
        route.is_some_and(Route::is_spread)
            || (is_little_known && (self.sees_spread() || is_recent(&self.spread_reported_at)))
    }
}

fn is_recent(at: &Mutex<Option<Instant>>) -> bool {
    at.lock().is_some_and(|at| at.elapsed() < SPREAD_FOR)
}
