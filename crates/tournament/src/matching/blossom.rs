//! A perfect matching of least cost, by Edmonds' primal-dual method, growing one alternating tree at a time.
//!
//! A node is a vertex or a blossom. An edge's slack is its cost, less the duals of its ends, plus the dual of each
//! blossom that holds both. It is never negative, and is zero for every edge of the matching or of a blossom's cycle.

use std::collections::VecDeque;
use std::iter::successors;

pub(super) const NO_EDGE: i64 = i64::MAX;

type Edge = (usize, usize);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Outside,
    Even,
    /// Reached by this edge, from an even vertex to one of its own.
    Odd(Edge),
}

#[derive(Clone)]
struct Node {
    dual: i64,
    parent: Option<usize>,
    /// The one vertex that is not matched inside it.
    base: usize,
    /// A blossom's children, from the base's. Each has the edge from it to the next, and every second edge is matched.
    cycle: Vec<(usize, Edge)>,
    /// Meant only while it has no parent.
    label: Label,
}

pub(super) struct Solver {
    size: usize,
    /// Doubled, so that every dual stays whole.
    costs: Vec<i64>,
    /// The vertices, and then the blossoms.
    nodes: Vec<Node>,
    /// For each vertex, the largest node that holds it.
    top: Vec<usize>,
    mates: Vec<Option<usize>>,
    /// Even vertices whose edges have yet to be looked at.
    queue: VecDeque<usize>,
}

impl Solver {
    /// `costs` has a row for each vertex. Returns nothing if there is no perfect matching.
    pub fn solve(size: usize, mut costs: Vec<i64>) -> Option<Self> {
        costs.iter_mut().for_each(|cost| *cost = cost.saturating_mul(2));
        let vertex = |base| Node { dual: 0, parent: None, base, cycle: Vec::new(), label: Label::Outside };
        let (nodes, top) = ((0..size).map(vertex).collect(), (0..size).collect());
        let mut solver = Self { size, costs, nodes, top, mates: vec![None; size], queue: VecDeque::new() };
        solver.match_greedily();
        for root in 0..size {
            if solver.mates[root].is_none() {
                solver.match_vertex(root)?;
            }
        }
        Some(solver)
    }

    pub fn mates(&self) -> Vec<usize> {
        self.mates.iter().flatten().copied().collect()
    }

    /// For an edge with no slack, how many blossoms with a positive dual hold just one of its ends.
    pub fn crossings_if_tight(&self) -> impl Fn(usize, usize) -> Option<u16> {
        let outermost_first = |vertex| {
            let mut holders: Vec<_> =
                self.ancestors(vertex).skip(1).filter(|&node| self.nodes[node].dual > 0).collect();
            holders.reverse();
            holders
        };
        let holders: Vec<_> = (0..self.size).map(outermost_first).collect();
        move |u, v| {
            let shared = holders[u].iter().zip(&holders[v]).take_while(|(one, other)| one == other).count();
            let duals: i64 = holders[u][..shared].iter().map(|&node| self.nodes[node].dual).sum();
            (self.slack(u, v)? + duals == 0).then(|| (holders[u].len() + holders[v].len() - 2 * shared) as u16)
        }
    }

    /// This leaves few trees to grow. It also favours low mates, as the Dutch system's last criterion does.
    fn match_greedily(&mut self) {
        for u in 0..self.size {
            if self.mates[u].is_none() {
                self.nodes[u].dual += (0..self.size).filter_map(|v| self.slack(u, v)).min().unwrap_or(0);
                if let Some(v) = (0..self.size).find(|&v| self.mates[v].is_none() && self.slack(u, v) == Some(0)) {
                    (self.mates[u], self.mates[v]) = (Some(v), Some(u));
                }
            }
        }
    }

