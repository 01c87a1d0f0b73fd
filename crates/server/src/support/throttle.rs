//! Each address's share of the server's time and memory. Past its share of time, a request waits rather than fails.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep_until};

use super::address::ClientAddress;
use super::fair_queue::{FairQueue, Payer, Turn};
use super::memory_budget::{Holders, MemoryBudget, Reservation};
use super::pruning::prune_if_full;
use crate::domain::{Result, Viewer};

/// This much of a body, a reply or a frame costs as much as a request.
pub const BYTES_PER_REQUEST: usize = 4_096;
/// How much of a quiet spell can be spent at once.
const BURST: Duration = Duration::from_secs(2);
/// An address that has spent this much of its burst lets other tasks run before each request.
const BUSY: Duration = Duration::from_millis(10);
/// So that one address cannot fill the queue for the database.
const READS_AT_A_TIME: usize = 8;

pub struct Throttle {
    /// What one request costs; nothing if there is no limit.
    price: Option<Duration>,
    memory: Arc<MemoryBudget>,
    shares: Mutex<HashMap<ClientAddress, Arc<Share>>>,
}

struct Share {
    address: ClientAddress,
    price: Option<Duration>,
    memory: Arc<MemoryBudget>,
    requests: Bucket,
    /// Apart from requests, so that no read or download can hold up a move.
    moves: Bucket,
    /// Held across a yield, by work that goes one at a time.
    yielding: tokio::sync::Mutex<()>,
}

struct Bucket {
    queue: FairQueue,
    /// When all that has been charged is paid off.
    paid_at: Mutex<Instant>,
}

/// One client's use of its address's share. The clients behind an address take turns, so that a class is not held up
/// by one pupil.
#[derive(Clone)]
pub struct Meter {
    share: Arc<Share>,
    payer: Payer,
}

impl Throttle {
    /// With no rate, an address has no limit on memory either.
    pub fn new(requests_per_second: Option<u32>) -> Self {
        Self {
            price: requests_per_second.map(|rate| Duration::from_secs(1) / rate),
            memory: Arc::new(MemoryBudget::new(requests_per_second.is_some())),
            shares: Mutex::default(),
        }
    }

    pub fn meter(&self, address: ClientAddress) -> Meter {
        let (mut shares, now) = (self.shares.lock(), Instant::now());
        let is_in_debt = |share: &Share| [&share.requests, &share.moves].iter().any(|it| *it.paid_at.lock() > now);
        prune_if_full(&mut shares, |share| Arc::strong_count(share) > 1 || is_in_debt(share));
        let bucket = || Bucket { queue: FairQueue::new(READS_AT_A_TIME), paid_at: Mutex::new(now) };
        let new = || {
            Arc::new(Share {
                address,
                price: self.price,
                memory: self.memory.clone(),
                requests: bucket(),
                moves: bucket(),
                yielding: tokio::sync::Mutex::default(),
            })
        };
        Meter { share: shares.entry(address).or_insert_with(new).clone(), payer: Payer::Address(address) }
    }
}

impl Meter {
    pub fn address(&self) -> ClientAddress {
        self.share.address
    }

    /// The same share, for a client whose token is known. The admin never waits.
    pub fn for_viewer(&self, viewer: Viewer) -> Self {
        let payer = match viewer {
            Viewer::Anonymous => Payer::Address(self.address()),
            Viewer::Player(player) => Payer::Player(player),
            Viewer::Admin => Payer::Server,
        };
        Self { share: self.share.clone(), payer }
    }

    /// Waits until the address has paid for its earlier work, and then charges one request.
    /// Keeping the turn holds one of the address's few places.
    pub async fn turn(&self) -> Option<Turn> {
        Some(Box::pin(self.share.requests.turn(self.payer, self.price()?)).await)
    }

    /// As [`Self::turn`], for a player's move. An anonymous client's counts as any other request.
    pub async fn wait_to_move(&self) {
        let Some(price) = self.price() else { return };
        let bucket = if matches!(self.payer, Payer::Player(_)) { &self.share.moves } else { &self.share.requests };
        if !bucket.charge_if_quiet(price) {
            Box::pin(bucket.turn(self.payer, price)).await;
        }
    }

    /// As [`Self::turn`], for a request that must not wait for a place, which slow reads may all be holding.
    pub async fn wait_without_turn(&self) {
        if let Some(price) = self.price() {
            wait_out(self.share.requests.charge(price)).await;
            self.yield_in_line().await;
        }
    }

    /// Lets every other task run between one caller from this address and the next, so that a burst of them cannot
    /// fill the runtime's queue.
    pub async fn yield_in_line(&self) {
        if self.price().is_some() {
            let _first = self.share.yielding.lock().await;
            yield_now().await;
        }
    }

    /// Charges for work that is done already, or cannot wait.
    pub fn charge(&self, requests: usize) {
        self.charge_bytes(requests * BYTES_PER_REQUEST);
    }

    pub fn charge_bytes(&self, bytes: usize) {
        if let Some(price) = self.price() {
            self.share.requests.charge(price.mul_f64(bytes as f64 / BYTES_PER_REQUEST as f64));
        }
    }

    /// Memory that is to wait on the client.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation> {
        self.reserve_shared(bytes, &Holders::default())
    }

    /// As [`Self::reserve`], for bytes that other clients may be holding too.
    pub fn reserve_shared(&self, bytes: usize, holders: &Holders) -> Result<Reservation> {
        self.share.memory.reserve(self.payer, self.address(), bytes, holders)
    }

    fn price(&self) -> Option<Duration> {
        self.share.price.filter(|_| self.payer != Payer::Server)
    }
}

impl Bucket {
    async fn turn(&self, payer: Payer, price: Duration) -> Turn {
        let turn = self.queue.turn(payer).await;
        // Only once: others who hold a place may keep the debt up for ever.
        wait_out(self.charge(price)).await;
        turn
    }

    fn charge_if_quiet(&self, price: Duration) -> bool {
        let (mut paid_at, now) = (self.paid_at.lock(), Instant::now());
        let is_quiet = *paid_at < now + BUSY;
        if is_quiet {
            *paid_at = (*paid_at).max(now) + price;
        }
        is_quiet
    }

    /// Returns the debt.
    fn charge(&self, price: Duration) -> Duration {
        let (mut paid_at, now) = (self.paid_at.lock(), Instant::now());
        *paid_at = (*paid_at).max(now) + price;
        *paid_at - now
    }
}

async fn wait_out(debt: Duration) {
    match debt.checked_sub(BURST) {
        Some(excess) => sleep_until(Instant::now() + excess).await,
        None if debt > BUSY => yield_now().await,
        None => {}
    }
}
