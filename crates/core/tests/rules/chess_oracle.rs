//! Chess beside cozy-chess, an independent move generator, on seeded random play.

use std::collections::HashMap;

use boardhall_core::chess::{Class, Color, Move, Movement, Position, Rules, squares};
use boardhall_core::{Chess, ChessOptions, Game};
use cozy_chess::{self as cozy, Board, Piece};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// The usual start, then positions rich in castling, pins, en passant and promotion.
const STARTS: [&str; 5] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "4k3/1p1p1p1p/8/P1P1P1P1/1p1p1p1p/8/P1P1P1P1/4K3 w - - 0 1",
];
const CLASSES: [Class; 6] = [Class::Pawn, Class::Knight, Class::Bishop, Class::Rook, Class::Queen, Class::King];

fn their_move(ours: Move) -> cozy::Move {
    let [from, to] = [ours.from(), ours.to()].map(|square| cozy::Square::index(square.index()));
    let promotion = ours.promotion().map(|role| role.letter().to_ascii_lowercase().try_into().unwrap());
    cozy::Move { from, to, promotion }
}

fn their_moves(board: &Board) -> Vec<cozy::Move> {
    let mut moves = Vec::new();
    board.generate_moves(|some| {
        moves.extend(some);
        false
    });
    moves
}

fn their_victim(board: &Board, legal: cozy::Move) -> Option<Piece> {
    let pawn_takes = board.piece_on(legal.from) == Some(Piece::Pawn) && legal.from.file() != legal.to.file();
    let enemy = board.piece_on(legal.to).filter(|_| board.color_on(legal.to) != Some(board.side_to_move()));
    enemy.or(pawn_takes.then_some(Piece::Pawn))
}

fn their_attacks(board: &Board, from: cozy::Square) -> u64 {
    let bishop = cozy::get_bishop_moves(from, board.occupied());
    let rook = cozy::get_rook_moves(from, board.occupied());
    board.piece_on(from).map_or(0, |piece| match piece {
        Piece::Pawn => cozy::get_pawn_attacks(from, board.color_on(from).unwrap()).0,
        Piece::Knight => cozy::get_knight_moves(from).0,
        Piece::Bishop => bishop.0,
        Piece::Rook => rook.0,
        Piece::Queen => bishop.0 | rook.0,
        Piece::King => cozy::get_king_moves(from).0,
    })
}

fn sorted(moves: impl IntoIterator<Item = cozy::Move>) -> Vec<String> {
    let mut texts: Vec<_> = moves.into_iter().map(|legal| legal.to_string()).collect();
    texts.sort();
    texts
}

/// Compares the moves and what they take, and returns ours.
fn same_moves(rules: &Rules, position: &Position, board: &Board) -> Vec<Move> {
    let (mut all, mut forcing) = (Vec::new(), Vec::new());
    position.for_each_move(rules, |legal| all.push(legal));
    position.for_each_capture_or_promotion(rules, |legal| forcing.push(their_move(legal)));

    let mut theirs = their_moves(board);
    assert_eq!(sorted(all.iter().copied().map(their_move)), sorted(theirs.clone()), "{board:#}");
    assert_eq!(position.count_moves(rules) as usize, theirs.len(), "{board:#}");
    theirs.retain(|&legal| legal.promotion.is_some() || their_victim(board, legal).is_some());
    assert_eq!(sorted(forcing), sorted(theirs), "{board:#}");
    for &legal in &all {
        let victim = position.victim(legal).map(|role| role.letter().to_ascii_lowercase());
        assert_eq!(victim, their_victim(board, their_move(legal)).map(char::from), "{legal:?} in {board:#}");
    }
    all
}

