//! Exact rules for chess, Connect Four and tic-tac-toe behind one trait.
//!
//! The crate is pure: it has no I/O, clock, async or random source.
//!
//! A host that learns at run time which game is wanted uses a [`Catalogue`], and plays an
//! [`AnyGame`] in text:
//!
//! ```
//! use boardhall_core::{Catalogue, Reason};
//! use serde_json::json;
//!
//! let catalogue = Catalogue::standard();
//! let chess = catalogue.find("Chess").ok_or("no such game")?;
//! let mut game = chess.start(&json!({"draws": "claim"}), 0)?;
//!
//! let refusal = game.play("b1b3").unwrap_err();
//! assert_eq!(refusal.to_string(), "a knight cannot move from b1 to b3");
//!
//! for text in ["f3", "e7e5", "g4"] {
//!     game.play(text)?;
//! }
//! let last = game.play("d8h4")?;
//! assert_eq!(last.notation, "Qh4#");
//! assert_eq!(last.outcome.map(|end| end.reason), Some(Reason::Checkmate));
//! println!("{}", chess.draw(&game.board()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A search uses the [`Game`] trait and its typed moves:
//!
//! ```
//! use boardhall_core::{ConnectFour, Game};
//!
//! fn sequences<G: Game>(game: &G, depth: u32) -> u64 {
//!     if depth == 0 {
//!         return 1;
//!     }
//!     let mut total = 0;
//!     game.for_each_move(|legal| {
//!         let mut next = game.clone();
//!         next.apply(legal);
//!         total += sequences(&next, depth - 1);
//!     });
//!     total
//! }
//!
//! let game = ConnectFour::start(&Default::default(), 0)?;
//! assert_eq!(sequences(&game, 3), 343);
//! # Ok::<(), boardhall_core::OptionsError>(())
//! ```

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod any_game;
mod board;
mod catalogue;
pub mod chess;
mod error;
mod game;
mod grid;
mod hash;
mod history;
mod options;
pub mod pgn;

pub use any_game::{AnyGame, Played};
pub use board::Board;
pub use catalogue::{Catalogue, GameKind};
pub use chess::{Chess, ChessOptions};
pub use compact_str::CompactString;
pub use error::{MoveError, OptionsError};
pub use game::{Game, Outcome, Reason, Seat};
pub use grid::{ConnectFour, ConnectFourOptions, Direction, TicTacToe, TicTacToeOptions};
pub use history::{History, Step};
pub use options::{OptionInfo, OptionKind};
