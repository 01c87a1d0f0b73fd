//! The memory that waits on clients: bodies still arriving, and replies and frames not yet read.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;

use super::address::ClientAddress;
use super::fair_queue::Payer;
use super::quota::{Permit, Quota};
use crate::domain::{Code, Error, Result};

const KIB_PER_ADDRESS: u32 = 32 * 1024;
const KIB_IN_ALL: u32 = 128 * 1024;
/// The last quarter of each limit is kept for those who hold less than this, so that a few cannot use it all.
const SMALL_SHARE_KIB: u32 = 256;

/// Anything smaller needs no reservation: the limit on connections bounds it.
pub const LARGE_BYTES: usize = 16 * 1024;

pub struct MemoryBudget {
    /// It only counts, for the sharing of an address's last quarter.
    by_payer: Quota<Payer>,
    by_address: Quota<ClientAddress>,
    total: Quota<()>,
}

/// Memory that is given back when this, and any other reservation of the same bytes, is dropped.
pub struct Reservation {
    _payer: Arc<Permit<Payer>>,
    _address: Arc<Permit<ClientAddress>>,
    _total: Arc<Permit<()>>,
}

/// Who is holding some bytes that many clients are sent. Each payer and address is charged once, while it holds them.
#[derive(Default)]
pub struct Holders(Mutex<(Permits<Payer>, Permits<ClientAddress>, Permits<()>)>);

type Permits<K> = HashMap<K, Weak<Permit<K>>>;

impl MemoryBudget {
    pub fn new(limits_addresses: bool) -> Self {
        Self {
            by_payer: Quota::new(u32::MAX),
            by_address: Quota::new(if limits_addresses { KIB_PER_ADDRESS } else { u32::MAX }),
            total: Quota::new(KIB_IN_ALL),
        }
    }

    pub fn reserve(
        &self,
        payer: Payer,
        address: ClientAddress,
        bytes: usize,
        holders: &Holders,
    ) -> Result<Reservation> {
        let kib = u32::try_from(bytes.div_ceil(1024)).unwrap_or(u32::MAX).max(1);
        let (payers, addresses, server) = &mut *holders.0.lock();
        let is_crowding = (is_nearly_full(&self.by_address, address) && self.by_payer.held(payer) >= SMALL_SHARE_KIB)
            || (is_nearly_full(&self.total, ()) && self.by_address.held(address) >= SMALL_SHARE_KIB);
        let too_many = || Error::rate_limited("unread replies for this address", Duration::from_secs(1));
        let full = || Code::Unavailable.because("the server holds as many unread replies as it can");
        Ok(Reservation {
            _payer: share(&self.by_payer, payers, payer, kib).filter(|_| !is_crowding).ok_or_else(too_many)?,
            _address: share(&self.by_address, addresses, address, kib).ok_or_else(too_many)?,
            _total: share(&self.total, server, (), kib).ok_or_else(full)?,
        })
    }
}

fn is_nearly_full<K: Hash + Eq + Copy>(quota: &Quota<K>, key: K) -> bool {
    quota.held(key) > quota.most() / 4 * 3
}

/// The permit that `key` already has for these bytes, or else a new one.
fn share<K: Hash + Eq + Copy>(quota: &Quota<K>, permits: &mut Permits<K>, key: K, kib: u32) -> Option<Arc<Permit<K>>> {
    let permit = permits.get(&key).and_then(Weak::upgrade).or_else(|| quota.take(key, kib).map(Arc::new))?;
    permits.insert(key, Arc::downgrade(&permit));
    Some(permit)
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;
    use crate::domain::PlayerId;

    const MIB: usize = 1 << 20;

    fn reserve(budget: &MemoryBudget, (host, player): (u8, u128), holders: &Holders) -> Option<Reservation> {
        let address = IpAddr::from([192, 0, 2, host]).into();
        budget.reserve(Payer::Player(PlayerId::from_u128(player)), address, MIB, holders).ok()
    }

    #[test]
    fn one_player_cannot_take_what_the_others_at_the_address_need() {
        let budget = MemoryBudget::new(true);
        let hoard: Vec<_> = std::iter::from_fn(|| reserve(&budget, (1, 1), &Holders::default())).collect();
        assert_eq!(hoard.len(), 25);
        assert!(reserve(&budget, (1, 2), &Holders::default()).is_some());
    }

    #[test]
    fn a_shared_frame_is_charged_only_to_those_who_still_hold_it_and_once_in_all() {
        let (budget, frame) = (MemoryBudget::new(true), Holders::default());
        let reader = reserve(&budget, (1, 1), &frame);
        let _stalled = [(2, 2), (2, 3)].map(|client| reserve(&budget, client, &frame));
        drop(reader);
        let held_at = |host| budget.by_address.held(IpAddr::from([192, 0, 2, host]).into());
        assert_eq!([held_at(1), held_at(2), budget.total.held(())], [0, 1024, 1024]);
    }
}
