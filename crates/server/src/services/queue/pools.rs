//! The waiting tickets, in one pool for each set of settings: pure, with the time passed in, and O(log n) for every operation.
//!
//! Only neighbours in a pool can be the closest pair. So the times at which each
//! neighbouring pair becomes allowed, kept in order, give exact widening with no scan. Where two must be kept apart, a
//! ticket looks a few places past its neighbour.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::Hash;
use std::ops::Bound::{Excluded, Unbounded};

use super::strategy::{Millis, Seeker, Strategy};

/// Numbers tickets in order of arrival.
pub type Place = u64;

/// How many of those above it a ticket looks at, for one that it may meet.
const LOOK_PAST: usize = 8;

type Key = (i32, Place);
/// Each with its pairing with the nearest seeker above whom it may meet.
type Pool = BTreeMap<Key, (Seeker, Option<Candidate>)>;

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
    /// Both ways round.
    apart: HashMap<Place, HashSet<Place>>,
    last_place: Place,
}

impl<Settings: Clone + Eq + Hash> Pools<Settings> {
    pub fn new(strategy: Box<dyn Strategy>) -> Self {
        Self {
            strategy,
            pools: HashMap::new(),
            waiting: HashMap::new(),
            candidates: BTreeSet::new(),
            apart: HashMap::new(),
            last_place: 0,
        }
    }

    /// Adds a seeker. Take the pairs that are due first, and again afterwards.
    pub fn join(&mut self, settings: Settings, seeker: Seeker) -> Place {
        self.last_place += 1;
        let key = (self.strategy.rank(seeker), self.last_place);
        self.pools.entry(settings.clone()).or_default().insert(key, (seeker, None));
        self.link(&settings, key, 1);
        self.waiting.insert(key.1, (settings, key.0));
        key.1
    }

    /// From now on these two are not paired with each other.
    pub fn keep_apart(&mut self, one: Place, other: Place) {
        for (place, from) in [(one, other), (other, one)] {
            self.apart.entry(place).or_default().insert(from);
            if let Some((settings, rank)) = self.waiting.get(&place).cloned() {
                self.link(&settings, (rank, place), 1);
            }
        }
    }

    pub fn leave(&mut self, place: Place) {
        let Some((settings, rank)) = self.waiting.remove(&place) else { return };
        let Some(pool) = self.pools.get_mut(&settings) else { return };
        if let Some((_, Some(candidate))) = pool.remove(&(rank, place)) {
            self.candidates.remove(&candidate);
        }
        if pool.is_empty() {
            self.pools.remove(&settings);
        }
        self.link(&settings, (rank, place), 0);
        for other in self.apart.remove(&place).into_iter().flatten() {
            if self.apart.get_mut(&other).is_some_and(|others| others.remove(&place) && others.is_empty()) {
                self.apart.remove(&other);
            }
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

    /// Finds the candidates again of all who can see the place `key`, in which there are `here` seekers.
    fn link(&mut self, settings: &Settings, key: Key, here: usize) {
        let Some(pool) = self.pools.get_mut(settings) else { return };
        let reach = if self.apart.is_empty() { 1 } else { LOOK_PAST };
        let below: Vec<_> =
            pool.range(..=key).rev().take(here + reach).map(|(&key, &(seeker, _))| (key, seeker)).collect();
        for (key, seeker) in below {
            let may_meet =
                |(other, _): &(&Key, _)| self.apart.get(&key.1).is_none_or(|apart| !apart.contains(&other.1));
            let above = pool.range((Excluded(key), Unbounded)).take(reach).find(may_meet);
            let candidate = above.and_then(|(other_key, &(other, _))| {
                Some(Candidate {
                    // Nothing is due before both have arrived, so an arrival's choices tie, and the gap decides.
                    due: self.strategy.allowed_at(seeker, other)?.max(seeker.since).max(other.since),
                    gap: key.0.abs_diff(other_key.0),
                    earlier: key.1.min(other_key.1),
                    later: key.1.max(other_key.1),
                })
            });
            if let Some((_, Some(old))) = pool.insert(key, (seeker, candidate)) {
                self.candidates.remove(&old);
            }
            self.candidates.extend(candidate);
        }
    }
}
