//! Perfect matchings in a general graph, chosen by one criterion after another.
//!
//! Packing the Dutch system's criteria into one weight would need thousands of bits. Instead each is solved in turn,
//! with small costs, among the matchings that were best so far. The dual solution describes those exactly: they use
//! only tight edges, and cross each blossom that has a positive dual just once. No perfect matching crosses an odd set
//! less than once, so the next criterion only has to make crossings dearer than anything else.

mod blossom;

use blossom::{NO_EDGE, Solver};

/// The perfect matchings that are still in the running.
pub(crate) struct Matchings {
    size: usize,
    /// For each edge that remains, how many blossoms it crosses. Row by row, in both directions.
    crossings: Vec<Option<u16>>,
    /// One of the matchings.
    mates: Vec<usize>,
}

impl Matchings {
    /// All the perfect matchings of a graph, unless it has none. Here and below, a closure gets the lower vertex first.
    pub fn of(size: usize, has_edge: impl Fn(usize, usize) -> bool) -> Option<Self> {
        let mut crossings = vec![None; size * size];
        for (u, v) in pairs(size).filter(|&(u, v)| has_edge(u, v)) {
            (crossings[u * size + v], crossings[v * size + u]) = (Some(0), Some(0));
        }
        let costs = crossings.iter().map(|edge| edge.map_or(NO_EDGE, |_| 0)).collect();
        Some(Self { size, crossings, mates: Solver::solve(size, costs)?.mates() })
    }

    pub fn mate(&self, vertex: usize) -> usize {
        self.mates[vertex]
    }

    /// Keeps the matchings whose edges have the least total cost, and returns that.
    pub fn minimise(&mut self, cost: impl Fn(usize, usize) -> u32) -> u32 {
        let total = |mates: &[usize]| mates.iter().enumerate().filter(|&(u, &v)| u < v).map(|(u, &v)| cost(u, v)).sum();
        if total(&self.mates) > 0 {
            self.solve(&cost);
            return total(&self.mates);
        }
        for (u, v) in pairs(self.size) {
            if self.edge(u, v).is_some() && cost(u, v) > 0 {
                self.set_edge(u, v, None);
            }
        }
        0
    }

    /// As [`Self::minimise`], for a cost that depends only on the mate of one vertex.
    pub fn minimise_at(&mut self, vertex: usize, cost: impl Fn(usize) -> u32) {
        let neighbours = (0..self.size).filter(|&other| self.edge(vertex, other).is_some());
        let cheapest = neighbours.min_by_key(|&other| cost(other)).expect("a vertex has its mate");
        if cost(cheapest) < cost(self.mates[vertex]) && !self.swap_mates(vertex, cheapest) {
            self.solve(|u, v| {
                if u == vertex {
                    cost(v)
                } else if v == vertex {
                    cost(u)
                } else {
                    0
                }
            });
        }
        let least = cost(self.mates[vertex]);
        for other in 0..self.size {
            if self.edge(vertex, other).is_some() && cost(other) != least {
                self.set_edge(vertex, other, None);
            }
        }
    }

    /// As [`Self::minimise_at`], for the lowest mate. The two are then out of everyone else's way.
    pub fn fix_lowest_mate(&mut self, vertex: usize) {
        self.minimise_at(vertex, |other| other as u32);
        let mate = self.mates[vertex];
        (0..self.size).filter(|&other| other != vertex).for_each(|other| self.set_edge(mate, other, None));
    }

    /// Matches two vertices with each other, and their mates likewise, if that is also in the running. In a large
    /// bracket it nearly always is, which saves solving afresh.
    fn swap_mates(&mut self, u: usize, v: usize) -> bool {
        let (u_mate, v_mate) = (self.mates[u], self.mates[v]);
        let crossings =
            |one: (usize, usize), other: (usize, usize)| Some(self.edge(one.0, one.1)? + self.edge(other.0, other.1)?);
        let is_as_good = crossings((u, v), (u_mate, v_mate)) == crossings((u, u_mate), (v, v_mate));
        if is_as_good {
            (self.mates[u], self.mates[v], self.mates[u_mate], self.mates[v_mate]) = (v, u, v_mate, u_mate);
        }
        is_as_good
    }

    fn solve(&mut self, cost: impl Fn(usize, usize) -> u32) {
        // More than the costs of a whole matching can come to, and small enough for the duals to fit.
        const CROSSING: i64 = 1 << 36;
        let size = self.size;
        let mut costs = vec![NO_EDGE; size * size];
        for (u, v) in pairs(size) {
            if let Some(crossings) = self.edge(u, v) {
                costs[u * size + v] = i64::from(crossings) * CROSSING + i64::from(cost(u, v));
                costs[v * size + u] = costs[u * size + v];
            }
        }
        let solved = Solver::solve(size, costs).expect("the last matching is still there");
        let crossings_if_tight = solved.crossings_if_tight();
        for (u, v) in pairs(size) {
            if self.edge(u, v).is_some() {
                self.set_edge(u, v, crossings_if_tight(u, v));
            }
        }
        self.mates = solved.mates();
    }

    fn edge(&self, u: usize, v: usize) -> Option<u16> {
        self.crossings[u * self.size + v]
    }

    fn set_edge(&mut self, u: usize, v: usize, crossings: Option<u16>) {
        (self.crossings[u * self.size + v], self.crossings[v * self.size + u]) = (crossings, crossings);
    }
}

fn pairs(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..size).flat_map(move |u| (u + 1..size).map(move |v| (u, v)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn every_matching(free: &[usize], has_edge: &impl Fn(usize, usize) -> bool) -> Vec<Vec<(usize, usize)>> {
        let Some((&first, rest)) = free.split_first() else { return vec![Vec::new()] };
        let with = |&mate: &usize| {
            let others: Vec<_> = rest.iter().copied().filter(|&other| other != mate).collect();
            every_matching(&others, has_edge).into_iter().map(move |edges| [edges, vec![(first, mate)]].concat())
        };
        rest.iter().filter(|&&mate| has_edge(first, mate)).flat_map(with).collect()
    }

    #[test]
    fn criteria_in_turn_give_the_totals_of_a_full_search() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3_000 {
            let (size, density) = (2 * random.usize(1..=5), random.u32(3..=10));
            let mut table = |below| (0..size * size).map(|_| random.u32(..below)).collect::<Vec<_>>();
            let (edges, criteria) = (table(10), [table(2), table(3), table(2), table(50)]);
            let has_edge = |u: usize, v: usize| edges[u * size + v] < density;
            let totals = |edges: &Vec<(usize, usize)>| {
                criteria.each_ref().map(|costs| edges.iter().map(|&(u, v)| costs[u * size + v]).sum::<u32>())
            };

            let found = Matchings::of(size, has_edge)
                .map(|mut matchings| criteria.each_ref().map(|costs| matchings.minimise(|u, v| costs[u * size + v])));

            assert_eq!(found, every_matching(&Vec::from_iter(0..size), &has_edge).iter().map(totals).min());
        }
    }
}
