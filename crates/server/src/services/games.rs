//! The rules on their own, with nothing stored.

use std::sync::Arc;

use boardhall_core::Catalogue;
use compact_str::CompactString;
use serde_json::Value;

use super::limiter::Limiter;
use crate::domain::{Playout, Result};
use crate::support::{BlockingPool, ClientAddress, Payer};

/// An analysis counts against its address as one more request for each so many moves.
const MOVES_PER_REQUEST: f64 = 100.0;
/// A PGN file counts against its address as one more request for each so many bytes.
const PGN_BYTES_PER_REQUEST: f64 = 32.0 * 1024.0;

pub struct Games {
    pub catalogue: Catalogue,
    pub blocking: BlockingPool,
    limiter: Arc<Limiter>,
}

impl Games {
    pub fn new(catalogue: Catalogue, blocking: BlockingPool, limiter: Arc<Limiter>) -> Self {
        Self { catalogue, blocking, limiter }
    }

    /// Plays some moves from a game's start.
    pub async fn analyse(
        &self,
        address: ClientAddress,
        game: &str,
        options: &Value,
        moves: Vec<CompactString>,
    ) -> Result<Playout> {
        let playout = Playout::start(&self.catalogue, game, options, rand::random())?;
        self.limiter.requests.surcharge(address, moves.len() as f64 / MOVES_PER_REQUEST)?;
        play_all(&self.blocking, Payer::Address(address), playout, moves, Playout::play_next).await
    }

    /// Charges for a PGN file before it is read, and reserves its memory until the result is dropped.
    pub fn admit_pgn(&self, address: ClientAddress, bytes: usize) -> Result<impl Send + use<>> {
        self.limiter.requests.surcharge(address, bytes as f64 / PGN_BYTES_PER_REQUEST)?;
        self.limiter.reserve_pgn(address, bytes)
    }
}

/// Takes `start` through `moves` on the pool, where `play_next` plays one and returns whether it was the last.
pub(super) async fn play_all<T: Send + 'static>(
    pool: &BlockingPool,
    payer: Payer,
    start: T,
    moves: Vec<CompactString>,
    play_next: fn(&mut T, &[CompactString]) -> Result<bool>,
) -> Result<T> {
    let mut unfinished = Some(start);
    let step = move || match play_next(unfinished.as_mut()?, &moves) {
        Ok(is_done) => unfinished.take_if(|_| is_done).map(Ok),
        Err(error) => Some(Err(error)),
    };
    pool.run_steps(payer, step).await?
}
