//! The command line.

mod data;
mod play;
mod serve;

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;

use boardhall_core::Catalogue;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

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
    /// Copy a SQLite database to a file, even while its server runs
    Backup(data::Backup),
    /// Copy a stopped server's data into an empty database, such as from SQLite to PostgreSQL
    Transfer(data::Transfer),
    /// Print the API's OpenAPI description
    Openapi,
}

/// Runs the `boardhall` command on the process's arguments, with the games in `catalogue`.
pub fn run(catalogue: Catalogue) -> ExitCode {
    let command = Cli::command().subcommand(play::command(&catalogue));
    let arguments = match command.try_get_matches_from(play::with_canonical_game(&catalogue)) {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() => {
            eprintln!("{}", in_one_line(&error));
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    match dispatch(&arguments, catalogue) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(arguments: &ArgMatches, catalogue: Catalogue) -> Outcome {
    // Its flags come from the catalogue, so `play` cannot be derived like the rest.
    if let Some(arguments) = arguments.subcommand_matches(play::NAME) {
        return play::play(arguments, &catalogue);
    }
    let cli = Cli::from_arg_matches(arguments)?;
    match cli.command.unwrap_or(Command::Serve(Box::new(cli.config))) {
        Command::Serve(config) => block_on(serve::serve(*config, catalogue)),
        Command::Backup(backup) => block_on(backup.run()),
        Command::Transfer(transfer) => block_on(transfer.run()),
        Command::Openapi => print(&crate::openapi_yaml()),
    }
}

/// The cause and any tip, without the usage summary that would bury them in a log.
fn in_one_line(error: &clap::Error) -> String {
    let text = error.render().to_string();
    let is_cause = |line: &&str| !line.starts_with("Usage:") && !line.starts_with("For more information");
    let lines: Vec<_> = text.lines().map(str::trim).take_while(is_cause).filter(|line| !line.is_empty()).collect();
    format!("{} (see --help)", lines.join(" ").replace(" tip: ", "; "))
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
