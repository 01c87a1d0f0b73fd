//! The one search: iterative deepening at the root, over the alpha-beta of `tree`.

mod node;
mod ordering;
mod pruning;
mod table;
mod tree;

use std::cmp::Reverse;

pub use node::{Candidate, DECIDED, Ending, Node, Score, WIN};
use table::Bound;
pub use table::Table;
use tree::Tree;

use crate::Stop;

/// In plies. Further on, a line is seldom what would be played.
pub const LONGEST_LINE: usize = 10;

/// How a level falls short: it looks only so far, and misjudges each move by up to `noise`.
#[derive(Clone, Copy)]
pub struct Style {
    depth: u8,
    noise: Score,
}

impl Style {
    pub const BEST: Self = Self::new(64, 0);

    pub const fn new(depth: u8, noise: Score) -> Self {
        Self { depth, noise }
    }
}

struct RootMove<M> {
    legal: M,
    id: u16,
    misjudgement: Score,
}

/// What a search found.
pub struct Found<M> {
    /// The best move, and the play that is expected after it.
    pub line: Vec<M>,
    pub score: Score,
    /// The last depth that was searched to its end.
    pub depth: u8,
}

/// The best move found, and its score. `earlier` has the keys of positions that could come again.
pub fn choose<N: Node>(
    root: &N,
    earlier: &[u64],
    style: Style,
    seed: u64,
    table: &mut Table,
    stop: Stop<'_>,
) -> Option<(N::Move, Score)> {
    table.begin_search();
    let mut moves = root_moves(root, style, seed);
    let mut tree = Tree::new(table, [earlier, &[root.key()]].concat(), style.depth == Style::BEST.depth, stop);
    let mut score = 0;
    for depth in 1..=style.depth {
        score = search_root(&mut tree, root, &mut moves, depth).unwrap_or(score);
        if is_proved(score, depth) || moves.len() == 1 || !tree.can_go_deeper() {
            break;
        }
    }
    moves.first().map(|best| (best.legal, score))
}

/// Searches for the score's sake, and keeps what the table knows of the same game. `plies_left` is the most that the
/// game can last, if that is known.
pub fn analyse<N: Node>(
    root: &N,
    earlier: &[u64],
    plies_left: Option<u8>,
    table: &mut Table,
    stop: Stop<'_>,
) -> Option<Found<N::Move>> {
    table.allocate();
    let mut moves = root_moves(root, Style::BEST, 0);
    let known_best = table.get(root.key()).map(|entry| entry.best);
    moves.sort_by_key(|candidate| Some(candidate.id) != known_best);
    let mut tree = Tree::new(table, [earlier, &[root.key()]].concat(), true, stop);
    let (mut score, mut finished) = (None, 0);
    for depth in 1..=plies_left.unwrap_or(u8::MAX).min(Style::BEST.depth) {
        score = search_root(&mut tree, root, &mut moves, depth).or(score);
        if tree.is_stopped() {
            break;
        }
        finished = depth;
        if is_proved(score?, depth) {
            break;
        }
    }
    let (best, score) = (moves.first()?, score.unwrap_or_else(|| root.evaluate()));
    table.put(root.key(), finished, score, Bound::Exact, best.id);
    Some(Found { line: expected_line(root, best.legal, table), score, depth: finished })
}

/// Brings the best move at this depth to the front, and returns its score.
fn search_root<N: Node>(tree: &mut Tree<'_, N>, root: &N, moves: &mut [RootMove<N::Move>], depth: u8) -> Option<Score> {
    let mut best = None;
    for (index, candidate) in moves.iter().enumerate() {
        let to_beat = best.map(|(_, felt, _)| felt - candidate.misjudgement);
        let Some(value) = tree.root_score(root, candidate.legal, depth, to_beat) else { break };
        if to_beat.is_none_or(|to_beat| value > to_beat) {
            best = Some((index, value + candidate.misjudgement, value));
        }
    }
    // The last depth's best was searched first, so even a depth that was cut short can be believed.
    let (index, _, value) = best?;
    moves[..=index].rotate_right(1);
    Some(value)
}

fn is_proved(score: Score, depth: u8) -> bool {
    score.abs() > DECIDED && WIN - score.abs() <= Score::from(depth)
}

/// Follows the table's best moves for as far as they go.
fn expected_line<N: Node>(root: &N, first: N::Move, table: &Table) -> Vec<N::Move> {
    let (mut line, mut node, mut seen) = (vec![first], root.after(first), vec![root.key()]);
    while line.len() < LONGEST_LINE && node.ending().is_none() && !seen.contains(&node.key()) {
        let (mut moves, best) = (Vec::new(), table.get(node.key()).map(|entry| entry.best));
        node.moves(&mut moves);
        let Some(next) = moves.iter().find(|candidate| Some(candidate.id) == best) else { break };
        seen.push(node.key());
        line.push(next.legal);
        node = node.after(next.legal);
    }
    line
}

fn root_moves<N: Node>(root: &N, style: Style, seed: u64) -> Vec<RootMove<N::Move>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut found = Vec::new();
    root.moves(&mut found);
    // Equal moves come in a different order each game.
    random.shuffle(&mut found);
    found.sort_by_key(|candidate| Reverse(candidate.promise));
    let misjudged = |candidate: Candidate<_>| RootMove {
        legal: candidate.legal,
        id: candidate.id,
        misjudgement: random.i32(0..=style.noise),
    };
    found.into_iter().map(misjudged).collect()
}
