//! The server as its clients meet it: real sockets, a real database, the real binary.
//!
//! One test binary, because each one links the whole server. Start at [`harness`].

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod harness;

mod chat;
mod crashes;
mod endings;
mod games;
mod http;
mod late_arrivals;
mod lists;
mod long_polls;
mod matches;
mod moves;
mod odd_input;
mod openapi;
mod operations;
mod players;
mod queue;
mod races;
mod ratings;
#[cfg(unix)]
mod readme;
mod restarts;
mod socket_health;
mod sockets;
