//! One room, as a plain value with no task of its own. Whoever locks its shard runs it, and it never awaits.
//!
//! A room waits for at most one thing at a time, such as a write's receipt, and meanwhile keeps new input in its
//! backlog. So each match has one writer and one order of events. Start at `requests`, then `commands`.

mod chat;
mod commands;
mod crowd;
mod loading;
mod progress;
mod requests;
mod state;
mod timers;
mod unloading;

pub use state::{Input, Maintenance, Room, RoomOutput};
pub use timers::LOOK_AHEAD;
