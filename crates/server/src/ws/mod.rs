//! The WebSocket. The `transport` moves frames, `parse` reads them, the `handler` acts on them, and whatever is to be
//! sent waits in the `outbox`.

mod handler;
mod lag;
mod outbox;
mod parse;
mod transport;
mod upgrade;
mod writer;

pub use upgrade::socket_route;
