//! Well-known counts of move sequences.

use boardhall_core::chess::{Movement, Rules};

use crate::table::{fairy_rules, perft};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

const ORTHODOX: [(&str, u8, u64); 5] = [
    (START, 5, 4_865_609),
    (KIWIPETE, 4, 4_085_603),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 3, 62_379),
];

#[test]
fn orthodox_chess() {
    for (fen, depth, nodes) in ORTHODOX {
        assert_eq!(perft(&Rules::standard(), fen, depth), nodes, "{fen}");
    }
}

#[test]
fn orthodox_pieces_count_the_same_when_treated_as_fairies() {
    // The leap adds no square to the ride, but takes the piece off the fast path.
    let disguised = |step: (u8, u8)| Movement::default().ride(step.0, step.1).leap(step.0, step.1);
    let rules = Rules::standard().with_piece('R', disguised((1, 0))).unwrap();
    let rules = rules.with_piece('B', disguised((1, 1))).unwrap();
    for (fen, depth, nodes) in &ORTHODOX[2..] {
        assert_eq!(perft(&rules, fen, *depth), *nodes, "{fen}");
    }
}

#[test]
fn chess960() {
    let fen = "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9";
    assert_eq!(perft(&Rules::standard().with_chess960_castling(), fen, 4), 326_672);
}

#[test]
fn a_royal_knight() {
    let fen = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -";
    assert_eq!(perft(&fairy_rules("knightmate").unwrap(), fen, 3), 12_310);
}

#[test]
fn the_pawn_cannot_be_redefined_nor_promoted_to_a_king() {
    assert!(Rules::standard().with_piece('P', Movement::default()).is_none());
    assert!(Rules::standard().with_promotions("QK").is_none());
}