    fn match_vertex(&mut self, root: usize) -> Option<()> {
        self.plant(root);
        while !self.grow() {
            self.adjust_duals()?;
            let spent = |&node: &usize| node >= self.size && self.is_odd(node) && self.nodes[node].dual == 0;
            match self.top.iter().copied().find(spent) {
                // Growing the tree afresh is simpler than mending it, and whatever was even will be so again.
                Some(blossom) => {
                    self.dissolve(blossom);
                    self.plant(root);
                }
                None => self.queue = (0..self.size).filter(|&vertex| self.is_even(self.top[vertex])).collect(),
            }
        }
        // A blossom with no dual holds nothing together, and a later tree would take it apart one layer a step.
        while let Some(blossom) = self.top.iter().copied().find(|&node| node >= self.size && self.nodes[node].dual == 0)
        {
            self.dissolve(blossom);
        }

        Some(())
    }

    fn plant(&mut self, root: usize) {
        self.top.iter().for_each(|&node| self.nodes[node].label = Label::Outside);
        self.queue.clear();
        self.make_even(self.top[root]);
    }

    /// Follows edges with no slack. Returns whether that has matched the root.
    fn grow(&mut self) -> bool {
        while let Some(u) = self.queue.pop_front() {
            for v in 0..self.size {
                let node = self.top[v];
                if self.slack(u, v) != Some(0) || node == self.top[u] {
                    continue;
                }
                match (self.nodes[node].label, self.mates[self.nodes[node].base]) {
                    (Label::Outside, None) => {
                        self.augment(u, v);
                        return true;
                    }
                    (Label::Outside, Some(mate)) => {
                        self.nodes[node].label = Label::Odd((u, v));
                        self.make_even(self.top[mate]);
                    }
                    (Label::Even, _) => self.contract(u, v),
                    (Label::Odd(_), _) => {}
                }
            }
        }
        false
    }

    /// Moves the tree's duals as far as they can go. If nothing stops them, there is no perfect matching.
    fn adjust_duals(&mut self) -> Option<()> {
        let even = (0..self.size).filter(|&u| self.is_even(self.top[u]));
        let by_edges = even.flat_map(|u| (0..self.size).map(move |v| (u, v))).filter_map(|(u, v)| {
            let slack = self.slack(u, v)?;
            match self.nodes[self.top[v]].label {
                Label::Outside => Some(slack),
                Label::Even if self.top[u] != self.top[v] => Some(slack / 2),
                _ => None,
            }
        });
        let odd_blossoms = self.top.iter().filter(|&&node| node >= self.size && self.is_odd(node));
        let step = by_edges.chain(odd_blossoms.map(|&node| self.nodes[node].dual / 2)).min()?;
        for vertex in 0..self.size {
            let top = self.top[vertex];
            let change = if self.is_even(top) { step } else { -step * i64::from(self.is_odd(top)) };
            self.nodes[vertex].dual += change;
            if top != vertex && self.nodes[top].base == vertex {
                self.nodes[top].dual += 2 * change;
            }
        }
        Some(())
    }

    /// Makes a blossom of the odd cycle that an edge between two even nodes closes.
    fn contract(&mut self, u: usize, v: usize) {
        let (mut left, mut right) = (self.path_to_root(u), self.path_to_root(v));
        let mut meeting = self.top[u];
        while let (Some(&(one, _)), Some(&(other, _))) = (left.last(), right.last())
            && one == other
        {
            meeting = one;
            left.pop();
            right.pop();
        }
        let down = left.iter().rev().map(|&(_, (own, above))| (above, own));
        let edges = down.chain([(u, v)]).chain(right.iter().map(|&(_, edge)| edge));
        let children = [meeting].into_iter().chain(left.iter().rev().chain(&right).map(|&(node, _)| node));
        let (cycle, blossom): (Vec<_>, _) = (children.zip(edges).collect(), self.nodes.len());
        for &(child, _) in &cycle {
            if self.is_odd(child) {
                self.make_even(child);
            }
            self.nodes[child].parent = Some(blossom);
        }
        self.nodes.push(Node { dual: 0, parent: None, base: self.nodes[meeting].base, cycle, label: Label::Even });
        self.vertices_of(blossom).into_iter().for_each(|vertex| self.top[vertex] = blossom);
    }

