//! The command line.

mod serve;

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;

use boardhall_core::Catalogue;
use clap::{Parser, Subcommand};

use crate::Config;

type Outcome = Result<(), Box<dyn Error>>;

/// A multiplayer server for chess, Connect Four and tic-tac-toe.
///
/// With no command, it serves.
#[derive(Parser)]
#[command(name = "boardhall", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    config: Config,
}

#[derive(Subcommand)]
enum Command {
    /// Run the server (the default)
    Serve(Box<Config>),
    /// Print the API's OpenAPI description
    Openapi,
}

/// Runs the `boardhall` command on the process's arguments, with the games in `catalogue`.
pub fn run(catalogue: Catalogue) -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Serve(Box::new(cli.config))) {
        Command::Serve(config) => block_on(serve::serve(*config, catalogue)),
        Command::Openapi => print(&crate::openapi_yaml()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn block_on(task: impl Future<Output = Outcome>) -> Outcome {
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(task);
    // Dropping the runtime would wait for blocking work that nobody needs any more.
    runtime.shutdown_background();
    outcome
}

/// Unlike `print!`, does not panic when the reader has gone, as `head` does.
fn print(text: &str) -> Outcome {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