fn same_board(rules: &Rules, position: &Position, board: &Board) {
    // Through FEN, which covers the rights, the counters and a key that is worked out afresh.
    assert_eq!(*position, Position::from_fen(rules, &format!("{board:#}")).unwrap(), "{board:#}");
    assert_eq!(position.in_check(rules), !board.checkers().is_empty(), "{board:#}");
    for (color, their_color) in [Color::White, Color::Black].into_iter().zip(cozy::Color::ALL) {
        assert_eq!(position.side(color), board.colors(their_color).0, "{board:#}");
        assert_eq!(position.king(color).index(), board.king(their_color) as usize, "{board:#}");
        for (class, piece) in CLASSES.into_iter().zip(Piece::ALL) {
            let fairies = position.pieces(color, Class::Fairy);
            let theirs = board.colored_pieces(their_color, piece).0;
            assert_eq!(position.pieces(color, class), theirs & !fairies, "{board:#}");
        }
    }
    for (square, theirs) in squares(!0).zip(cozy::Square::ALL) {
        assert_eq!(position.attacks_from(rules, square), their_attacks(board, theirs), "{square} in {board:#}");
    }
}

fn same_null_move(rules: &Rules, position: &Position, board: &Board) {
    let theirs = board.null_move().map(|passed| Position::from_fen(rules, &format!("{passed:#}")).unwrap());
    let ours = position.after_null_move(rules);
    assert_eq!(ours.map(|passed| passed.key()), theirs.map(|passed| passed.key()), "{board:#}");
}

fn play_beside(rules: &Rules, mut board: Board, choices: &[Index]) {
    let mut position = Position::from_fen(rules, &format!("{board:#}")).unwrap();
    let mut boards_by_key = HashMap::new();
    for choice in choices {
        same_board(rules, &position, &board);
        same_null_move(rules, &position, &board);
        let first = boards_by_key.entry(position.key()).or_insert_with(|| board.clone());
        assert!(first.same_position(&board), "{first:#} has the key of {board:#}");

        let moves = same_moves(rules, &position, &board);
        // The oracle's clock stops at 100.
        if moves.is_empty() || position.quiet_plies() == 100 {
            break;
        }
        let legal = *choice.get(&moves);
        position.apply(rules, legal);
        board.play(their_move(legal));
    }
}

/// A Chess960 start with only kings, rooks and pawns, so that random play often castles.
fn ready_to_castle(number: u32) -> Board {
    let mut builder = cozy::BoardBuilder::chess960_startpos(number);
    for square in &mut builder.board {
        square.take_if(|(piece, _)| matches!(piece, Piece::Knight | Piece::Bishop | Piece::Queen));
    }
    builder.build().unwrap()
}

fn choices() -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), 1..120)
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn standard_chess_agrees_with_the_oracle(fen in select(&STARTS[..]), choices in choices()) {
        play_beside(&Rules::standard(), fen.parse().unwrap(), &choices);
    }

    #[test]
    fn chess960_agrees_with_the_oracle(seed: u64, choices in choices()) {
        let options = ChessOptions { variant: Some("chess960".to_owned()), ..ChessOptions::default() };
        let game = Chess::start(&options, seed)?;
        let placement = |fen: String| fen.split(' ').next().map(str::to_owned);
        let ours = placement(game.position());
        let board = (0..960).map(Board::chess960_startpos).find(|board| placement(board.to_string()) == ours).unwrap();
        same_board(game.rules(), game.current(), &board);
        play_beside(game.rules(), board, &choices);
    }

    #[test]
    fn castling_from_any_files_agrees_with_the_oracle(number in 0..960_u32, choices in choices()) {
        play_beside(&Rules::standard().with_chess960_castling(), ready_to_castle(number), &choices);
    }

    #[test]
    fn orthodox_pieces_treated_as_fairies_agree_with_the_oracle(fen in select(&STARTS[..]), choices in choices()) {
        // The leap adds no square to the ride, but takes the piece off the fast path.
        let rook = Movement::default().ride(1, 0).leap(1, 0);
        let bishop = Movement::default().ride(1, 1).leap(1, 1);
        let rules = Rules::standard().with_piece('R', rook).unwrap().with_piece('B', bishop).unwrap();
        play_beside(&rules, fen.parse().unwrap(), &choices);
    }
}
