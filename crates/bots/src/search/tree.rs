//! Alpha-beta below the root. Every score is `None` once the search has been told to stop.

use std::cmp::Reverse;

use super::node::{Candidate, DECIDED, Ending, Node, Score, WIN};
use super::table::{Bound, Table};
use crate::Stop;

const INFINITY: Score = WIN + 1;
const DEEPEST: usize = 96;
const HISTORY_SLOTS: usize = 4_096;
/// A quiet move's record of cutoffs counts for at most this much promise.
const MOST_HISTORY: i32 = 4_000;

#[derive(Clone, Copy)]
struct Window {
    alpha: Score,
    beta: Score,
}

impl Window {
    /// Only tells whether a score is above `alpha`, which is much cheaper than by how much.
    fn just_above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }
}

pub struct Tree<'a, N: Node> {
    table: &'a mut Table,
    stop: Stop<'a>,
    /// The keys of the game's earlier positions, and then of the line being searched.
    path: Vec<u64>,
    /// Lists of moves that are not in use, kept for their capacity.
    spare: Vec<Vec<Candidate<N::Move>>>,
    history: Vec<i32>,
    nodes: u32,
    may_stop: bool,
    is_stopped: bool,
    met_horizon: bool,
}

impl<'a, N: Node> Tree<'a, N> {
    pub fn new(table: &'a mut Table, path: Vec<u64>, stop: Stop<'a>) -> Self {
        table.begin_search();
        let (spare, history) = (Vec::new(), vec![0; 2 * HISTORY_SLOTS]);
        Self { table, stop, path, spare, history, nodes: 0, may_stop: false, is_stopped: false, met_horizon: false }
    }

    /// Whether another depth could tell more. Asking begins that depth.
    pub fn can_go_deeper(&mut self) -> bool {
        std::mem::take(&mut self.met_horizon) && !self.is_stopped
    }

    /// A root move's score, which is exact only if it is above `to_beat`.
    pub fn root_score(&mut self, root: &N, legal: N::Move, depth: u8, to_beat: Option<Score>) -> Option<Score> {
        // However short the time, a move that wins at once is seen, unless the position is absurdly wild.
        self.may_stop = depth > 1;
        let child = root.after(legal);
        let alpha = to_beat.unwrap_or(-INFINITY).clamp(-INFINITY, WIN);
        if to_beat.is_some() {
            let score = self.child_score(root, &child, depth - 1, Window::just_above(alpha), 0)?;
            if score <= alpha {
                return Some(score);
            }
        }
        self.child_score(root, &child, depth - 1, Window { alpha, beta: INFINITY }, 0)
    }

    fn child_score(&mut self, parent: &N, child: &N, depth: u8, window: Window, ply: usize) -> Option<Score> {
        if child.camp() == parent.camp() {
            return self.score(child, depth, window, ply + 1);
        }
        Some(-self.score(child, depth, Window { alpha: -window.beta, beta: -window.alpha }, ply + 1)?)
    }

