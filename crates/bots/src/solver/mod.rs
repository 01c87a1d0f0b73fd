//! Connect Four. On the usual board, level 5 solves the position if it has time.

mod board;
mod proofs;
mod prover;

use board::{Board, Value};
use boardhall_core::{ConnectFour, Game};
pub use proofs::Proofs;
use prover::Prover;

use crate::lines::Lines;
use crate::search::{DECIDED, Score, Table};
use crate::{Choice, Level, Stop};

/// The ordinary search goes first, until it has asked this often whether to stop: some 50,000 positions.
const STOPS_FOR_A_GUESS: u32 = 400;
/// Wins within this many of the winner's moves are looked for first, as that is far cheaper than solving.
const QUICK_WIN: Value = 8;

pub fn think(
    game: &ConnectFour,
    level: Level,
    seed: u64,
    table: &mut Table,
    proofs: &mut Proofs,
    stop: Stop<'_>,
) -> Option<Choice> {
    let solvable = Board::of(game).filter(|board| level == Level::STRONGEST && !board.can_win_at_once());
    let (mut asked, mut is_stopped) = (0, false);
    let ((_, mut column), mut score) = Lines::of_connect_four(game)?.search(level, seed, table, &mut || {
        asked += u32::from(solvable.is_some());
        is_stopped = stop();
        is_stopped || asked >= STOPS_FOR_A_GUESS
    })?;
    // A forced move needs no proof.
    if let Some(board) = solvable.filter(|board| !is_stopped && board.safe_moves().count_ones() > 1) {
        let mut root = Root::new(board, column);
        // What was proved before a stop still counts.
        let _ = root.solve(&mut Prover::new(proofs, stop));
        (column, score) = (root.best_column()?, root.corrected(score));
    }
    Some(Choice { text: game.write_move(column), score })
}

struct RootMove {
    disc: u64,
    ceiling: Value,
}

/// What has been proved so far about the position to move in.
struct Root {
    board: Board,
    /// The first is worth at least `floor`. It is the guess until another is proved better.
    moves: Vec<RootMove>,
    floor: Value,
}

impl Root {
    fn new(board: Board, guess: u8) -> Self {
        let unproved = |disc| RootMove { disc, ceiling: (board.free - 1) / 2 };
        let mut moves: Vec<_> = prover::ordered(board, board.safe_moves()).map(unproved).collect();
        moves.sort_by_key(|candidate| board::column_of(candidate.disc) != guess);
        Self { board, moves, floor: -((board.free - 2) / 2) }
    }

    /// Closes in on the value, asking first what is cheapest and then what matters most.
    fn solve(&mut self, prover: &mut Prover<'_>) -> Option<()> {
        for win in (1..=self.ceiling()).rev().take(QUICK_WIN as usize - 1) {
            self.test(prover, win)?;
            self.test(prover, 1 - win)?;
        }
        self.test(prover, 0)?;
        self.test(prover, 1)?;
        // The result is known. What remains is to win soonest, or lose latest.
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

    fn ceiling(&self) -> Value {
        self.moves.iter().map(|candidate| candidate.ceiling).fold(self.floor, Value::max)
    }

    /// The first move, unless it is known to lose and another is not.
    fn best_column(&self) -> Option<u8> {
        let best = self.moves.iter().find(|candidate| candidate.ceiling >= 0).or(self.moves.first())?;
        Some(board::column_of(best.disc))
    }

    /// The ordinary search's score, brought into line with what is proved.
    fn corrected(&self, score: Score) -> Score {
        score.max(self.floor.signum() * DECIDED).min(self.ceiling().signum() * DECIDED)
    }
}
