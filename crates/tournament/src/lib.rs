#![doc = include_str!("../README.md")]

pub mod arena;
mod crosstable;
pub mod knockout;
mod matching;
pub mod round_robin;
pub mod standings;
pub mod swiss;
pub mod trf;

pub use crosstable::{Board, Bye, Colour, Crosstable, Entry, Outcome, Round};
