//! The command line.

mod admin_link;
mod command;
mod completions;
mod data;
mod health;
mod output;
mod play;
mod serve;

pub use command::run;
