//! What has been proved so far about the position to move in.

use super::board::{self, Board, Value};
use super::book;
use super::prover::{self, Prover};

/// Wins within this many of the winner's moves are looked for first, as that is far cheaper than solving.
const QUICK_WIN: Value = 8;

struct RootMove {
    disc: u64,
    ceiling: Value,
}

pub struct Root {
    board: Board,
    /// The first is worth at least `floor`. It is the guess until another is proved better.
    moves: Vec<RootMove>,
    pub floor: Value,
}

impl Root {
    /// `guess` is the column to try first.
    pub fn new(board: Board, guess: Option<u8>) -> Self {
        let (discs, floor, ceiling) = match (board.winning_moves(), board.safe_moves()) {
            (0, 0) => (board.blocks_or_any(), -(board.free / 2), -(board.free / 2)),
            (0, safe) => (safe, -((board.free - 2) / 2), book::value(board).unwrap_or((board.free - 1) / 2)),
            (wins, _) => (wins, (board.free + 1) / 2, (board.free + 1) / 2),
        };
        let mut moves: Vec<_> = prover::ordered(board, discs).map(|disc| RootMove { disc, ceiling }).collect();
        moves.sort_by_key(|candidate| Some(board::column_of(candidate.disc)) != guess);
        Self { board, moves, floor }
    }

    /// Proves a win, a draw or a loss, asking first what is cheapest.
    pub fn find_result(&mut self, prover: &mut Prover<'_>) -> Option<()> {
        for win in (1..=(self.board.free - 1) / 2).rev().take(QUICK_WIN as usize - 1) {
            self.test(prover, win)?;
            self.test(prover, 1 - win)?;
        }
        self.test(prover, 0)?;
        self.test(prover, 1)
    }

    /// Goes on to find how to win soonest, or lose latest.
    pub fn find_value(&mut self, prover: &mut Prover<'_>) -> Option<()> {
        while self.floor < self.ceiling() {
            self.test(prover, (self.floor + self.ceiling() + 1).div_euclid(2))?;
        }
        Some(())
    }

    /// Finds a move that is worth `target`, or proves that there is none.
    fn test(&mut self, prover: &mut Prover<'_>, target: Value) -> Option<()> {
        for index in 0..self.moves.len() {
            let candidate = &mut self.moves[index];
            if self.floor < target && target <= candidate.ceiling {
                let bound = -prover.bound(self.board.after(candidate.disc), 1 - target)?;
                if bound < target {
                    candidate.ceiling = bound;
                } else {
                    self.floor = bound;
                    self.moves[..=index].rotate_right(1);
                }
            }
        }
        Some(())
    }

    pub fn ceiling(&self) -> Value {
        self.moves.iter().map(|candidate| candidate.ceiling).fold(self.floor, Value::max)
    }

    /// The first move, unless it is known to lose and another is not.
    pub fn best_disc(&self) -> Option<u64> {
        self.moves.iter().find(|candidate| candidate.ceiling >= 0).or(self.moves.first()).map(|best| best.disc)
    }
}
