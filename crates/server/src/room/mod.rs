//! Matches in memory. Each has a room with one writer: `state` decides, `live`
//! stores and then tells, `task` feeds it messages, and the `hall` finds it.

mod audience;
mod chat;
mod computer;
mod hall;
mod live;
mod message;
mod presence;
mod services;
mod state;
mod subscription;
mod sweeper;
mod task;

pub use chat::{ChatMode, check_readable, clean_text, own_channel};
pub use hall::{Hall, Inbox};
pub use message::{Body, Message, Request, Responder, Viewer, WatcherId};
pub use services::Services;
pub use state::{Action, ClaimKind, Command, Entrant, Line, MatchState, Setup, Sketch, find_game};
pub use subscription::Subscription;
