//! A cache of accounts, so that most requests read no table. It never holds what a change has outdated.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use quick_cache::sync::Cache;

use crate::domain::{PlayerId, TokenHash};
use crate::store::Credentials;

const CAPACITY: usize = 100_000;

/// In a cluster, the right to trust a cache: no other node can have finished a change that this one has not heard of.
pub trait CacheLease: Send + Sync {
    /// `None` without that right. The number changes whenever word of a change may have been lost.
    fn term(&self) -> Option<u64>;
}

pub struct CredentialCache {
    /// Whom a token was issued to, which never changes. Only their credentials say if it is still valid.
    pub owners: Cache<TokenHash, PlayerId>,
    /// Each with the term in which it was read.
    credentials: Cache<PlayerId, (u64, Arc<Credentials>)>,
    changes: Mutex<Changes>,
    lease: Option<Arc<dyn CacheLease>>,
}

#[derive(Default)]
struct Changes {
    ended: u64,
    under_way: HashMap<PlayerId, u32>,
}

/// Taken before a read, to tell afterwards whether a change may have overtaken it.
#[derive(Clone, Copy)]
pub struct CacheVersion {
    changes: u64,
    term: Option<u64>,
}

/// While this lives, the player is read from the database every time.
pub struct ChangeGuard {
    cache: Arc<CredentialCache>,
    player: PlayerId,
}

impl CredentialCache {
    pub fn new(lease: Option<Arc<dyn CacheLease>>) -> Arc<Self> {
        Arc::new(Self {
            owners: Cache::new(CAPACITY),
            credentials: Cache::new(CAPACITY),
            changes: Mutex::default(),
            lease,
        })
    }

    pub fn get(&self, player: PlayerId) -> Option<Arc<Credentials>> {
        self.credentials.get(&player).filter(|&(term, _)| Some(term) == self.term()).map(|(_, credentials)| credentials)
    }

    pub fn version(&self) -> CacheVersion {
        CacheVersion { changes: self.changes.lock().ended, term: self.term() }
    }

    fn term(&self) -> Option<u64> {
        self.lease.as_ref().map_or(Some(0), |lease| lease.term())
    }

    pub fn insert(&self, credentials: &Arc<Credentials>, read_at: CacheVersion) {
        let player = credentials.stored.account.profile.id;
        let changes = self.changes.lock();
        if let Some(term) = read_at.term
            && changes.ended == read_at.changes
            && !changes.under_way.contains_key(&player)
        {
            self.credentials.insert(player, (term, credentials.clone()));
        }
    }

    pub fn begin_change(self: &Arc<Self>, player: PlayerId) -> ChangeGuard {
        let mut changes = self.changes.lock();
        *changes.under_way.entry(player).or_default() += 1;
        self.credentials.remove(&player);
        ChangeGuard { cache: self.clone(), player }
    }
}

impl Drop for ChangeGuard {
    fn drop(&mut self) {
        let mut changes = self.cache.changes.lock();
        changes.ended += 1;
        if let Some(count @ 2..) = changes.under_way.remove(&self.player) {
            changes.under_way.insert(self.player, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{Account, Profile};
    use crate::store::StoredAccount;

    const ALICE: PlayerId = PlayerId::from_u128(1);

    fn is_kept(cache: &CredentialCache, read_at: CacheVersion) -> bool {
        let profile = Profile { id: ALICE, name: "alice".into(), bot: false };
        let stored = StoredAccount { account: Arc::new(Account::new(profile)), password_hash: None };
        cache.insert(&Arc::new(Credentials { stored, tokens: Vec::new() }), read_at);
        cache.get(ALICE).is_some()
    }

    #[test]
    fn a_read_that_a_change_overtook_is_not_kept() {
        let cache = CredentialCache::new(None);
        let before = cache.version();
        let guard = cache.begin_change(ALICE);
        let during = cache.version();
        drop(guard);

        assert!(!is_kept(&cache, before));
        assert!(!is_kept(&cache, during));
        assert!(is_kept(&cache, cache.version()));
    }

    #[test]
    fn nothing_is_kept_until_the_last_change_has_ended() {
        let cache = CredentialCache::new(None);
        assert!(is_kept(&cache, cache.version()));

        let (first, second) = (cache.begin_change(ALICE), cache.begin_change(ALICE));
        assert!(cache.get(ALICE).is_none());
        drop(first);
        assert!(!is_kept(&cache, cache.version()));
        drop(second);
        assert!(is_kept(&cache, cache.version()));
    }
}