    fn score(&mut self, node: &N, depth: u8, window: Window, ply: usize) -> Option<Score> {
        self.count_node()?;
        if let Some(ending) = node.ending() {
            return Some(score_of(ending, ply));
        }
        let key = node.key();
        if N::REPEATS && self.path.contains(&key) {
            return Some(0);
        }
        if depth == 0 || ply >= DEEPEST {
            self.met_horizon = true;
            return self.settle(node, window, ply);
        }
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            let score = shifted(entry.score(), -(ply as Score));
            let is_enough = match entry.bound {
                Bound::Exact => true,
                Bound::AtLeast => score >= window.beta,
                Bound::AtMost => score <= window.alpha,
            };
            if is_enough {
                self.met_horizon |= entry.depth > depth;
                return Some(score);
            }
        }
        self.path.push(key);
        let searched = self.branch(node, depth, window, ply, known.map(|entry| entry.best));
        self.path.pop();
        let (score, best) = searched?;
        let bound = match score {
            _ if score >= window.beta => Bound::AtLeast,
            _ if score <= window.alpha => Bound::AtMost,
            _ => Bound::Exact,
        };
        self.table.put(key, depth, shifted(score, ply as Score), bound, best);
        Some(score)
    }

    /// The best score among the moves, and that move's id.
    fn branch(
        &mut self,
        node: &N,
        depth: u8,
        mut window: Window,
        ply: usize,
        first: Option<u16>,
    ) -> Option<(Score, u16)> {
        let is_pressed = node.is_pressed();
        if depth >= 3 && !is_pressed && self.is_too_good_to_need_a_move(node, depth, window, ply)? {
            return Some((window.beta, first.unwrap_or(0)));
        }
        let mut moves = self.spare.pop().unwrap_or_default();
        node.moves(&mut moves);
        moves.sort_unstable_by_key(|candidate| Reverse(self.urgency(node, candidate, first)));
        let stuck = score_of(if is_pressed { Ending::Lost } else { Ending::Drawn }, ply);
        let mut best = (if moves.is_empty() { stuck } else { -INFINITY }, 0);
        let next_depth = depth - u8::from(!is_pressed);
        for (index, candidate) in moves.iter().enumerate() {
            let child = node.after(candidate.legal);
            let is_late = N::SELECTIVE && index >= 3 && depth >= 3 && candidate.is_quiet;
            let saving =
                if is_late && !is_pressed && !child.is_pressed() { 1 + u8::from(index >= 8 && depth >= 5) } else { 0 };
            let mut score = INFINITY;
            if index > 0 {
                score = self.child_score(node, &child, next_depth - saving, Window::just_above(window.alpha), ply)?;
            }
            if index == 0 || score > window.alpha && (saving > 0 || score < window.beta) {
                score = self.child_score(node, &child, next_depth, window, ply)?;
            }
            if score > best.0 {
                best = (score, candidate.id);
            }
            window.alpha = window.alpha.max(score);
            if score >= window.beta {
                let record = &mut self.history[history_slot(node, candidate)];
                *record += i32::from(depth).pow(2).min(MOST_HISTORY) * (MOST_HISTORY - *record) / MOST_HISTORY;
                break;
            }
        }
        self.recycle(moves);
        Some(best)
    }

    fn is_too_good_to_need_a_move(&mut self, node: &N, depth: u8, window: Window, ply: usize) -> Option<bool> {
        let is_worth_trying =
            || window.beta - window.alpha == 1 && window.beta.abs() < DECIDED && node.evaluate() >= window.beta;
        let Some(passed) = node.after_pass().filter(|_| is_worth_trying()) else { return Some(false) };
        Some(self.child_score(node, &passed, depth.saturating_sub(3 + depth / 6), window, ply)? >= window.beta)
    }

    /// Plays out captures and the like, so that no score is taken in the middle of an exchange.
    fn settle(&mut self, node: &N, mut window: Window, ply: usize) -> Option<Score> {
        let is_pressed = node.is_pressed() && ply < DEEPEST;
        let mut best = if is_pressed { score_of(Ending::Lost, ply) } else { node.evaluate() };
        if best >= window.beta || ply >= DEEPEST {
            return Some(best);
        }
        let mut moves = self.spare.pop().unwrap_or_default();
        if is_pressed {
            node.moves(&mut moves)
        } else {
            node.unsettling_moves(&mut moves)
        }
        moves.sort_unstable_by_key(|candidate| Reverse(candidate.promise));
        let standing = best;
        for candidate in &moves {
            window.alpha = window.alpha.max(best);
            let hope = standing + node.most_gained_by(candidate.legal);
            if !is_pressed && hope <= window.alpha {
                best = best.max(hope);
                continue;
            }
            best = best.max(self.child_score(node, &node.after(candidate.legal), 0, window, ply)?);
            if best >= window.beta {
                break;
            }
        }
        self.recycle(moves);
        Some(best)
    }

    fn urgency(&self, node: &N, candidate: &Candidate<N::Move>, first: Option<u16>) -> i32 {
        match candidate {
            _ if first == Some(candidate.id) => i32::MAX,
            Candidate { is_quiet: true, promise, .. } => promise + self.history[history_slot(node, candidate)],
            Candidate { promise, .. } => *promise,
        }
    }

    fn recycle(&mut self, mut moves: Vec<Candidate<N::Move>>) {
        moves.clear();
        self.spare.push(moves);
    }

    fn count_node(&mut self) -> Option<()> {
        const MOST_FOR_FIRST_DEPTH: u32 = 20_000;
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(N::NODES_BETWEEN_STOPS) && (self.may_stop || self.nodes > MOST_FOR_FIRST_DEPTH) {
            self.is_stopped = self.is_stopped || (self.stop)();
        }
        (!self.is_stopped).then_some(())
    }
}

fn history_slot<N: Node>(node: &N, candidate: &Candidate<N::Move>) -> usize {
    usize::from(node.camp()) * HISTORY_SLOTS + usize::from(candidate.id) % HISTORY_SLOTS
}

fn score_of(ending: Ending, ply: usize) -> Score {
    match ending {
        Ending::Won => WIN - ply as Score,
        Ending::Lost => ply as Score - WIN,
        Ending::Drawn => 0,
    }
}

/// The table counts a win's plies from its own position, and the search from the root.
fn shifted(score: Score, plies: Score) -> Score {
    if score.abs() > DECIDED { score + score.signum() * plies } else { score }
}
