//! The rules, as a player would check them.
#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod catalogue;
mod chess_endings;
mod chess_moves;
mod chess_notation;
mod chess_oracle;
mod chess_perft;
mod chess_positions;
mod connect_four;
mod properties;
mod reference;
mod table;
mod tic_tac_toe;