    /// Each node from a vertex's up to the root, with its edge to the next. The root's edge means nothing.
    fn path_to_root(&self, vertex: usize) -> Vec<(usize, Edge)> {
        let step = |vertex: usize| {
            let node = &self.nodes[self.top[vertex]];
            match node.label {
                Label::Odd((above, own)) => (self.top[vertex], (own, above)),
                _ => (self.top[vertex], (node.base, self.mates[node.base].unwrap_or(node.base))),
            }
        };
        successors(Some(step(vertex)), |&(_, (own, above))| (own != above).then(|| step(above))).collect()
    }

    fn dissolve(&mut self, blossom: usize) {
        for (child, _) in std::mem::take(&mut self.nodes[blossom].cycle) {
            self.nodes[child].parent = None;
            self.vertices_of(child).into_iter().for_each(|vertex| self.top[vertex] = child);
        }
    }

    /// Flips the path from the root to the even `u`, and on to `v`, which is unmatched.
    fn augment(&mut self, u: usize, v: usize) {
        let path = self.path_to_root(u);
        let unmatched_edges = path.iter().skip(1).step_by(2).map(|&(_, edge)| edge);
        for (one, other) in unmatched_edges.chain([(u, v)]) {
            self.join((self.top[one], one), (self.top[other], other));
        }
    }

    /// Matches two vertices, each of which becomes the base of the node that is given with it.
    fn join(&mut self, (one_node, one): (usize, usize), (other_node, other): (usize, usize)) {
        self.rebase(one_node, one);
        self.rebase(other_node, other);
        (self.mates[one], self.mates[other]) = (Some(other), Some(one));
    }

    fn rebase(&mut self, node: usize, vertex: usize) {
        let child = self.ancestors(vertex).take_while(|&holder| holder != node).last();
        let mut cycle = std::mem::take(&mut self.nodes[node].cycle);
        let Some(index) = cycle.iter().position(|&(each, _)| Some(each) == child) else { return };
        self.rebase(cycle[index].0, vertex);
        // Of the two ways round to the old base, the one of even length is flipped.
        let newly_matched = if index % 2 == 0 { 0..index } else { index + 1..cycle.len() };
        for at in newly_matched.step_by(2) {
            let ((child, (one, other)), (next, _)) = (cycle[at], cycle[(at + 1) % cycle.len()]);
            self.join((child, one), (next, other));
        }
        cycle.rotate_left(index);
        (self.nodes[node].cycle, self.nodes[node].base) = (cycle, vertex);
    }

    fn make_even(&mut self, node: usize) {
        self.nodes[node].label = Label::Even;
        self.queue.extend(self.vertices_of(node));
    }

    /// Without the duals of blossoms.
    fn slack(&self, u: usize, v: usize) -> Option<i64> {
        let cost = self.costs[u * self.size + v];
        (cost != NO_EDGE).then(|| cost - self.nodes[u].dual - self.nodes[v].dual)
    }

    fn is_even(&self, node: usize) -> bool {
        self.nodes[node].label == Label::Even
    }

    fn is_odd(&self, node: usize) -> bool {
        matches!(self.nodes[node].label, Label::Odd(_))
    }

    /// From the vertex itself outwards.
    fn ancestors(&self, vertex: usize) -> impl Iterator<Item = usize> {
        successors(Some(vertex), |&node| self.nodes[node].parent)
    }

    fn vertices_of(&self, node: usize) -> Vec<usize> {
        let (mut vertices, mut unseen) = (Vec::new(), vec![node]);
        while let Some(node) = unseen.pop() {
            vertices.extend((node < self.size).then_some(node));
            unseen.extend(self.nodes[node].cycle.iter().map(|&(child, _)| child));
        }
        vertices
    }
}
