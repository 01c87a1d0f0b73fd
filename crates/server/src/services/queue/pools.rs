//! The waiting tickets, in one pool for each set of settings: pure, with the time passed in, and O(log n) for every operation.
//!
//! Only neighbours in a pool can be the closest pair. So the times at which each
//! neighbouring pair becomes allowed, kept in order, give exact widening with no scan.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;
use std::ops::Bound::{Excluded, Unbounded};

use super::strategy::{Millis, Seeker, Strategy};

/// Numbers tickets in order of arrival.
pub type Place = u64;

type Pool = BTreeMap<(i32, Place), Seeker>;

/// The order of the fields is the order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    due: Millis,
    gap: u32,
    earlier: Place,
    later: Place,
}

pub struct Pools<Settings> {
    strategy: Box<dyn Strategy>,
    pools: HashMap<Settings, Pool>,
    waiting: HashMap<Place, (Settings, i32)>,
    candidates: BTreeSet<Candidate>,
    last_place: Place,
}

impl<Settings: Clone + Eq + Hash> Pools<Settings> {
    pub fn new(strategy: Box<dyn Strategy>) -> Self {
        Self { strategy, pools: HashMap::new(), waiting: HashMap::new(), candidates: BTreeSet::new(), last_place: 0 }
    }

    /// Adds a seeker. Take the pairs that are due first, and again afterwards.
    pub fn join(&mut self, settings: Settings, seeker: Seeker) -> Place {
        self.last_place += 1;
        let key = (self.strategy.rank(seeker), self.last_place);
        self.waiting.insert(key.1, (settings.clone(), key.0));
        let pool = self.pools.entry(settings).or_default();
        let (across, beside) = links(&*self.strategy, pool, key, seeker);
        pool.insert(key, seeker);
        across.inspect(|candidate| _ = self.candidates.remove(candidate));
        self.candidates.extend(beside.into_iter().flatten());
        key.1
    }

    pub fn leave(&mut self, place: Place) {
        let Some((settings, rank)) = self.waiting.remove(&place) else { return };
        let Some(pool) = self.pools.get_mut(&settings) else { return };
        let Some(seeker) = pool.remove(&(rank, place)) else { return };
        let (across, beside) = links(&*self.strategy, pool, (rank, place), seeker);
        for candidate in beside.iter().flatten() {
            self.candidates.remove(candidate);
        }
        self.candidates.extend(across);
        if pool.is_empty() {
            self.pools.remove(&settings);
        }
    }

    /// One seeker of each pool, and how many the pool holds.
    pub fn sizes(&self) -> impl Iterator<Item = (Place, usize)> {
        self.pools.values().filter_map(|pool| Some((pool.keys().next()?.1, pool.len())))
    }

    /// When `take_pair` will next have one, if nobody joins or leaves.
    pub fn next_due(&self) -> Option<Millis> {
        self.candidates.first().map(|candidate| candidate.due)
    }

    /// Removes the best pair that is allowed by `now`, the longer waiter first.
    pub fn take_pair(&mut self, now: Millis) -> Option<[Place; 2]> {
        let best = *self.candidates.first().filter(|candidate| candidate.due <= now)?;
        self.leave(best.earlier);
        self.leave(best.later);
        Some([best.earlier, best.later])
    }
}

/// The candidate that spans `key`'s place in the pool, and the two on either side of it.
fn links(
    strategy: &dyn Strategy,
    pool: &Pool,
    key: (i32, Place),
    seeker: Seeker,
) -> (Option<Candidate>, [Option<Candidate>; 2]) {
    type Entry<'a> = Option<(&'a (i32, Place), &'a Seeker)>;
    let link = |one: Entry<'_>, other: Entry<'_>| {
        let ((one_key, one), (other_key, other)) = (one?, other?);
        Some(Candidate {
            // Nothing is due before both have arrived, so an arrival's choices tie, and the gap decides.
            due: strategy.allowed_at(*one, *other)?.max(one.since).max(other.since),
            gap: one_key.0.abs_diff(other_key.0),
            earlier: one_key.1.min(other_key.1),
            later: one_key.1.max(other_key.1),
        })
    };
    let below = pool.range(..key).next_back();
    let above = pool.range((Excluded(key), Unbounded)).next();
    let this = Some((&key, &seeker));
    (link(below, above), [link(below, this), link(this, above)])
}
