//! The Bot and Board APIs of Lichess. It calls the same services as the native API, and translates what they return.

mod absence;
mod account;
mod answers;
mod challenges;
mod events;
mod export;
mod fallback;
mod feed;
mod fields;
mod game;
mod game_stream;
mod json;
mod play;
mod rematches;
mod reply;
mod routes;
mod seeks;
mod settings;
mod site;

pub use fallback::lichess_fallback;
pub use routes::lichess_router;
