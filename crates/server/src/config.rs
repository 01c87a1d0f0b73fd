//! The server's flags, each with a `BOARDHALL_*` variable.

use std::convert::Infallible;
use std::ffi::OsString;
use std::fmt;
use std::net::{SocketAddr, ToSocketAddrs};
use std::str::FromStr;

use clap::{Args, Parser, ValueEnum, ValueHint};

use crate::api::Origins;
use crate::cluster::ClusterFlags;
use crate::limits::{Limits, Proxies};
use crate::logging::LogFormat;
use crate::players::Admission;
use crate::ratings::RatingFlags;
use crate::room::ChatMode;
use crate::secret_file;

pub(crate) const DEFAULT_LISTEN: &str = "127.0.0.1:8080";
const DEFAULT_DATABASE: &str = "sqlite://boardhall.db";
const SHORTEST_SAFE_TOKEN: usize = 16;

/// How a server runs. Build one from flags, with [`clap::Parser`].
#[derive(Clone, Debug, Parser)]
#[command(name = "boardhall", about = None, long_about = None)]
pub struct Config {
    /// Address and port to listen on; port 0 picks a free one
    #[arg(long, env = "BOARDHALL_LISTEN", value_name = "ADDRESS", default_value = DEFAULT_LISTEN, value_parser = address)]
    pub(crate) listen: SocketAddr,

    #[command(flatten)]
    pub(crate) database: DatabaseUrl,

    /// How long a move stays in the journal before its match is saved whole
    #[arg(long, env = "BOARDHALL_FOLD_SECONDS", value_name = "SECONDS", default_value_t = 60)]
    pub(crate) fold_seconds: u32,

    /// Bearer token for the admin routes; without one they answer 404
    #[arg(long, env = "BOARDHALL_ADMIN_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    admin_token: Option<Secret>,

    /// A file that holds the admin token
    #[arg(long, env = "BOARDHALL_ADMIN_TOKEN_FILE", value_name = "FILE", value_hint = ValueHint::FilePath)]
    admin_token_file: Option<OsString>,

    /// Bearer token that reads /metrics, as the admin token does; with neither it answers 404
    #[arg(long, env = "BOARDHALL_METRICS_TOKEN", value_name = "TOKEN", hide_env_values = true)]
    metrics_token: Option<Secret>,

    /// A file that holds the metrics token
    #[arg(long, env = "BOARDHALL_METRICS_TOKEN_FILE", value_name = "FILE", value_hint = ValueHint::FilePath)]
    metrics_token_file: Option<OsString>,

    #[command(flatten)]
    pub(crate) ratings: RatingFlags,

    /// How the queue pairs players
    #[arg(long, env = "BOARDHALL_MATCHMAKING", value_name = "STRATEGY", default_value = "score", ignore_case = true)]
    pub(crate) matchmaking: Matchmaking,

    /// Which chat channels are open: both, only the players', or none
    #[arg(long, env = "BOARDHALL_CHAT", value_enum, ignore_case = true, default_value = "all")]
    pub(crate) chat: ChatMode,

    /// Rating gap that the queue allows at once
    #[arg(long, env = "BOARDHALL_QUEUE_GAP", value_name = "POINTS", default_value_t = 150)]
    pub(crate) queue_gap: u32,

    /// Growth of that gap for each second waited
    #[arg(long, env = "BOARDHALL_QUEUE_WIDEN", value_name = "POINTS", default_value_t = 10)]
    pub(crate) queue_widen: u32,

    /// In a real-time match, how long a seat has for its first move before the match is aborted
    #[arg(long, env = "BOARDHALL_FIRST_MOVE_SECONDS", value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) first_move_seconds: u32,

    /// In a real-time match, how long a player may be absent before the opponent can claim the win
    #[arg(long, env = "BOARDHALL_AWAY_SECONDS", value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) away_seconds: u32,

    /// Threads on which built-in bots think [default: half of the cores]
    #[arg(long, env = "BOARDHALL_BOT_THREADS", value_name = "N")]
    bot_threads: Option<std::num::NonZeroUsize>,

    /// What to log: a level (error, warn, info, debug), or a filter such as boardhall=debug
    #[arg(long, env = "BOARDHALL_LOG", value_name = "FILTER", default_value = "info")]
    pub(crate) log: String,

