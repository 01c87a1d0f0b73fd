//! Connect Four, which is solved on the usual board.

mod board;
mod book;
mod proofs;
mod prover;
mod root;

use board::Board;
use boardhall_core::{ConnectFour, Game};
pub use proofs::Proofs;
use prover::Prover;
use root::Root;

use crate::lines::Lines;
use crate::search::{DECIDED, LONGEST_LINE, Table};
use crate::{Assessment, Choice, Evaluation, Level, Stop};

/// The ordinary search goes first, until it has asked this often whether to stop: some 50,000 positions.
const STOPS_FOR_A_GUESS: u32 = 400;
/// Once the result is proved, this much is spent on its length and its line: some 200,000 positions.
const STOPS_FOR_DETAIL: u32 = 400;

/// Level 5 solves the position if it has time.
pub fn think(
    game: &ConnectFour,
    level: Level,
    seed: u64,
    table: &mut Table,
    proofs: &mut Proofs,
    stop: Stop<'_>,
) -> Option<Choice> {
    let solvable = Board::of(game).filter(|board| level == Level::STRONGEST && board.winning_moves() == 0);
    let (mut asked, mut is_stopped) = (0, false);
    let ((_, mut column), mut score) = Lines::of_connect_four(game)?.search(level, seed, table, &mut || {
        asked += u32::from(solvable.is_some());
        is_stopped = stop();
        is_stopped || asked >= STOPS_FOR_A_GUESS
    })?;
    // A forced move needs no proof.
    if let Some(board) = solvable.filter(|board| !is_stopped && board.safe_moves().count_ones() > 1) {
        let (mut root, mut prover) = (Root::new(board, Some(column)), Prover::new(proofs, stop));
        // What was proved before a stop still counts.
        let _ = root.find_result(&mut prover).and_then(|()| root.find_value(&mut prover));
        column = board::column_of(root.best_disc()?);
        score = score.max(root.floor.signum() * DECIDED).min(root.ceiling().signum() * DECIDED);
    }
    Some(Choice { text: game.write_move(column), score })
}

pub fn applies_to(game: &ConnectFour) -> bool {
    Board::of(game).is_some()
}

/// `None` on any other board, or if stopped before the result is proved.
pub fn solve(game: &ConnectFour, guess: Option<&str>, proofs: &mut Proofs, stop: Stop<'_>) -> Option<Evaluation> {
    let mut board = Board::of(game)?;
    let mut root = Root::new(board, guess.and_then(|text| game.read_move(text).ok()));
    root.find_result(&mut Prover::new(proofs, stop))?;

    let mut asked = 0;
    let mut stop_soon = || {
        asked += 1;
        asked >= STOPS_FOR_DETAIL || stop()
    };
    let mut prover = Prover::new(proofs, &mut stop_soon);
    let mut has_value = root.find_value(&mut prover).is_some();
    let moves = |discs_left: i32| has_value.then(|| (discs_left + 1 - root.floor.abs()) as u16);
    let assessment = match (root.floor, root.ceiling()) {
        (1.., _) => Assessment::Win { moves: moves((board.free + 1) / 2) },
        (_, ..0) => Assessment::Loss { moves: moves(board.free / 2) },
        _ => Assessment::Draw,
    };
    let mut line = Vec::new();
    loop {
        let disc = root.best_disc()?;
        line.push(game.write_move(board::column_of(disc)));
        if !has_value || line.len() == LONGEST_LINE || board.winning_moves() != 0 || board.free == 1 {
            break;
        }
        board = board.after(disc);
        root = Root::new(board, None);
        if root.find_result(&mut prover).is_none() {
            break;
        }
        has_value = root.find_value(&mut prover).is_some();
    }
    Some(Evaluation { assessment, line })
}
