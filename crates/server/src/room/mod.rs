//! Matches in memory. Each has a room with one writer: `state` decides, `live`
//! stores and then tells, `task` feeds it messages, and the `hall` finds it.

mod audience;
mod chat;
mod computer;
mod hall;
mod live;
mod message;
mod presence;
mod state;
mod sweeper;
mod task;

pub use chat::{ChatMode, check_readable, clean_text, own_channel};
pub use hall::{Hall, Services, Subscription};
pub use message::{Request, Responder, Viewer};
pub use state::{Action, ClaimKind, Command, Entrant, Line, Setup, find_game};
