//! Alpha-beta below the root. Every score is `None` once the search has been told to stop.

use std::cmp::Reverse;

use super::node::{Candidate, DECIDED, Ending, Node, Score, WIN};
use super::ordering::{self, Ordering};
use super::pruning;
use super::table::{Bound, Table};
use crate::Stop;

const INFINITY: Score = WIN + 1;
const DEEPEST: usize = 96;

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
    ordering: Ordering,
    /// By ply, the evaluation of the line being searched, where one was needed.
    standings: [Option<Score>; DEEPEST],
    /// Whether moves may be skipped. A level that looks only so far should see all that is within its reach.
    prunes: bool,
    nodes: u32,
    may_stop: bool,
    is_stopped: bool,
    met_horizon: bool,
}

impl<'a, N: Node> Tree<'a, N> {
    pub fn new(table: &'a mut Table, path: Vec<u64>, prunes: bool, stop: Stop<'a>) -> Self {
        Self {
            table,
            stop,
            path,
            spare: Vec::new(),
            ordering: Ordering::new(DEEPEST),
            standings: [None; DEEPEST],
            prunes: prunes && N::SELECTIVE,
            nodes: 0,
            may_stop: false,
            is_stopped: false,
            met_horizon: false,
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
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
        let (is_pressed, is_main_line) = (node.is_pressed(), window.beta - window.alpha > 1);
        let standing = (N::SELECTIVE && !is_pressed).then(|| node.evaluate());
        self.standings[ply] = standing;
        let is_improving = ply < 2 || standing > self.standings[ply - 2];
        if let Some(standing) = standing.filter(|_| !is_main_line && window.beta.abs() < DECIDED) {
            let is_far_above = self.prunes && pruning::is_far_above(standing, window.beta, depth, is_improving);
            if is_far_above || self.is_too_good_to_need_a_move(node, standing, depth, window, ply)? {
                self.met_horizon = true;
                return Some((window.beta, first.unwrap_or(0)));
            }
        }
        let mut moves = self.spare.pop().unwrap_or_default();
        node.moves(&mut moves);
        self.ordering.rank(node.camp(), ply, first, &mut moves);
        let stuck = score_of(if is_pressed { Ending::Lost } else { Ending::Drawn }, ply);
        let mut best = (if moves.is_empty() { stuck } else { -INFINITY }, 0);
        // A position with no known best move is first searched less deeply, which finds one.
        let next_depth = depth - u8::from(!is_pressed) - u8::from(self.prunes && first.is_none() && depth >= 4);
        for index in 0..moves.len() {
            ordering::bring_next(&mut moves, index);
            let candidate = moves[index];
            // Nothing is skipped until some move is known not to lose, so a forced win is always a real one.
            if let Some(standing) = standing.filter(|_| self.prunes && best.0 > -DECIDED) {
                let is_futile = candidate.is_quiet
                    && pruning::is_futile(standing, window.alpha, depth, index, is_improving)
                    && !node.may_press(candidate.legal);
                if is_futile || pruning::is_too_costly(|| node.exchange(candidate.legal), depth) {
                    continue;
                }
            }
            let child = node.after(candidate.legal);
            let mut saving = 0;
            if N::SELECTIVE && index >= 2 && depth >= 3 && candidate.is_quiet && !is_pressed {
                let caution = i32::from(is_main_line) + i32::from(child.is_pressed()) + i32::from(!self.prunes);
                let reputation = self.ordering.reputation(node.camp(), candidate.id);
                saving = (pruning::late_move_reduction(depth, index) - caution - reputation)
                    .clamp(0, i32::from(next_depth) - 1) as u8;
            }
            let (mut score, probe) = (INFINITY, Window::just_above(window.alpha));
            if saving > 0 {
                score = self.child_score(node, &child, next_depth - saving, probe, ply)?;
            }
            if index > 0 && score > window.alpha {
                score = self.child_score(node, &child, next_depth, probe, ply)?;
            }
            if index == 0 || score > window.alpha && score < window.beta {
                score = self.child_score(node, &child, next_depth, window, ply)?;
            }
            if score > best.0 {
                best = (score, if score > window.alpha { candidate.id } else { moves[0].id });
            }
            window.alpha = window.alpha.max(score);
            if score >= window.beta {
                self.ordering.note_cutoff(node.camp(), ply, depth, &moves[..=index]);
                break;
            }
        }
        self.recycle(moves);
        Some(best)
    }

    fn is_too_good_to_need_a_move(
        &mut self,
        node: &N,
        standing: Score,
        depth: u8,
        window: Window,
        ply: usize,
    ) -> Option<bool> {
        let Some(passed) = (depth >= 3 && standing >= window.beta).then(|| node.after_pass()).flatten() else {
            return Some(false);
        };
        let depth = depth.saturating_sub(pruning::null_move_reduction(standing, window.beta, depth));
        Some(self.child_score(node, &passed, depth, window, ply)? >= window.beta)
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