    /// How the log is written
    #[arg(long, env = "BOARDHALL_LOG_FORMAT", value_name = "FORMAT", ignore_case = true, default_value = "text")]
    pub(crate) log_format: LogFormat,

    #[command(flatten)]
    pub(crate) admission: Admission,

    #[command(flatten)]
    pub(crate) proxies: Proxies,

    #[command(flatten)]
    pub(crate) origins: Origins,

    #[command(flatten)]
    pub(crate) limits: Limits,

    #[command(flatten)]
    pub(crate) cluster: ClusterFlags,
}

impl Config {
    pub(crate) fn read_secret_files(&mut self) -> Result<(), String> {
        secret_file::fill("admin-token", &mut self.admin_token, &self.admin_token_file)?;
        secret_file::fill("metrics-token", &mut self.metrics_token, &self.metrics_token_file)?;
        self.admission.read_secret_file()?;
        self.cluster.read_secret_file()?;
        self.database.read_secret_file()
    }

    /// Warns of settings that work, but protect less than they seem to.
    pub(crate) fn warn_of_weaknesses(&self) {
        for (flag, token) in [("--admin-token", self.admin_token()), ("--metrics-token", self.metrics_token())] {
            if token.is_some_and(|token| token.len() < SHORTEST_SAFE_TOKEN) {
                tracing::warn!("{flag} is short enough to guess; use {SHORTEST_SAFE_TOKEN} random characters or more");
            }
        }
        if self.admin_token().is_some() && self.admin_token() == self.metrics_token() {
            tracing::warn!("--metrics-token is the admin token, so whoever reads the metrics is an admin");
        }
        if self.proxies.trust_everyone() {
            tracing::warn!("--trusted-proxies covers every address, so a client can name any address as its own");
        }
    }

    pub(crate) fn bot_threads(&self) -> usize {
        let half_the_cores = || std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
        self.bot_threads.map_or_else(half_the_cores, Into::into)
    }

    pub(crate) fn metrics_token(&self) -> Option<&str> {
        self.metrics_token.as_ref().map(Secret::expose).filter(|token| !token.is_empty())
    }

    /// An empty variable, as Compose leaves an unset one, is no token.
    pub(crate) fn admin_token(&self) -> Option<&str> {
        self.admin_token.as_ref().map(Secret::expose).filter(|token| !token.is_empty())
    }
}

#[derive(Clone, Debug, Args)]
pub(crate) struct DatabaseUrl {
    /// Where the data is kept: sqlite://FILE, or postgres://USER:PASSWORD@HOST/NAME [default: sqlite://boardhall.db]
    #[arg(long, env = "BOARDHALL_DATABASE_URL", value_name = "URL", hide_env_values = true)]
    database_url: Option<Secret>,

    /// A file that holds the database URL
    #[arg(long, env = "BOARDHALL_DATABASE_URL_FILE", value_name = "FILE", value_hint = ValueHint::FilePath)]
    database_url_file: Option<OsString>,
}

impl DatabaseUrl {
    pub fn read_secret_file(&mut self) -> Result<(), String> {
        secret_file::fill("database-url", &mut self.database_url, &self.database_url_file)
    }

    pub fn expose(&self) -> &str {
        self.database_url.as_ref().map_or(DEFAULT_DATABASE, Secret::expose)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Switch {
    On,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Matchmaking {
    /// The closest rating, within a gap that widens with the wait
    Score,
    /// In order of arrival, whatever the ratings
    #[value(alias = "first_come")]
    FirstCome,
}

/// Text that never shows in a log or in `--help`.
#[derive(Clone)]
pub(crate) struct Secret(String);

impl Secret {
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl FromStr for Secret {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.trim().to_owned()))
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[secret]")
    }
}

/// Reads an on-or-off flag's variable. An empty one, as Compose leaves an unset one, is off.
pub(crate) fn boolean(text: &str) -> Result<bool, &'static str> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" | "on" => Ok(true),
        "false" | "0" | "no" | "off" | "" => Ok(false),
        _ => Err("expected true or false"),
    }
}

pub(crate) fn address(text: &str) -> Result<SocketAddr, String> {
    let found: Vec<_> = text.trim().to_socket_addrs().into_iter().flatten().collect();
    (found.iter().find(|address| address.is_ipv4()).or(found.first()).copied())
        .ok_or_else(|| "expected a host and a port, such as 127.0.0.1:8080".to_owned())
}
