//! The flags that bound what a client can use.

use clap::{Args, ValueEnum};

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// "off" lifts the rates and the limits on an address, for load tests; size limits stay
    #[arg(long, env = "BOARDHALL_RATE_LIMITS", value_enum, ignore_case = true, default_value = "on")]
    rate_limits: Switch,

    /// Queue tickets that one player may hold
    #[arg(long, env = "BOARDHALL_MAX_TICKETS", value_name = "N", default_value_t = 10)]
    pub max_tickets: usize,

    /// Matches that one socket may watch
    #[arg(long, env = "BOARDHALL_MAX_WATCHES", value_name = "N", default_value_t = 200)]
    pub max_watches: usize,

    /// Messages in each chat channel of a match
    #[arg(long, env = "BOARDHALL_MAX_CHAT_MESSAGES", value_name = "N", default_value_t = 2_000)]
    pub max_chat_messages: u32,

    /// Chat messages that one player may send in 10 seconds
    #[arg(long, env = "BOARDHALL_CHAT_RATE", value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    pub chat_rate: u32,

    /// Unfinished matches that one player may have
    #[arg(long, env = "BOARDHALL_MAX_MATCHES", value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_matches: u32,

    /// Sockets that one player may have open
    #[arg(long, env = "BOARDHALL_MAX_SOCKETS", value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_sockets: u32,

    /// Sockets, long polls and streams from one address
    #[arg(long, env = "BOARDHALL_MAX_WAITS_PER_ADDRESS", value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_waits_per_address: u32,

    /// Connections from one address, other than a trusted proxy
    #[arg(long, env = "BOARDHALL_MAX_CONNECTIONS_PER_ADDRESS", value_name = "N", default_value_t = 2_000, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_connections_per_address: u32,

    /// Connections in all; the limit on open files may allow fewer
    #[arg(long, env = "BOARDHALL_MAX_CONNECTIONS", value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_connections: u32,

    /// Matches in memory, past which new ones are refused
    #[arg(long, env = "BOARDHALL_MAX_ROOMS", value_name = "N", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_rooms: u32,

    /// Games that built-in bots are playing, past which new ones are refused
    #[arg(long, env = "BOARDHALL_MAX_BOT_GAMES", value_name = "N", default_value_t = 1_000)]
    pub max_bot_games: u32,

    /// Games that built-in bots are playing against one player
    #[arg(long, env = "BOARDHALL_MAX_BOT_GAMES_PER_PLAYER", value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_bot_games_per_player: u32,

    /// Games that built-in bots are playing against one address
    #[arg(long, env = "BOARDHALL_MAX_BOT_GAMES_PER_ADDRESS", value_name = "N", default_value_t = 250, value_parser = clap::value_parser!(u32).range(1..))]
    pub max_bot_games_per_address: u32,

    /// Requests a second from one address, and as many moves, past which they wait; each 4 KiB counts as one more
    #[arg(long, env = "BOARDHALL_ADDRESS_RATE", value_name = "N", default_value_t = 4_000, value_parser = clap::value_parser!(u32).range(1..))]
    pub address_rate: u32,

    /// Requests a second from one address without a token
    #[arg(long, env = "BOARDHALL_REQUEST_RATE", value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    pub request_rate: u32,

    /// Commands a second from one player, or one anonymous socket; a legal move is never refused
    #[arg(long, env = "BOARDHALL_COMMAND_RATE", value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..))]
    pub command_rate: u32,

    /// Reads a second from one player
    #[arg(long, env = "BOARDHALL_READ_RATE", value_name = "N", default_value_t = 1_000, value_parser = clap::value_parser!(u32).range(1..))]
    pub read_rate: u32,

    /// Invitations that one player may send in a minute
    #[arg(long, env = "BOARDHALL_INVITATION_RATE", value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    pub invitation_rate: u32,

    /// Wrong passwords in a minute, for one name from one address
    #[arg(long, env = "BOARDHALL_SIGN_IN_FAILURES", value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    pub sign_in_failures: u32,

    /// New players at once from one address; after that, one a second
    #[arg(long, env = "BOARDHALL_SIGN_UP_BURST", value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    pub sign_up_burst: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Switch {
    On,
    Off,
}

impl LimitFlags {
    pub fn are_on(&self) -> bool {
        self.rate_limits == Switch::On
    }
}
