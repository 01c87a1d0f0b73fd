//! What each address and player has used so far.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use crate::domain::{Code, Error, PlayerId, Result};
use crate::support::{ClientAddress, Permit, Quota, RateLimiter, Throttle};

const SECOND: Duration = Duration::from_secs(1);
/// PGN being uploaded or sent back, from one address and from all.
const PGN_KIB_PER_ADDRESS: u32 = 16 * 1024;
const PGN_KIB: u32 = 64 * 1024;
/// Even a tiny file holds a thread and some buffers.
const LEAST_PGN_KIB: u32 = 256;
const GIVEN_MOVES: u32 = 1_000_000;
const GIVEN_MOVES_PERIOD: Duration = Duration::from_secs(1_000);
/// Kept for the database and logs, so that a flood of connections cannot stop a commit.
const SPARE_FILES: u64 = 64;

pub struct LimiterSettings {
    /// When false, neither the rates nor the limits on an address apply.
    pub is_enabled: bool,
    pub requests_per_second: u32,
    pub address_rate: u32,
    pub commands_per_second: u32,
    pub reads_per_second: u32,
    pub sign_up_burst: u32,
    pub max_connections: u32,
    pub max_connections_per_address: u32,
    pub max_waits_per_address: u32,
    pub max_sockets_per_player: u32,
}

pub struct Limiter {
    pub is_enabled: bool,
    pub throttle: Throttle,
    pub requests: RateLimiter<ClientAddress>,
    /// Moves that new matches start with. They take memory and disk, and took no time to play.
    pub given_moves: RateLimiter<ClientAddress>,
    pub sign_ups: RateLimiter<ClientAddress>,
    /// By player, or by an id made up for an anonymous socket.
    pub commands: Arc<RateLimiter<Uuid>>,
    pub reads: RateLimiter<PlayerId>,
    pub connections: Quota<()>,
    connections_by_address: Quota<ClientAddress>,
    waits: Quota<ClientAddress>,
    sockets: Quota<PlayerId>,
    pgn_by_address: Quota<ClientAddress>,
    pgn: Quota<()>,
}

impl Limiter {
    pub fn new(settings: &LimiterSettings) -> Self {
        let &LimiterSettings { is_enabled, sign_up_burst, .. } = settings;
        let per_address = |most| Quota::new(if is_enabled { most } else { u32::MAX });
        let sign_ups = RateLimiter::new("new players from this address", sign_up_burst, SECOND * sign_up_burst);
        Self {
            is_enabled,
            throttle: Throttle::new(is_enabled.then_some(settings.address_rate)),
            given_moves: RateLimiter::new(
                "moves given to new matches from this address",
                GIVEN_MOVES,
                GIVEN_MOVES_PERIOD,
            )
            .enabled(is_enabled),
            requests: RateLimiter::new("requests from this address", settings.requests_per_second, SECOND)
                .enabled(is_enabled),
            sign_ups: sign_ups.enabled(is_enabled),
            commands: Arc::new(RateLimiter::new("commands", settings.commands_per_second, SECOND).enabled(is_enabled)),
            reads: RateLimiter::new("reads", settings.reads_per_second, SECOND).enabled(is_enabled),
            connections: Quota::new(connection_limit(settings.max_connections)),
            connections_by_address: per_address(settings.max_connections_per_address),
            waits: per_address(settings.max_waits_per_address),
            sockets: Quota::new(settings.max_sockets_per_player),
            pgn_by_address: per_address(PGN_KIB_PER_ADDRESS),
            pgn: Quota::new(PGN_KIB),
        }
    }

    pub fn admit_connection_from(&self, address: ClientAddress) -> Result<Permit<ClientAddress>> {
        self.connections_by_address
            .take(address, 1)
            .ok_or_else(|| Error::rate_limited("connections from this address", SECOND))
    }

    /// For a socket, a long poll or a stream.
    pub fn admit_wait(&self, address: ClientAddress) -> Result<Permit<ClientAddress>> {
        self.waits.take(address, 1).ok_or_else(|| Error::rate_limited("sockets and polls from this address", SECOND))
    }

    pub fn admit_socket(&self, player: PlayerId) -> Result<Permit<PlayerId>> {
        let refusal = || Code::NotAllowed.because(format!("you already have {} sockets open", self.sockets.most()));
        self.sockets.take(player, 1).ok_or_else(refusal)
    }

    /// Memory for a PGN file, to be had before it is read.
    pub fn reserve_pgn(&self, address: ClientAddress, bytes: usize) -> Result<impl Send + use<>> {
        let kib = u32::try_from(bytes / 1024).unwrap_or(u32::MAX).max(LEAST_PGN_KIB);
        let own = self.pgn_by_address.take(address, kib);
        let own = own.ok_or_else(|| Error::rate_limited("PGN files at once from this address", SECOND))?;
        let shared = self.pgn.take((), kib);
        Ok((own, shared.ok_or_else(|| Code::Unavailable.because("the server is reading as much PGN as it can"))?))
    }
}

/// The most connections that the limit on open files leaves room for, and at most `wanted`.
fn connection_limit(wanted: u32) -> u32 {
    #[cfg(unix)]
    if let Some(files) = rustix::process::getrlimit(rustix::process::Resource::Nofile).current {
        return wanted.min(files.saturating_sub(SPARE_FILES).max(files / 2).try_into().unwrap_or(u32::MAX));
    }
    wanted
}
