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

// From the top layer down. Each imports only from those after it; docs/architecture.md says what each is for.
mod cli;

mod app;

mod lichess;
mod ws;

mod http;

mod cluster;

mod services;

mod rooms;

mod store;

mod support;
mod wire;

mod domain;

pub use app::{Config, Server, StartError, openapi_yaml};
pub use cli::run;
