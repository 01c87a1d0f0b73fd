//! The server's description of itself, which the wiring fills in from the flags.

use std::net::SocketAddr;

use serde::Serialize;
use utoipa::ToSchema;

pub struct ServerInfo {
    pub rating_system: &'static str,
    pub oidc_name: Option<String>,
    pub limits: ServerLimits,
}

pub struct Addresses {
    pub public_url: Option<String>,
    pub listening_on: SocketAddr,
    pub scheme: &'static str,
    /// The path of `public_url`, such as `/chess`, or nothing.
    pub prefix: String,
}

impl Addresses {
    pub fn new(public_url: Option<String>, listening_on: SocketAddr, has_https: bool) -> Self {
        let path = public_url.as_ref().and_then(|url| url.splitn(4, '/').nth(3));
        let prefix = path.map(|path| format!("/{path}")).unwrap_or_default();
        Self { public_url, listening_on, scheme: if has_https { "https" } else { "http" }, prefix }
    }

    /// Where other devices can reach the server, as far as it can tell.
    pub fn for_others(&self) -> Vec<String> {
        let (ip, port) = (self.listening_on.ip(), self.listening_on.port());
        let own =
            || if_addrs::get_if_addrs().into_iter().flatten().map(|interface| interface.ip()).filter(|ip| ip.is_ipv4());
        let ips: Vec<_> = if ip.is_unspecified() { own().collect() } else { vec![ip] };
        let urls = ips
            .into_iter()
            .filter(|ip| !ip.is_loopback())
            .map(|ip| format!("{}://{}", self.scheme, SocketAddr::new(ip, port)));
        self.public_url.clone().map_or_else(|| urls.collect(), |url| vec![url])
    }

    /// For a browser on the server's own machine, which cannot open "all addresses".
    pub fn local(&self) -> String {
        let (scheme, address) = (self.scheme, self.listening_on);
        if address.ip().is_unspecified() {
            format!("{scheme}://127.0.0.1:{}", address.port())
        } else {
            format!("{scheme}://{address}")
        }
    }
}

/// The most that the server takes of each thing, unless the name says `min`.
#[derive(Clone, Serialize, ToSchema)]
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
