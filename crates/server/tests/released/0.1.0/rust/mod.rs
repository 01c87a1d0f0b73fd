//! Every public item of 0.1.0.
//!
//! A function is assigned to a pointer of its exact type or, if it is generic or returns `impl Trait`, called.
//! A struct or enum without `#[non_exhaustive]` is built or matched in full, since a user may do the same.

mod bots;
mod chess;
mod grid_games;
mod loadgen;
mod outside_game;
mod pgn;
mod rules;
mod server;
