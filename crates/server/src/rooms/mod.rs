//! Matches in memory, and the clients who watch them.
//!
//! Callers use [`Rooms`], whose requests reach the [`RoomRegistry`]. That keeps each `room` in one of a few `shard`s.
//! A room asks the pure state for a decision, submits it to the store, and when the commit's receipt comes back,
//! applies it and tells its `audience`.

mod attendance;
mod audience;
mod avoided;
mod bot_driver;
mod bot_games;
mod bot_pool;
mod chat_mediator;
mod client;
mod connections;
mod context;
mod frame_queue;
mod hold_state;
mod holds;
mod live_match;
mod loader;
mod presence;
mod registry;
mod remote_seats;
mod reply;
mod request;
mod room;
mod shard;
mod sink;
mod spectators;
mod step;
mod views;

pub use avoided::Avoided;
pub use bot_driver::opponent_of_bots;
pub use bot_games::BotGames;
pub use bot_pool::BotPool;
pub use client::{Rooms, Subscription};
pub use connections::{ConnectionEntry, ConnectionRegistry, RemoteConnections};
pub use context::{RoomContext, RoomSettings};
pub use frame_queue::{FrameQueue, QueuedFrame};
pub use presence::Seats;
pub use registry::{QueuedRouter, RoomRegistry};
pub use remote_seats::RemoteSeats;
pub use reply::Reply;
pub use request::{Envelope, LeaveCause, MatchReply, NewMatch, RoomRequest, RoomRouter, WatcherId};
pub use room::LOOK_AHEAD;
pub use sink::{ClientSink, CloseReason, PassiveSink, Sink};
