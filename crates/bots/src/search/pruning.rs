//! The margins and reductions with which a selective search gives up exactness for depth.

use super::node::Score;

/// Deeper than this, no move is skipped.
const SHALLOW: u8 = 6;

/// Whether the mover stands so far above `beta` that no search of this depth is likely to bring it back.
pub fn is_far_above(standing: Score, beta: Score, depth: u8, is_improving: bool) -> bool {
    depth <= SHALLOW && standing - 80 * (Score::from(depth) - Score::from(is_improving)).max(1) >= beta
}

/// How many plies shallower the search after a null move is.
pub fn null_move_reduction(standing: Score, beta: Score, depth: u8) -> u8 {
    3 + depth / 4 + ((standing - beta) / 200).min(2) as u8
}

/// Whether a quiet move is too far down the list, or the mover too far below `alpha`, for it to be worth a search.
pub fn is_futile(standing: Score, alpha: Score, depth: u8, index: usize, is_improving: bool) -> bool {
    let most_moves = (4 + usize::from(depth).pow(2)) / (2 - usize::from(is_improving));
    depth <= SHALLOW && (index > most_moves || standing + 90 + 90 * Score::from(depth) <= alpha)
}

/// Whether a move gives away more material than a search of this depth is likely to justify.
pub fn is_too_costly(exchange: impl FnOnce() -> Score, depth: u8) -> bool {
    depth <= SHALLOW && exchange() < -70 * Score::from(depth)
}

/// How many plies shallower a late move is searched at first.
pub fn late_move_reduction(depth: u8, index: usize) -> i32 {
    let eighths_of_log = |n: usize| (n.pow(4).ilog2() * 2) as i32;
    (220 + eighths_of_log(usize::from(depth).min(63)) * eighths_of_log(index.clamp(1, 63))) / 300
}
