//! The rules, as a player would check them.
#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod catalogue;
mod chess_endings;
mod chess_moves;
mod chess_notation;
mod chess_oracle;
mod chess_perft;
mod chess_pieces;
mod chess_positions;
mod chess_random_games;
mod chess_referee;
mod chess_reference;
mod chess_variants;
mod connect_four;
mod data;
mod history;
mod pgn_export;
mod pgn_import;
mod pgn_reference;
mod properties;
mod referee;
mod reference;
mod table;
mod tic_tac_toe;
