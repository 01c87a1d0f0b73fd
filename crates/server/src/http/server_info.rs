//! The server's description of itself, which the wiring fills in from the flags.

use serde::Serialize;
use utoipa::ToSchema;

use crate::domain::ChatMode;
use crate::services::{Registration, TournamentMakers};

#[derive(Serialize, ToSchema)]
pub struct ServerInfo {
    pub version: &'static str,
    pub registration: Registration,
    pub chat: ChatMode,
    /// Reading and watching need a token too.
    pub private: bool,
    #[schema(example = "glicko2")]
    pub rating_system: &'static str,
    pub tournaments: TournamentMakers,
    /// What the browser client calls its OpenID Connect sign-in; null if it offers none.
    pub oidc_name: Option<String>,
    pub limits: ServerLimits,
}

/// The most that the server takes of each thing, unless the name says `min`.
#[derive(Serialize, ToSchema)]
pub struct ServerLimits {
    pub body_bytes: usize,
    pub pgn_bytes: usize,
    pub frame_bytes: usize,
    pub metadata_bytes: usize,
    pub name_chars: usize,
    pub password_min_chars: usize,
    pub password_chars: usize,
    pub chat_chars: usize,
    pub chat_messages_per_channel: u32,
    pub moves_per_match: usize,
    pub tickets_per_player: usize,
    pub tokens_per_player: u32,
    pub watches_per_socket: usize,
    pub connections: u32,
    pub read_timeout_ms: u64,
    /// For a player to be absent from a real-time match, before a win can be claimed.
    pub away_ms: i64,
    /// When false, neither the rates nor the limits on an address apply.
    pub rate_limits: bool,
    pub matches_per_player: u32,
    pub sockets_per_player: u32,
    pub rooms: u32,
    pub bot_games: u32,
    pub connections_per_address: u32,
    pub sockets_and_polls_per_address: u32,
    pub requests_per_second: u32,
    pub commands_per_second: u32,
    pub reads_per_second: u32,
    pub chat_messages_per_10_seconds: u32,
    pub invitations_per_minute: u32,
    pub failed_sign_ins_per_minute: u32,
    pub new_players_at_once: u32,
    pub bot_games_per_player: u32,
    pub bot_games_per_address: u32,
    /// Past this, the requests of an address wait. Each 4 KiB counts as one more.
    pub address_requests_per_second: u32,
}
