//! How the pieces move, and why a move is refused.

use crate::table::{chess, drawing, new_chess, play, refusal};

#[test]
fn a_knight_move_passes_the_turn() {
    let mut game = new_chess();
    let played = play(&mut game, "b1c3");
    assert_eq!((played.seat, &*played.text, &*played.notation), (0, "b1c3", "Nc3"));
    assert_eq!(game.sides()[usize::from(game.turn())], "black");
    let board = [
        "8 r n b q k b n r",
        "7 p p p p p p p p",
        "6 . . . . . . . .",
        "5 . . . . . . . .",
        "4 . . . . . . . .",
        "3 . . N . . . . .",
        "2 P P P P P P P P",
        "1 R . B Q K B N R",
        "  a b c d e f g h",
    ];
    assert_eq!(drawing(&game), board.join("\n") + "\n");
}

#[test]
fn a_refused_move_says_why() {
    for (text, cause) in [
        ("e7e5", "the piece on e7 is Black's, and it is White's turn"),
        ("e5", "it is White's turn, and White has no pawn that can move to e5"),
        ("b1b3", "a knight cannot move from b1 to b3"),
        ("e4e5", "there is no piece on e4"),
        ("a1a4", "the rook on a1 is blocked on its way to a4"),
        ("g1e2", "White cannot capture its own piece on e2"),
        ("e2d3", "the pawn on e2 has nothing that it may capture on d3"),
        ("Bg1f3", "the piece on g1 is not a bishop"),
        ("e2e4q", "only a pawn that reaches the last rank can promote"),
        ("O-O", "castling is blocked by the piece on f1"),
        ("e2e9", "\"e2e9\" is not a move: expected UCI or SAN, such as g1f3 or Nf3"),
    ] {
        assert_eq!(refusal(&new_chess(), text), cause);
    }
}

#[test]
fn the_king_may_not_be_left_in_check() {
    let game = chess("3rr1k1/8/8/8/8/8/4N3/4K3 w - -");
    for text in ["e2c3", "Nc3", "Kd1"] {
        assert_eq!(refusal(&game, text), "the king would be in check");
    }
}

#[test]
fn castling_moves_both_pieces_and_uses_up_the_right() {
    let mut game = chess("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1");
    assert_eq!(play(&mut game, "O-O").captured, None);
    assert_eq!(play(&mut game, "O-O-O").text, "e8c8");
    assert_eq!(game.position(), "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
}

#[test]
fn castling_is_not_out_of_through_or_into_check() {
    for (rank_8, cause) in [
        ("k3r3", "the king cannot castle out of check"),
        ("k4r2", "the king cannot castle: it would be in check on f1"),
        ("k5r1", "the king cannot castle: it would be in check on g1"),
    ] {
        assert_eq!(refusal(&chess(&format!("{rank_8}/8/8/8/8/8/8/4K2R w K -")), "e1g1"), cause);
    }
}

#[test]
fn a_rook_that_has_moved_cannot_castle() {
    let mut game = chess("4k3/8/8/8/8/8/8/R3K2R w KQ -");
    play(&mut game, "Rh2 Ke7 Rh1 Ke8");
    assert_eq!(refusal(&game, "O-O"), "White has no right to castle on that side");
    assert_eq!(play(&mut game, "O-O-O").text, "e1c1");
}

#[test]
fn en_passant_is_open_for_one_move() {
    let mut game = new_chess();
    play(&mut game, "e4 a6 e5 d5");
    assert!(game.position().ends_with(" w KQkq d6 0 3"));
    let capture = game.preview("exd6 e.p.").unwrap();
    assert_eq!((&*capture.notation, capture.captured), ("exd6", Some('p')));
    play(&mut game, "h3 h6");
    assert_eq!(refusal(&game, "e5d6"), "the pawn on e5 has nothing that it may capture on d6");
}

#[test]
fn a_pawn_must_say_what_it_promotes_to() {
    let game = chess("3r4/4P3/8/8/8/8/8/k3K3 w - -");
    for text in ["e7e8", "e8=K"] {
        assert_eq!(refusal(&game, text), "the pawn must promote: add one of the letters QRBN");
    }
    let played = game.preview("e7d8n").unwrap();
    assert_eq!((&*played.notation, played.captured), ("exd8=N", Some('r')));
}
