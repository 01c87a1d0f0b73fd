//! The flags for reviews and evaluations.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, ValueHint};

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Reviews")]
pub struct ReviewFlags {
    /// A UCI engine, such as Stockfish, to judge orthodox chess and Chess960 in place of the built-in one
    #[arg(long, env = "BOARDHALL_UCI_ENGINE", value_name = "PATH", value_hint = ValueHint::ExecutablePath,
        value_parser = OsStringValueParser::new().map(PathBuf::from))]
    uci_engine: Option<PathBuf>,

    /// Reviews that run at once, at the lowest priority [default: half of the cores]
    #[arg(long, env = "BOARDHALL_REVIEW_THREADS", value_name = "N")]
    pub review_threads: Option<NonZeroUsize>,

    /// Reviews that are queued or running, past which new ones are refused
    #[arg(long, env = "BOARDHALL_MAX_REVIEWS", value_name = "N", default_value_t = 200)]
    pub max_reviews: u32,
}

impl ReviewFlags {
    /// An empty value, as a template of variables leaves it, means none.
    pub fn uci_engine(&self) -> Option<&Path> {
        self.uci_engine.as_deref().filter(|path| !path.as_os_str().is_empty())
    }
}
