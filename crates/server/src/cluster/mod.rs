//! Several nodes that act as one server. PostgreSQL decides who owns each room, and NATS carries the messages.
//!
//! The layers below declare traits for what they need of other nodes, and this layer implements them. A request for
//! a room goes to its `room_proxy`, which finds the owner by its `route` and calls it over a `link`. There, the
//! `handler` gives the request to an ordinary room.

mod announcements;
mod cache_lease;
mod handle;
mod handler;
mod handover;
mod inbox;
mod incoming_call;
mod link;
mod nats;
mod network;
mod node;
mod payload;
mod peer_health;
mod peers;
mod player_routes;
mod protocol;
#[cfg(test)]
mod protocol_tests;
mod proxy_backlog;
mod queue_client;
mod rank;
mod retirement;
mod room_proxies;
mod room_proxy;
mod route;
mod session;
mod stream;
mod supervisor;

pub use handle::Cluster;
pub use handler::MessageHandler;
pub use handover::vacate_all;
pub use nats::NatsSettings;
pub use supervisor::Supervised;
