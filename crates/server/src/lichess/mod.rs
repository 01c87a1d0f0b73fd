//! The Lichess Bot API. It calls the same services as the native API, and translates what they return.

mod account;
mod challenges;
mod events;
mod export;
mod feed;
mod fields;
mod game;
mod game_stream;
mod json;
mod play;
mod reply;
mod routes;

pub use routes::lichess_router;
