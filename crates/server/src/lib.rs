//! A multiplayer server for chess, Connect Four and tic-tac-toe.
//!
//! The `boardhall` binary is a thin shell around this library, which can also
//! run a server inside another program:
//!
//! ```no_run
//! use boardhall::{Config, Server};
//! use clap::Parser;
//!
//! # async fn serve() -> Result<(), boardhall::StartError> {
//! let config = Config::parse_from(["boardhall", "--listen", "127.0.0.1:0"]);
//! let server = Server::start(config).await?;
//! println!("listening on {}", server.address());
//! server.stop().await;
//! # Ok(())
//! # }
//! ```

mod api;
mod app;
mod capacity;
mod cli;
mod cluster;
mod config;
mod error;
mod lichess;
mod limits;
mod listener;
mod logging;
mod matchmaking;
mod metrics;
mod peers;
mod players;
mod ratings;
mod record;
mod room;
mod secret_file;
mod server;
mod sockets;
mod store;
mod thinking;
mod time;
mod wire;

pub use api::openapi_yaml;
pub use cli::run;
pub use config::Config;
pub use server::{Server, StartError};
