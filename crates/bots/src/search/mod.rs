//! The one search: iterative deepening at the root, over the alpha-beta of `tree`.

mod node;
mod table;
mod tree;

use std::cmp::Reverse;

pub use node::{Candidate, DECIDED, Ending, Node, Score, WIN};
pub use table::Table;
use tree::Tree;

use crate::Stop;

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
    misjudgement: Score,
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
    let mut moves = root_moves(root, style, seed);
    let mut tree = Tree::new(table, [earlier, &[root.key()]].concat(), stop);
    let mut score = 0;
    for depth in 1..=style.depth {
        let mut best = None;
        for (index, candidate) in moves.iter().enumerate() {
            let to_beat = best.map(|(_, felt, _)| felt - candidate.misjudgement);
            let Some(value) = tree.root_score(root, candidate.legal, depth, to_beat) else { break };
            if to_beat.is_none_or(|to_beat| value > to_beat) {
                best = Some((index, value + candidate.misjudgement, value));
            }
        }
        // The last depth's best was searched first, so even a depth that was cut short can be believed.
        let Some((index, _, value)) = best else { break };
        moves[..=index].rotate_right(1);
        score = value;
        let is_proved = score.abs() > DECIDED && WIN - score.abs() <= Score::from(depth);
        if is_proved || moves.len() == 1 || !tree.can_go_deeper() {
            break;
        }
    }
    moves.first().map(|best| (best.legal, score))
}

fn root_moves<N: Node>(root: &N, style: Style, seed: u64) -> Vec<RootMove<N::Move>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut found = Vec::new();
    root.moves(&mut found);
    // Equal moves come in a different order each game.
    random.shuffle(&mut found);
    found.sort_by_key(|candidate| Reverse(candidate.promise));
    let misjudged =
        |candidate: Candidate<_>| RootMove { legal: candidate.legal, misjudgement: random.i32(0..=style.noise) };
    found.into_iter().map(misjudged).collect()
}
