//! The memory that waits on clients: bodies still arriving, and replies and frames not yet read.

use std::time::Duration;

use super::address::ClientAddress;
use super::quota::{Permit, Quota};
use crate::domain::{Code, Error, Result};

const KIB_PER_ADDRESS: u32 = 32 * 1024;
const KIB: u32 = 128 * 1024;
/// Past this, only an address that holds nothing gets more, so that a few cannot use it all.
const NEARLY_FULL_KIB: u32 = KIB / 4 * 3;

/// Anything smaller needs no reservation: the limit on connections bounds it.
pub const LARGE_BYTES: usize = 16 * 1024;

pub struct MemoryBudget {
    by_address: Quota<ClientAddress>,
    total: Quota<()>,
}

/// Memory that is given back when this is dropped.
pub struct Reservation {
    _permits: (Permit<ClientAddress>, Permit<()>),
}

impl MemoryBudget {
    pub fn new(limits_addresses: bool) -> Self {
        Self {
            by_address: Quota::new(if limits_addresses { KIB_PER_ADDRESS } else { u32::MAX }),
            total: Quota::new(KIB),
        }
    }

    pub fn reserve(&self, address: ClientAddress, bytes: usize) -> Result<Reservation> {
        let kib = u32::try_from(bytes.div_ceil(1024)).unwrap_or(u32::MAX).max(1);
        let must_leave_room = self.total.held(()) > NEARLY_FULL_KIB && self.by_address.held(address) > 0;
        let own = self.by_address.take(address, kib).filter(|_| !must_leave_room);
        let own = own.ok_or_else(|| Error::rate_limited("unread replies for this address", Duration::from_secs(1)))?;
        let full = || Code::Unavailable.because("the server holds as many unread replies as it can");
        Ok(Reservation { _permits: (own, self.total.take((), kib).ok_or_else(full)?) })
    }
}
