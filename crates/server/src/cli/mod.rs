//! The command line.

mod admin_link;
mod command;
mod completions;
mod connect;
mod contest;
mod data;
mod game_flags;
mod health;
mod output;
mod play;
mod programs;
mod serve;
mod signals;

pub use command::run;
