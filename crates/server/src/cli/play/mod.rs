//! `boardhall play`: people, or one person and the computer, at a terminal with no server.

mod colours;
mod computer;
mod game;
mod keyboard;
mod messages;
mod run;

pub use run::{PLAY_COMMAND, play, play_command};
