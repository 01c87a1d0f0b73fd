//! The commands, and the runtime that they run on.

use std::process::ExitCode;

use boardhall_core::Catalogue;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use tokio::runtime::Builder;

use super::admin_link::AdminLink;
use super::completions::Completions;
use super::connect::Connect;
use super::contest::{CONTEST_COMMAND, Replay, contest, contest_command};
use super::data::{Backup, Transfer};
use super::game_flags::with_canonical_game;
use super::health::Health;
use super::output::{CommandResult, print};
use super::play::{PLAY_COMMAND, play, play_command};
use super::serve::serve;
use crate::app::{Config, openapi_yaml};
use crate::http::describe_socket;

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
    /// Have a program play on a server, as the account whose token is in BOARDHALL_TOKEN
    Connect(Connect),
    /// Show a game that a contest has saved, move by move
    Replay(Replay),
    /// Print a one-time link that makes an admin, even while the server runs
    AdminLink(AdminLink),
    /// Copy a SQLite database to a file, even while its server runs
    Backup(Backup),
    /// Copy a stopped server's data into an empty database, such as from SQLite to PostgreSQL
    Transfer(Transfer),
    /// Print the API's OpenAPI description
    Openapi,
    /// Print the WebSocket's AsyncAPI description
    Asyncapi,
    /// Ask a running server whether it is ready; exits with 0 if so, and 1 if not
    Health(Health),
    /// Print a shell's completion script
    Completions(Completions),
}

/// Runs the `boardhall` command on the process's arguments, with the games in `catalogue`.
pub fn run(catalogue: Catalogue) -> ExitCode {
    let arguments = match without_empty_variables(command(&catalogue))
        .try_get_matches_from(with_canonical_game(&catalogue, &[PLAY_COMMAND, CONTEST_COMMAND]))
    {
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

fn command(catalogue: &Catalogue) -> clap::Command {
    Cli::command().subcommand(play_command(catalogue)).subcommand(contest_command(catalogue))
}

/// Compose passes an unset variable on as an empty one, and `docker --env-file` keeps the quotes around nothing.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty = |name| std::env::var(name).is_ok_and(|value| matches!(value.trim(), "" | "\"\"" | "''"));
    let unset_if_empty = |flag: clap::Arg| {
        if flag.get_env().is_some_and(|name| is_empty(name.to_owned())) { flag.env(None) } else { flag }
    };
    command.mut_args(unset_if_empty).mut_subcommands(without_empty_variables)
}

fn dispatch(arguments: &ArgMatches, catalogue: Catalogue) -> CommandResult {
    // Their flags come from the catalogue, so these two cannot be derived like the rest.
    if let Some(arguments) = arguments.subcommand_matches(PLAY_COMMAND) {
        return play(arguments, &catalogue);
    }
    if let Some(arguments) = arguments.subcommand_matches(CONTEST_COMMAND) {
        return block_on(contest(arguments, &catalogue));
    }
    let cli = Cli::from_arg_matches(arguments)?;
    match cli.command.unwrap_or(Command::Serve(Box::new(cli.config))) {
        Command::Serve(config) => block_on(serve(*config, catalogue)),
        Command::Connect(connect) => block_on(connect.run(&catalogue)),
        Command::Replay(replay) => replay.run(&catalogue),
        Command::AdminLink(link) => block_on(link.run()),
        Command::Backup(backup) => block_on(backup.run()),
        Command::Transfer(transfer) => block_on(transfer.run()),
        Command::Openapi => print(&openapi_yaml()),
        Command::Asyncapi => print(&describe_socket()),
        Command::Health(health) => health.run(),
        Command::Completions(completions) => completions.run(command(&catalogue)),
    }
}

/// The cause and any tip, without the usage summary that would bury them in a log.
fn in_one_line(error: &clap::Error) -> String {
    let text = error.render().to_string();
    let is_cause = |line: &&str| !line.starts_with("Usage:") && !line.starts_with("For more information");
    let lines: Vec<_> = text.lines().map(str::trim).take_while(is_cause).filter(|line| !line.is_empty()).collect();
    format!("{} (see --help)", lines.join(" ").replace(" tip: ", "; "))
}

fn block_on(task: impl Future<Output = CommandResult>) -> CommandResult {
    // On one core, threads that share work only take turns, and serve rooms unevenly.
    let has_one_core = std::thread::available_parallelism().is_ok_and(|cores| cores.get() == 1);
    let runtime =
        if has_one_core { Builder::new_current_thread() } else { Builder::new_multi_thread() }.enable_all().build()?;
    let outcome = runtime.block_on(task);
    // Dropping the runtime would wait for blocking work that nobody needs any more.
    runtime.shutdown_background();
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each command and flag under `command`, and whether it has help text.
    fn entries(command: &clap::Command, parent: &str) -> Vec<(String, bool)> {
        let says_something =
            |help: Option<&clap::builder::StyledStr>| help.is_some_and(|help| !help.to_string().is_empty());
        let path = format!("{parent}/{}", command.get_name());
        let flags =
            command.get_arguments().map(|flag| (format!("{path} {}", flag.get_id()), says_something(flag.get_help())));
        let below = command.get_subcommands().flat_map(|subcommand| entries(subcommand, &path));
        flags.chain(below).chain([(path.clone(), says_something(command.get_about()))]).collect()
    }

    #[test]
    fn every_command_and_every_flag_has_help_text() {
        let entries = entries(&command(&Catalogue::standard()), "");

        assert!(entries.iter().any(|(name, _)| name.starts_with("/boardhall/play/chess ")), "{entries:?}");
        let unexplained: Vec<_> = entries.iter().filter(|(_, has_help)| !has_help).collect();
        assert!(unexplained.is_empty(), "{unexplained:?}");
    }
}
