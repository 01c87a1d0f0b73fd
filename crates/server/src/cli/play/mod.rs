//! `boardhall play`: people, or one person and the computer, at a terminal with no server.

mod colours;
mod computer;
mod flags;
mod game;
mod keyboard;
mod messages;
mod run;

pub use flags::{PLAY_COMMAND, play_command, with_canonical_game};
pub use run::play;
