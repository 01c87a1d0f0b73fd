//! Single-thread perft beside cozy-chess: `cargo bench -p boardhall-core --bench perft`.
//!
//! Both copy the board for each move and count the last ply in bulk. They take turns, so that a
//! change in the machine's speed falls on both alike.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use boardhall_core::chess::{Position, Rules};
use cozy_chess::Board;

/// Name, FEN, depth and the published node count.
const CASES: [(&str, &str, u8, u64); 2] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5, 4_865_609),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4, 4_085_603),
];
const ROUNDS: usize = 101;

fn cozy_perft(board: &Board, depth: u8) -> u64 {
    let mut nodes = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            nodes += moves.len() as u64;
            false
        });
    } else {
        board.generate_moves(|moves| {
            for legal in moves {
                let mut next = board.clone();
                next.play_unchecked(legal);
                nodes += cozy_perft(&next, depth - 1);
            }
            false
        });
    }
    nodes
}

/// Millions of nodes a second in one run, which must count exactly `nodes`.
fn speed(nodes: u64, perft: impl FnOnce() -> u64) -> f64 {
    let started = Instant::now();
    let counted = black_box(perft());
    let seconds = started.elapsed().as_secs_f64();
    assert_eq!(counted, nodes);
    nodes as f64 / seconds / 1e6
}

fn median(mut speeds: Vec<f64>) -> f64 {
    speeds.sort_by(f64::total_cmp);
    speeds[speeds.len() / 2]
}

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --all-targets` runs this too, without `--bench`; then only the counts matter.
    let rounds = if std::env::args().any(|argument| argument == "--bench") { ROUNDS } else { 1 };
    let rules = Rules::standard();
    println!("Million nodes a second, median of {rounds}");
    println!("{:<10}{:>6}{:>11}{:>12}{:>7}", "position", "depth", "boardhall", "cozy-chess", "ratio");
    for (name, fen, depth, nodes) in CASES {
        let position = Position::from_fen(&rules, fen)?;
        let board = Board::from_fen(fen, false).map_err(|error| error.to_string())?;
        let round = |_| {
            let ours = speed(nodes, || black_box(&position).perft(black_box(&rules), black_box(depth)));
            let theirs = speed(nodes, || cozy_perft(black_box(&board), black_box(depth)));
            (ours, theirs)
        };
        let (ours, theirs) = (0..rounds).map(round).unzip();
        let (ours, theirs) = (median(ours), median(theirs));
        println!("{name:<10}{depth:>6}{ours:>11.0}{theirs:>12.0}{:>7.2}", ours / theirs);
    }
    Ok(())
}
