//! What each address and player has used so far.

use std::time::Duration;

use uuid::Uuid;

use super::{Address, Hold, Limits, Rate, Tally, Workshop};
use crate::error::{Code, Error, Result};
use crate::record::PlayerId;

const SECOND: Duration = Duration::from_secs(1);
/// PGN being uploaded or answered, from one address and from all.
const PGN_KIB_PER_ADDRESS: u32 = 16 * 1024;
const PGN_KIB: u32 = 64 * 1024;
/// Even a tiny file holds a thread and some buffers.
const LEAST_PGN_KIB: u32 = 256;
/// Kept for the database and logs, so that a flood of connections cannot stop a commit.
const SPARE_FILES: u64 = 64;

pub struct Guard {
    pub requests: Rate<Address>,
    pub sign_ups: Rate<Address>,
    /// By player, or by an id made up for an anonymous socket.
    pub commands: Rate<Uuid>,
    pub reads: Rate<PlayerId>,
    pub invitations: Rate<PlayerId>,
    /// Counts without refusing, since a game that has begun must be able to load.
    pub bot_games: Tally<()>,
    pub workshop: Workshop,
    pub connections: Tally<()>,
    connections_by_address: Tally<Address>,
    waits: Tally<Address>,
    sockets: Tally<PlayerId>,
    pgn_by_address: Tally<Address>,
    pgn: Tally<()>,
}

impl Guard {
    pub fn new(limits: &Limits) -> Self {
        Self {
            requests: limits.rate("requests from this address", limits.request_rate, SECOND),
            sign_ups: limits.rate("new players from this address", limits.sign_up_burst, SECOND * limits.sign_up_burst),
            commands: limits.rate("commands", limits.command_rate, SECOND),
            reads: limits.rate("reads", limits.read_rate, SECOND),
            invitations: limits.rate("invitations", limits.invitation_rate, SECOND * 60),
            bot_games: Tally::new(u32::MAX),
            workshop: Workshop::new(),
            connections: Tally::new(connection_limit(limits.max_connections)),
            connections_by_address: Tally::new(limits.per_address(limits.max_connections_per_address)),
            waits: Tally::new(limits.per_address(limits.max_waits_per_address)),
            sockets: Tally::new(limits.max_sockets),
            pgn_by_address: Tally::new(limits.per_address(PGN_KIB_PER_ADDRESS)),
            pgn: Tally::new(PGN_KIB),
        }
    }

    pub fn hold_connection_from(&self, address: Address) -> Result<Hold<Address>> {
        self.connections_by_address
            .take(address, 1)
            .ok_or_else(|| Error::rate_limited("connections from this address", SECOND))
    }

    /// For a socket, a long poll or a stream.
    pub fn hold_wait(&self, address: Address) -> Result<Hold<Address>> {
        self.waits.take(address, 1).ok_or_else(|| Error::rate_limited("sockets and polls from this address", SECOND))
    }

    pub fn hold_socket(&self, player: PlayerId) -> Result<Hold<PlayerId>> {
        let refusal = || Code::NotAllowed.because(format!("you already have {} sockets open", self.sockets.most()));
        self.sockets.take(player, 1).ok_or_else(refusal)
    }

    /// Memory for a PGN file, to be had before it is read.
    pub fn hold_pgn(&self, address: Address, bytes: usize) -> Result<impl Send + use<>> {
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
