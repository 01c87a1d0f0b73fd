//! Boardhall's load generator, speaking to the servers that it is compared with.

mod boardgame_io;
mod colyseus;
mod relay;
mod table;

use std::process::ExitCode;

use anyhow::Result;
use boardhall_loadgen::{Plan, Report, measure, parse_server_url, print_outcome};
use clap::{Parser, ValueEnum};
use reqwest::Url;

use crate::table::RivalTarget;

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
    ColyseusDurable,
    BoardgameIo,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Arguments { protocol, url, plan, json } = Arguments::parse();
    print_outcome(load(protocol, url, &plan).await, json)
}

async fn load(protocol: Protocol, url: Url, plan: &Plan) -> Result<Report> {
    match protocol {
        Protocol::Relay => measure(RivalTarget::<relay::Client>::new(url)?, plan).await,
        Protocol::Colyseus => measure(RivalTarget::<colyseus::Client>::new(url)?, plan).await,
        Protocol::ColyseusDurable => measure(RivalTarget::<colyseus::DurableClient>::new(url)?, plan).await,
        Protocol::BoardgameIo => measure(RivalTarget::<boardgame_io::Client>::new(url)?, plan).await,
    }
}
