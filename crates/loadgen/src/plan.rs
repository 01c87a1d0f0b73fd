//! How much load to make, and for how long.

use std::time::Duration;

use clap::builder::RangedU64ValueParser;

const LONGEST_RUN_SECONDS: f64 = 7.0 * 24.0 * 3600.0;

/// The load, whichever server takes it.
#[derive(Clone, Debug, clap::Args)]
pub struct Plan {
    /// Matches played at once, each with two sockets
    #[arg(long, default_value_t = 100, value_parser = RangedU64ValueParser::<usize>::new().range(1..=1_000_000))]
    pub matches: usize,
    /// Moves a second over all matches, evenly spaced [default: as fast as the server answers]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub rate: Option<u32>,
    /// How long to measure
    #[arg(long, default_value = "10", value_parser = parse_seconds)]
    pub seconds: Duration,
    /// How long to play before measuring
    #[arg(long, default_value = "2", value_name = "SECONDS", value_parser = parse_seconds)]
    pub warm_up: Duration,
    /// Each match first plays up to this many moves, so that games do not all end together
    #[arg(long, default_value_t = 40, value_name = "MOVES", value_parser = clap::value_parser!(u32).range(2..))]
    pub head_start: u32,
    /// After each game its players leave, and new ones take the table
    #[arg(long)]
    pub churn: bool,
    /// Seat everybody, make one move each, and stay idle: for measuring memory
    #[arg(long, conflicts_with_all = ["rate", "churn"])]
    pub hold: bool,
    /// Report this local process's memory, and its CPU time with its children's (Linux; repeatable)
    #[arg(long = "pid", value_name = "PID")]
    pub pids: Vec<u32>,
    /// Picks the moves
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds @ 0.0..=LONGEST_RUN_SECONDS) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(format!("expected a number of seconds from 0 to {LONGEST_RUN_SECONDS}")),
    }
}
