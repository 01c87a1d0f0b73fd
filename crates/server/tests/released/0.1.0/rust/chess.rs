//! `boardhall_core::chess`.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Not;

use boardhall_core::chess::{
    self, Bitboard, Chess, ChessOptions, Class, Color, Draws, FenError, IllegalMove, Move, Movement, Position, Role,
    Rules, Square,
};
use boardhall_core::{CompactString, Game, MoveError};
use serde::Serialize;
use serde::de::DeserializeOwned;

const _: Bitboard = 0_u64;
const _: fn(boardhall_core::Chess, boardhall_core::ChessOptions) -> (Chess, ChessOptions) =
    |game, options| (game, options);

fn squares(set: Bitboard) -> impl Iterator<Item = Square> {
    chess::squares(set)
}

implements!(FenError: Copy + Eq + Error + Send + Sync);
const _: fn(usize) -> FenError = FenError::FieldCount;
const _: fn(usize) -> FenError = FenError::RankCount;
const _: fn(u8) -> FenError = FenError::RankLength;
const _: fn(char) -> FenError = FenError::UnknownPiece;
const _: FenError = FenError::Turn;
const _: fn(char) -> FenError = FenError::Castling;
const _: fn(u8) -> FenError = FenError::EnPassant;
const _: fn(&'static str) -> FenError = FenError::Counter;
const _: fn(Color, u32) -> FenError = FenError::KingCount;
const _: fn(Square) -> FenError = FenError::PawnOnBackRank;
const _: fn(Color) -> FenError = FenError::WaitingSideInCheck;

implements!(Chess: Game<Options = ChessOptions, Move = Move>);
const _: fn(&Chess) -> &Rules = Chess::rules;
const _: fn(&Chess) -> &Position = Chess::current;
const _: fn(&Chess) -> &[u64] = Chess::earlier_keys;
const _: fn(&Chess) -> Option<[u8; 2]> = Chess::checks_left;
const _: fn(&Chess) -> Bitboard = Chess::hill;

implements!(IllegalMove: Clone + Eq + Error + Send + Sync);
const _: fn(Square) -> IllegalMove = IllegalMove::EmptySquare;
const _: fn(Square, Color) -> IllegalMove = IllegalMove::NotYourPiece;
const _: fn(Square, String) -> IllegalMove = IllegalMove::WrongPiece;
const _: fn(String, Square, Square) -> IllegalMove = IllegalMove::CannotMove;
const _: fn(String, Square, Square) -> IllegalMove = IllegalMove::Blocked;
const _: fn(Square, Square) -> IllegalMove = IllegalMove::NothingToCapture;
const _: fn(Color, String, Square) -> IllegalMove = IllegalMove::Unreachable;
const _: fn(Color, Square) -> IllegalMove = IllegalMove::OwnPiece;
const _: IllegalMove = IllegalMove::KingInCheck;
const _: fn(String) -> IllegalMove = IllegalMove::PromotionChoice;
const _: IllegalMove = IllegalMove::NotAPromotion;
const _: fn(Color) -> IllegalMove = IllegalMove::NoCastlingRight;
const _: fn(Square) -> IllegalMove = IllegalMove::CastlingBlocked;
const _: IllegalMove = IllegalMove::CastlingOutOfCheck;
const _: fn(Square) -> IllegalMove = IllegalMove::CastlingThroughCheck;

implements!(Move: Copy + Debug + Eq + Hash + Send + Sync);
const _: fn(Move) -> Square = Move::from;
const _: fn(Move) -> Square = Move::to;
const _: fn(Move) -> Option<Role> = Move::promotion;
const _: fn(Move, &Rules) -> CompactString = Move::uci;

implements!(ChessOptions: Clone + Debug + Default + Eq + Serialize + DeserializeOwned + Send + Sync);
const _: fn(Option<String>, Draws, Option<String>, BTreeMap<String, String>, Option<Vec<char>>) -> ChessOptions =
    |variant, draws, position, pieces, promotions| ChessOptions { variant, draws, position, pieces, promotions };

implements!(Draws: Copy + Debug + Default + Eq + Serialize + DeserializeOwned + Send + Sync);
const _: fn(Draws) = |value| match value {
    Draws::Automatic | Draws::Claim => {}
};

implements!(Position: Copy + Debug + Eq + Send + Sync);
const _: fn(&Rules, &str) -> Result<Position, FenError> = Position::from_fen;
const _: fn(&Position) -> String = Position::fen;
const _: fn(&Position, &Rules, Color) -> bool = Position::can_mate;
const _: fn(&Position, &Rules) -> u32 = Position::count_moves;
const _: fn(&Position, &Rules, u8) -> u64 = Position::perft;
const _: fn(&Position) -> Color = Position::turn;
const _: fn(&Position) -> u16 = Position::quiet_plies;
const _: fn(&Position) -> u64 = Position::key;
const _: fn(&Position, &Rules) -> bool = Position::in_check;
const _: fn(&mut Position, &Rules, Move) = Position::apply;
const _: fn(&Position, &Rules) -> Option<Position> = Position::after_null_move;
const _: fn(&Position, Move) -> Option<Role> = Position::victim;
const _: fn(&Position, &Rules, Square) -> Bitboard = Position::attacks_from;
const _: fn(&Position, Square) -> Option<Role> = Position::role_at;
const _: fn(&Position, Color) -> Bitboard = Position::side;
const _: fn(&Position, Color, Class) -> Bitboard = Position::pieces;
const _: fn(&Position, Color) -> Square = Position::king;
const _: fn(&Position, &Rules, &str) -> Result<Move, MoveError> = Position::read_move;
const _: fn(&Position, &Rules, Move) -> CompactString = Position::san;

fn position_for_each_move(position: &Position, rules: &Rules, visit: impl FnMut(Move)) {
    Position::for_each_move(position, rules, visit)
}

fn position_for_each_capture_or_promotion(position: &Position, rules: &Rules, visit: impl FnMut(Move)) {
    Position::for_each_capture_or_promotion(position, rules, visit)
}

implements!(Class: Copy + Debug + Eq + Send + Sync);
const _: fn(Class) = |value| match value {
    Class::Pawn | Class::Knight | Class::Bishop | Class::Rook | Class::Queen | Class::King | Class::Fairy => {}
};

implements!(Movement: Clone + Debug + Default + Eq + Send + Sync);
const _: fn(Movement, u8, u8) -> Movement = Movement::leap;
const _: fn(Movement, u8, u8) -> Movement = Movement::ride;

implements!(Role: Copy + Debug + Eq + Hash + Send + Sync);
const _: fn(Role) -> Class = Role::class;
const _: fn(Role) -> char = Role::letter;

implements!(Rules: Clone + Debug + Send + Sync);
const _: fn() -> Rules = Rules::standard;
const _: fn(Rules) -> Rules = Rules::with_chess960_castling;
const _: fn(Rules, char, Movement) -> Option<Rules> = Rules::with_piece;
const _: fn(Rules, &str) -> Option<Rules> = Rules::with_promotions;
const _: fn(&Rules, Role, Square, Bitboard) -> Bitboard = Rules::attacks;

fn rules_roles(rules: &Rules) -> impl Iterator<Item = Role> {
    Rules::roles(rules)
}

implements!(Color: Copy + Debug + Eq + Hash + Not<Output = Color> + Display + Send + Sync);
const _: fn(Color) = |value| match value {
    Color::White | Color::Black => {}
};

implements!(Square: Copy + Eq + Hash + Display + Debug + Send + Sync);

const fn square_index(square: Square) -> usize {
    Square::index(square)
}

const fn square_bit(square: Square) -> Bitboard {
    Square::bit(square)
}

const fn square_file(square: Square) -> u8 {
    Square::file(square)
}

const fn square_rank(square: Square) -> u8 {
    Square::rank(square)
}
