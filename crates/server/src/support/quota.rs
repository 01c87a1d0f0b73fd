//! Limits on how much at once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::sync::Arc;

use parking_lot::Mutex;

/// What each key holds just now. A key that holds nothing takes no memory.
pub struct Quota<K> {
    most: u32,
    held: Arc<Mutex<HashMap<K, u32>>>,
}

/// A share of a [`Quota`], given back when dropped.
pub struct Permit<K: Hash + Eq + Copy> {
    key: K,
    amount: u32,
    held: Arc<Mutex<HashMap<K, u32>>>,
}

impl<K: Hash + Eq + Copy> Quota<K> {
    pub fn new(most: u32) -> Self {
        Self { most, held: Arc::default() }
    }

    pub fn most(&self) -> u32 {
        self.most
    }

    /// `None` if the key would hold more than it may.
    pub fn take(&self, key: K, amount: u32) -> Option<Permit<K>> {
        let mut held = self.held.lock();
        let total = held.get(&key).unwrap_or(&0).checked_add(amount).filter(|&total| total <= self.most)?;
        held.insert(key, total);
        Some(Permit { key, amount, held: self.held.clone() })
    }

    pub fn held(&self, key: K) -> u32 {
        self.held.lock().get(&key).copied().unwrap_or(0)
    }
}

impl<K: Hash + Eq + Copy> Drop for Permit<K> {
    fn drop(&mut self) {
        if let Entry::Occupied(mut total) = self.held.lock().entry(self.key) {
            *total.get_mut() -= self.amount;
            if *total.get() == 0 {
                total.remove();
            }
        }
    }
}
