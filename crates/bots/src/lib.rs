//! Computer opponents for any game of [`boardhall_core`], at five levels, and an [`Analyst`] that says how a position stands.
//!
//! The crate is pure: the caller gives the seed, and says when to stop.
//!
//! ```
//! use std::time::{Duration, Instant};
//!
//! use boardhall_bots::{Bot, Level};
//! use boardhall_core::Catalogue;
//!
//! let mut game = Catalogue::standard().find("chess").ok_or("no chess")?.start(&Default::default(), 0)?;
//! for played in ["f3", "e5", "g4"] {
//!     game.play(played)?;
//! }
//! let until = Instant::now() + Duration::from_millis(100);
//! let chosen = Bot::default().choose(&game, Level::STRONGEST, 7, &mut || Instant::now() >= until);
//! assert_eq!(chosen.as_deref(), Some("d8h4"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyst;
mod any_game;
mod chess;
mod level;
mod lines;
mod search;
mod solver;

pub use analyst::{Analyst, Assessment, Evaluation};
use boardhall_core::{AnyGame, CompactString, Seat};
pub use level::Level;
use search::{Score, Table};
use solver::Proofs;

/// Asked every few hundred positions.
type Stop<'a> = &'a mut dyn FnMut() -> bool;

/// A player of any game. Its tables have a fixed size, so keep one for each thread rather than each game.
#[derive(Default)]
pub struct Bot {
    table: Table,
    proofs: Proofs,
}

/// The outcome of thinking.
struct Choice {
    text: CompactString,
    /// For the seat to move.
    score: Score,
}

impl Bot {
    /// A move for the seat whose turn it is, or `None` if the game is over.
    ///
    /// It thinks until `stop` first answers true, or until its level has seen enough.
    pub fn choose(
        &mut self,
        game: &AnyGame,
        level: Level,
        seed: u64,
        stop: &mut dyn FnMut() -> bool,
    ) -> Option<CompactString> {
        self.think(game, level, seed, stop).map(|choice| choice.text)
    }

    /// Whether `seat` would rather draw than play on: only when it stands worse, or cannot win.
    pub fn accepts_draw(&mut self, game: &AnyGame, seat: Seat, stop: &mut dyn FnMut() -> bool) -> bool {
        const CLEARLY_WORSE: Score = -100;
        let sign = if game.turn() == seat { 1 } else { -1 };
        !game.can_win(seat)
            || self.think(game, Level::STRONGEST, 0, stop).is_some_and(|choice| sign * choice.score <= CLEARLY_WORSE)
    }

    fn think(&mut self, game: &AnyGame, level: Level, seed: u64, stop: Stop<'_>) -> Option<Choice> {
        if game.outcome().is_some() {
            return None;
        }
        if let Some(chess) = game.downcast_ref() {
            return chess::think(chess, level, seed, &mut self.table, stop);
        }
        if let Some(connect_four) = game.downcast_ref() {
            return solver::think(connect_four, level, seed, &mut self.table, &mut self.proofs, stop);
        }
        if let Some(tic_tac_toe) = game.downcast_ref() {
            return lines::think(tic_tac_toe, level, seed, &mut self.table, stop);
        }
        any_game::think(game, level, seed, &mut self.table, stop)
    }
}
