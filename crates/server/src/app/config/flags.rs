//! The server's flags, each with a `BOARDHALL_*` variable.

use std::ffi::OsString;
use std::net::SocketAddr;

use clap::builder::ArgPredicate;
use clap::{Parser, ValueEnum, ValueHint};

use super::cluster::ClusterFlags;
use super::database::DatabaseUrl;
use super::events::EventFlags;
use super::https::{DEFAULT_HTTPS_LISTEN, HttpsFlags};
use super::limits::LimitFlags;
use super::members::MemberFlags;
use super::network::NetworkFlags;
use super::oidc::OidcFlags;
use super::parsers::parse_address;
use super::ratings::RatingFlags;
use super::reviews::ReviewFlags;
use super::secret::{Secret, fill_secret, non_empty};
use crate::app::logging::LogFormat;
use crate::domain::{ChatMode, Result};

pub const DEFAULT_LISTEN: &str = "127.0.0.1:8080";
const SHORTEST_SAFE_TOKEN: usize = 16;

/// How a server runs. Build one from flags, with [`clap::Parser`].
#[derive(Clone, Debug, Parser)]
#[command(name = "boardhall", about = None, long_about = None)]
pub struct Config {
    /// Address and port to listen on; port 0 picks a free one. With HTTPS, the default is 0.0.0.0:443
    #[arg(long, env = "BOARDHALL_LISTEN", value_name = "ADDRESS", default_value = DEFAULT_LISTEN, value_parser = parse_address)]
    #[arg(default_value_ifs = ["domain", "tls_cert"].map(|flag| (flag, ArgPredicate::IsPresent, DEFAULT_HTTPS_LISTEN)))]
    pub(crate) listen: SocketAddr,

    #[command(flatten)]
    pub(crate) database: DatabaseUrl,

    /// How long a move stays in the journal before its match is saved whole
    #[arg(long, env = "BOARDHALL_FOLD_SECONDS", value_name = "SECONDS", default_value_t = 60)]
    pub(crate) fold_seconds: u32,

    /// Bearer token that may do all that an admin may, for programs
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
    pub(crate) matchmaking: StrategyName,

    /// Which chat channels are open: both, only the players', none, or both for fixed phrases [default: all]
    #[arg(long, env = "BOARDHALL_CHAT", value_enum, ignore_case = true)]
    pub(crate) chat: Option<ChatMode>,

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

    /// After an outage or a restart, how long a clock waits for its player to come back
    #[arg(long, env = "BOARDHALL_GRACE_SECONDS", value_name = "SECONDS", default_value_t = 20)]
    pub(crate) grace_seconds: u32,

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
    pub(crate) members: MemberFlags,

    #[command(flatten)]
    pub(crate) oidc: OidcFlags,

    #[command(flatten)]
    pub(crate) events: EventFlags,

    #[command(flatten)]
    pub(crate) reviews: ReviewFlags,

    #[command(flatten)]
    pub(crate) network: NetworkFlags,

    #[command(flatten)]
    pub(crate) https: HttpsFlags,

    #[command(flatten)]
    pub(crate) limits: LimitFlags,

    #[command(flatten)]
    pub(crate) cluster: ClusterFlags,
}

impl Config {
    pub(crate) fn read_secret_files(&mut self) -> Result<(), String> {
        fill_secret("admin-token", &mut self.admin_token, &self.admin_token_file)?;
        fill_secret("metrics-token", &mut self.metrics_token, &self.metrics_token_file)?;
        self.members.read_secret_file()?;
        self.oidc.read_secret_file()?;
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
        if self.network.proxies().trust_everyone() {
            tracing::warn!("--trusted-proxies covers every address, so a client can name any address as its own");
        }
    }

    pub(crate) fn public_url(&self) -> Option<String> {
        self.network.public_url.clone().or_else(|| self.https.public_url())
    }

    pub(crate) fn bot_threads(&self) -> usize {
        self.bot_threads.map_or_else(half_the_cores, Into::into)
    }

    pub(crate) fn review_threads(&self) -> usize {
        self.reviews.review_threads.map_or_else(half_the_cores, Into::into)
    }

    pub(crate) fn metrics_token(&self) -> Option<&str> {
        non_empty(&self.metrics_token)
    }

    pub(crate) fn admin_token(&self) -> Option<&str> {
        non_empty(&self.admin_token)
    }
}

fn half_the_cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum StrategyName {
    /// The closest rating, within a gap that widens with the wait
    Score,
    /// In order of arrival, whatever the ratings
    #[value(alias = "first_come")]
    FirstCome,
}
