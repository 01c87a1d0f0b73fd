//! A contest's flags. They follow the game's name, beside its own options.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use boardhall_core::Catalogue;
use clap::{Args, Command, ValueHint, value_parser};

use crate::cli::game_flags::with_games;

pub const CONTEST_COMMAND: &str = "contest";

#[derive(Args)]
#[command(next_help_heading = "Contest")]
pub(super) struct ContestFlags {
    /// An executable, a folder of them, uci:ENGINE, or a built-in bot from bot:1 to bot:5
    #[arg(value_name = "PROGRAM", required = true, value_hint = ValueHint::AnyPath)]
    pub programs: Vec<PathBuf>,

    /// Games for each pair, with the seats alternating
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u16).range(1..=10_000))]
    pub games: u16,

    /// The time for each move
    #[arg(long, value_name = "MS", default_value_t = 1_000, value_parser = value_parser!(u32).range(1..))]
    pub move_ms: u32,

    /// More time for a program's first move, in which it starts up
    #[arg(long, value_name = "MS", default_value_t = 2_000)]
    pub start_ms: u32,

    /// Random moves that begin each game. A pair plays each opening from both sides
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u8))]
    pub opening_moves: u8,

    /// Settles the openings, a random start, and the built-in bots' choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,

    /// Games at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// Where the games and faults are saved [default: the first free one of contest-1, contest-2 and so on]
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    pub out: Option<PathBuf>,

    /// End with the standings as one line of JSON
    #[arg(long)]
    pub json: bool,
}

pub fn contest_command(catalogue: &Catalogue) -> Command {
    let command = Command::new(CONTEST_COMMAND)
        .about("Run a round robin between programs, with no server")
        .after_help("Programs are not sandboxed: each can do whatever you can. `contest GAME --help` lists the flags.");
    with_games(command, "Run a round robin of", catalogue, |game| {
        ContestFlags::augment_args(game).after_help("Programs are not sandboxed: each can do whatever you can.")
    })
}
