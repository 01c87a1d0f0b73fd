//! The `boardhall-loadgen` command.

use std::process::ExitCode;

use boardhall_loadgen::boardhall::{Settings, load};
use boardhall_loadgen::{Plan, print_outcome};
use clap::Parser;

/// Plays real games against a Boardhall server, and reports its throughput and latency.
///
/// The players and matches stay in the server's database, so use one that you can throw away.
/// Start the server with `--rate-limits off`.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    plan: Plan,
    /// Print the report as one line of JSON
    #[arg(long)]
    json: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Arguments { settings, plan, json } = Arguments::parse();
    print_outcome(load(settings, &plan).await, json)
}
