//! How long this node may trust its cache of accounts.
//!
//! Each node's messages come in order, so an echo of this node's own clock shows that every change made there before
//! that time has been heard of. The cache is trusted until [`CACHE_LEASE`] after the oldest such time. In return, a
//! node whose word of a change goes unanswered waits that long before it says that the change is made.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

pub const CACHE_LEASE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct CacheTerm(Mutex<Term>);

#[derive(Default)]
struct Term {
    number: u64,
    until: Option<Instant>,
}

impl CacheTerm {
    pub fn current(&self) -> Option<u64> {
        let term = self.0.lock();
        term.is_valid().then_some(term.number)
    }

    /// `known_at` is the time up to which nothing can have been missed, if there is one.
    pub fn renew(&self, known_at: Option<Instant>) {
        let mut term = self.0.lock();
        term.number += u64::from(!term.is_valid());
        term.until = known_at.map(|at| at + CACHE_LEASE);
    }

    /// Outdates all that has been cached, as a message may have been lost.
    pub fn restart(&self) {
        self.0.lock().number += 1;
    }
}

impl Term {
    fn is_valid(&self) -> bool {
        self.until.is_some_and(|until| Instant::now() < until)
    }
}
