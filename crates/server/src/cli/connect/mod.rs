//! `boardhall connect`: a program as a player on a server. It uses only the public API.

mod api;
mod budget;
mod command;
mod lobby;
mod runner;
mod slots;
mod view;
mod wake_ups;

pub use command::Connect;
