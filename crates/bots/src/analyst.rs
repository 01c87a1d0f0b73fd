//! How a position stands, for reviews and analysis.

use boardhall_core::{AnyGame, CompactString};

use crate::lines::Lines;
use crate::search::{DECIDED, Score, Table, WIN};
use crate::solver::Proofs;
use crate::{any_game, chess, solver};

/// How a position stands for the seat to move. All but an estimate are proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assessment {
    /// In hundredths of a pawn, or of its like in another game.
    Estimate(i32),
    /// A forced win.
    Win {
        /// How many moves the winner needs at most, if that is known.
        moves: Option<u16>,
    },
    /// A draw, with best play.
    Draw,
    /// A forced loss.
    Loss {
        /// How many moves the winner needs at most, if that is known.
        moves: Option<u16>,
    },
}

/// What an [`Analyst`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evaluation {
    /// How the position stands.
    pub assessment: Assessment,
    /// The best move, and the play that is expected after it.
    pub line: Vec<CompactString>,
}

/// Evaluates the positions of one game of two seats at a time. Its tables have a fixed size.
///
/// What it learns from one position helps with the next, above all if a game is taken from its end backwards. Each
/// call of `stop` stands for very roughly 50 µs of work, so counting them gives the same result on any machine.
#[derive(Default)]
pub struct Analyst {
    table: Table,
    proofs: Proofs,
}

impl Analyst {
    /// Forgets the last game. It must be called before a position of another is evaluated.
    pub fn begin_game(&mut self) {
        self.table.begin_search();
    }

    /// Proves the result, in Connect Four on the usual board and in games of lines with few cells left.
    ///
    /// It returns `None` for any other position, for a finished game, and if it is stopped first. `guess` is a move to
    /// try first, such as the one that was played.
    pub fn solve(&mut self, game: &AnyGame, guess: Option<&str>, stop: &mut dyn FnMut() -> bool) -> Option<Evaluation> {
        if game.outcome().is_some() || game.sides().len() != 2 {
            return None;
        }
        if let Some(connect_four) = game.downcast_ref().filter(|&game| solver::applies_to(game)) {
            return solver::solve(connect_four, guess, &mut self.proofs, stop);
        }
        Lines::of(game)?.solve(&mut self.table, stop)
    }

    /// Searches until it is stopped, or has proved the result. It returns `None` for a finished game.
    pub fn estimate(&mut self, game: &AnyGame, stop: &mut dyn FnMut() -> bool) -> Option<Evaluation> {
        if game.outcome().is_some() || game.sides().len() != 2 {
            return None;
        }
        if let Some(chess) = game.downcast_ref() {
            return chess::analyse(chess, &mut self.table, stop);
        }
        match Lines::of(game) {
            Some(lines) => lines.analyse(&mut self.table, stop),
            None => any_game::analyse(game, &mut self.table, stop),
        }
    }
}

impl Assessment {
    /// From the score of a search that has tried every defence.
    pub(crate) fn of_score(score: Score) -> Self {
        let moves = Some(((WIN - score.abs() + 1) / 2) as u16);
        match score {
            _ if score > DECIDED => Self::Win { moves },
            _ if score < -DECIDED => Self::Loss { moves },
            _ => Self::Estimate(score),
        }
    }
}
