//! The null-window search, which only asks whether a position is worth at least some value.

use super::board::{self, Board, COLUMNS, Value};
use super::book;
use super::proofs::{Bounds, Proofs};
use crate::Stop;

const NODES_BETWEEN_STOPS: u64 = 512;
const CENTRE_FIRST: [usize; COLUMNS] = [3, 2, 4, 1, 5, 0, 6];

pub struct Prover<'a> {
    proofs: &'a mut Proofs,
    stop: Stop<'a>,
    nodes: u64,
}

impl<'a> Prover<'a> {
    pub fn new(proofs: &'a mut Proofs, stop: Stop<'a>) -> Self {
        proofs.allocate();
        Self { proofs, stop, nodes: 0 }
    }

    /// A floor of `target` or more, or else a ceiling below it; `None` if told to stop.
    ///
    /// The mover must not be able to win at once.
    pub fn bound(&mut self, board: Board, target: Value) -> Option<Value> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_STOPS) && (self.stop)() {
            return None;
        }
        if let Some(value) = book::value(board) {
            return Some(value);
        }
        let safe = board.safe_moves();
        if safe == 0 {
            return Some(-(board.free / 2));
        }
        // Neither side wins with its next disc.
        let mut bounds = Bounds { floor: -((board.free - 2) / 2), ceiling: (board.free - 1) / 2 };
        bounds.ceiling = bounds.ceiling.min(board.ceiling_if_followed().unwrap_or(Value::MAX));
        if let Some(answer) = settled(bounds, target) {
            return Some(answer);
        }
        if safe.is_power_of_two() {
            return Some(-self.bound(board.after(safe), 1 - target)?);
        }
        bounds = self.proofs.get(board.key()).unwrap_or(bounds);
        if let Some(answer) = settled(bounds, target) {
            return Some(answer);
        }
        let nodes_before = self.nodes;
        let answer = self.bound_by_moves(board, safe, target)?;
        *(if answer >= target { &mut bounds.floor } else { &mut bounds.ceiling }) = answer;
        self.proofs.put(board.key(), bounds, self.nodes - nodes_before);
        Some(answer)
    }

    fn bound_by_moves(&mut self, board: Board, safe: u64, target: Value) -> Option<Value> {
        let moves = ordered(board, safe);
        // A move that is already known to be enough saves searching those before it.
        let known = moves.clone().filter_map(|disc| self.proofs.get(board.after(disc).key()));
        let mut best = known.map(|reply| -reply.ceiling).max().unwrap_or(Value::MIN);
        for disc in moves {
            if best >= target {
                break;
            }
            best = best.max(-self.bound(board.after(disc), 1 - target)?);
        }
        Some(best)
    }
}

fn settled(Bounds { floor, ceiling }: Bounds, target: Value) -> Option<Value> {
    (floor >= target).then_some(floor).or((ceiling < target).then_some(ceiling))
}

/// Each of `moves`: those that leave the most threats first, and then the most central.
pub fn ordered(board: Board, moves: u64) -> impl Iterator<Item = u64> + Clone {
    let mut sorted = [(0, 0); COLUMNS];
    let mut count = 0;
    for disc in CENTRE_FIRST.into_iter().map(|index| moves & board::column(index)).filter(|&disc| disc != 0) {
        let threats = board.threats_after(disc);
        let mut place = count;
        while place > 0 && sorted[place - 1].0 < threats {
            sorted[place] = sorted[place - 1];
            place -= 1;
        }
        sorted[place] = (threats, disc);
        count += 1;
    }
    sorted.into_iter().take(count).map(|(_, disc)| disc)
}
