//! Boardhall's load generator, speaking to the servers that it is compared with.

mod boardgame_io;
mod colyseus;
mod relay;
mod table;

use std::process::ExitCode;

use anyhow::Result;
use boardhall_loadgen::{Plan, Report, conclude, measure, parse_server_url};
use clap::{Parser, ValueEnum};
use reqwest::Url;

use crate::table::Rival;

/// Plays Connect Four against another server, as boardhall-loadgen does against Boardhall.
#[derive(Parser)]
struct Arguments {
    /// What kind of server it is
    protocol: Protocol,
    /// Where it listens
    #[arg(long, value_parser = parse_server_url)]
    url: Url,
    #[command(flatten)]
    plan: Plan,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Protocol {
    Relay,
    Colyseus,
    BoardgameIo,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Arguments { protocol, url, plan, json } = Arguments::parse();
    conclude(load(protocol, url, &plan).await, json)
}

async fn load(protocol: Protocol, url: Url, plan: &Plan) -> Result<Report> {
    match protocol {
        Protocol::Relay => measure(Rival::<relay::Client>::at(url)?, plan).await,
        Protocol::Colyseus => measure(Rival::<colyseus::Client>::at(url)?, plan).await,
        Protocol::BoardgameIo => measure(Rival::<boardgame_io::Client>::at(url)?, plan).await,
    }
}
