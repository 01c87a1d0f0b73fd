//! Chess games to and from Portable Game Notation.
//!
//! ```
//! use boardhall_core::pgn;
//!
//! let file = b"[White \"R\xe9ti\"]\r\n\r\n1. Nf3 {solid} d5 (1... c5) 2. c4!? *";
//! let text = pgn::decode(file);
//! let game = pgn::read(&text).next().ok_or("a blank file")??;
//! assert_eq!(game.moves[2].text, "c2c4");
//!
//! let moves = game.moves.iter().map(|played| (played.notation.as_str(), None));
//! let clean = pgn::write(&[("White", &game.tags[0].1)], &game.options, moves);
//! assert_eq!(clean, "[White \"Réti\"]\n\n1. Nf3 d5 2. c4 *\n\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Custom pieces travel in two tags of this crate's own, such as `[Pieces "A=BN C=RN"]` and
//! `[Promotions "A C R"]`.

mod decode;
mod error;
mod read;
mod replay;
mod setup;
mod tag;
mod tokens;
mod word;
mod write;

pub use decode::{decode, decode_named};
pub use error::PgnError;
pub use read::{read, read_while};
pub use replay::RecordedGame;
pub use write::{AnnotatedMove, write, write_annotated};
