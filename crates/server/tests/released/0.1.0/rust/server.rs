//! `boardhall`.

use std::error::Error;
use std::fmt::Debug;
use std::net::SocketAddr;
use std::process::ExitCode;

use boardhall::{Config, Server, StartError};
use boardhall_core::Catalogue;

implements!(Config: Clone + Debug + Send + Sync + clap::Parser + clap::Args);
implements!(Server: Send + Sync);
implements!(StartError: Error + Send + Sync + 'static);

const _: fn(Catalogue) -> ExitCode = boardhall::run;
const _: fn() -> String = boardhall::openapi_yaml;
const _: fn(&Server) -> SocketAddr = Server::address;

// A program may spawn each of these futures.

fn start(config: Config) -> impl Future<Output = Result<Server, StartError>> + Send + 'static {
    Server::start(config)
}

fn start_with(config: Config, games: Catalogue) -> impl Future<Output = Result<Server, StartError>> + Send + 'static {
    Server::start_with(config, games)
}

fn stop(server: Server) -> impl Future<Output = ()> + Send + 'static {
    server.stop()
}
