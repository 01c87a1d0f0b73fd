//! The server's side of open sockets: what waits to be sent, and whose each one is.

mod outbox;
mod switchboard;

pub use outbox::{Answer, CloseReason, Outbox, Sink};
pub use switchboard::{Line, Switchboard};
