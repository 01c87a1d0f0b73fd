//! The crate's public interface.
#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod brute_force;
mod formats;
mod reference;
mod simulation;
mod swiss;
mod trf;
