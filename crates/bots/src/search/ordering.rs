//! What a search has learnt about which quiet moves cause cutoffs, so that it tries those first.

use super::node::Candidate;

const SLOTS: usize = 4_096;
/// A quiet move's record counts for at most this much promise, either way.
const MOST_HISTORY: i32 = 4_000;

pub struct Ordering {
    /// By camp and move.
    history: Vec<i32>,
    /// By ply, the last two moves that cut off there.
    killers: Vec<[Option<u16>; 2]>,
}

impl Ordering {
    pub fn new(plies: usize) -> Self {
        Self { history: vec![0; 2 * SLOTS], killers: vec![[None; 2]; plies + 1] }
    }

    /// Adds each quiet move's record to its promise. `first` goes before all others.
    pub fn rank<M>(&self, camp: bool, ply: usize, first: Option<u16>, moves: &mut [Candidate<M>]) {
        for candidate in moves {
            if first == Some(candidate.id) {
                candidate.promise = i32::MAX;
            } else if candidate.is_quiet {
                let is_killer = self.killers[ply].contains(&Some(candidate.id));
                candidate.promise += self.history[slot(camp, candidate.id)] + i32::from(is_killer) * 2 * MOST_HISTORY;
            }
        }
    }

    /// From -2 for a move that keeps failing, to 2 for one that keeps cutting off.
    pub fn reputation(&self, camp: bool, id: u16) -> i32 {
        self.history[slot(camp, id)] * 5 / (2 * MOST_HISTORY)
    }

    /// The last of `tried` has cut off, and the others did not.
    pub fn note_cutoff<M>(&mut self, camp: bool, ply: usize, depth: u8, tried: &[Candidate<M>]) {
        let Some((best, failed)) = tried.split_last().filter(|(best, _)| best.is_quiet) else { return };
        if self.killers[ply][0] != Some(best.id) {
            self.killers[ply] = [Some(best.id), self.killers[ply][0]];
        }
        let bonus = (40 * i32::from(depth)).min(MOST_HISTORY / 8);
        let mut adjust = |id, change: i32| {
            let record = &mut self.history[slot(camp, id)];
            *record += change - *record * change.abs() / MOST_HISTORY;
        };
        adjust(best.id, bonus);
        failed.iter().filter(|candidate| candidate.is_quiet).for_each(|candidate| adjust(candidate.id, -bonus));
    }
}

fn slot(camp: bool, id: u16) -> usize {
    usize::from(camp) * SLOTS + usize::from(id) % SLOTS
}

/// Brings the most promising move from `index` on to that place. Most nodes cut off long before a sort would pay.
pub fn bring_next<M>(moves: &mut [Candidate<M>], index: usize) {
    let best = (index..moves.len()).rev().max_by_key(|&other| moves[other].promise).unwrap_or(index);
    moves.swap(index, best);
}
