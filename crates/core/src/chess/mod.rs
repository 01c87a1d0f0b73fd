//! Chess.
//!
//! [`Chess`] is a whole game, with its history and its draws. Beneath it, a [`Position`] is a
//! small copyable board that generates legal moves under a set of [`Rules`], in which pieces
//! are data:
//!
//! ```
//! use boardhall_core::chess::{Movement, Position, Rules};
//!
//! let chancellor = Movement::default().ride(1, 0).leap(2, 1);
//! let rules = Rules::standard().with_piece('C', chancellor).ok_or("bad letter")?;
//! let fen = "rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq - 0 1";
//! assert_eq!(Position::from_fen(&rules, fen)?.perft(&rules, 2), 484);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attacks;
mod betza;
mod castling;
mod checks;
mod fen;
mod game;
mod illegal;
mod material;
mod movegen;
mod moves;
mod options;
mod piece_set;
mod position;
mod read;
mod rules;
mod square;
mod variant;
mod write;

pub use fen::FenError;
pub use game::Chess;
pub use illegal::IllegalMove;
pub use moves::Move;
pub use options::{ChessOptions, Draws};
pub use position::Position;
pub use rules::{Class, Movement, Role, Rules};
pub use square::{Bitboard, Color, Square, squares};
