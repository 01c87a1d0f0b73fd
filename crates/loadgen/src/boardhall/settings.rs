//! Which server to load, and with what kind of match.

use anyhow::{Context, Result};
use reqwest::Url;
use serde::Serialize;
use serde_json::{Value, json};

use crate::parse_server_url;

/// The part of the load that only Boardhall understands.
#[derive(Clone, Debug, clap::Args)]
pub struct Settings {
    /// The server. Repeat it for a cluster, and each match's seats go to different nodes
    #[arg(long = "url", value_name = "URL", default_value = "http://127.0.0.1:8080", value_parser = parse_server_url)]
    pub(super) urls: Vec<Url>,
    /// chess, connect_four or tic_tac_toe
    #[arg(long, default_value = "connect_four")]
    game: String,
    /// Seconds on each clock, and seconds added a move, such as 300+2 [default: untimed]
    #[arg(long, value_name = "SECONDS+SECONDS", value_parser = parse_clock)]
    clock: Option<Clock>,
    /// Play rated games
    #[arg(long)]
    rated: bool,
    /// How two players start their next game
    #[arg(long, value_enum, default_value_t = Restart::Rematch, conflicts_with = "churn")]
    pub(super) restart: Restart,
    /// How players send and hear of moves
    #[arg(long, value_enum, default_value_t = Transport::Socket)]
    pub(super) transport: Transport,

    /// Sockets that watch the first match, and follow its table to each new game
    #[arg(long, default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pub(super) spectators: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Restart {
    /// Both offer a rematch
    Rematch,
    /// One creates a match over HTTP, and the other joins it
    Create,
    /// Both join the queue. Each table adds its number to the clock's milliseconds, and so has a pool of its own
    Queue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Transport {
    /// A socket each
    Socket,
    /// A socket each, in lean mode, with no optional field but the legal moves
    Lean,
    /// Requests and long polls
    Http,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Clock {
    initial_ms: u64,
    increment_ms: u64,
}

impl Settings {
    pub(super) fn new_match(&self) -> Value {
        json!({"game": self.game, "clock": self.clock, "rated": self.rated})
    }

    pub(super) fn new_ticket(&self, table: usize) -> Result<Value> {
        let mut clock = self.clock.context("--restart queue needs --clock")?;
        clock.initial_ms += table as u64;
        Ok(Self { clock: Some(clock), ..self.clone() }.new_match())
    }
}

fn parse_clock(text: &str) -> Result<Clock, &'static str> {
    let (initial, increment) = text.split_once('+').unwrap_or((text, "0"));
    let milliseconds = |seconds: &str| {
        seconds.parse::<u32>().map(|seconds| u64::from(seconds) * 1000).or(Err("expected whole seconds, such as 300+2"))
    };
    Ok(Clock { initial_ms: milliseconds(initial)?, increment_ms: milliseconds(increment)? })
}
