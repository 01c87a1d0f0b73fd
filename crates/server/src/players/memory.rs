//! Accounts remembered, so that most requests read no table. It never holds what a change has outdated.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use quick_cache::sync::Cache;

use crate::record::PlayerId;
use crate::store::{Credentials, TokenHash};

const REMEMBERED: usize = 100_000;

pub struct Memory {
    /// Whom a token was issued to, which never changes. Only their credentials say if it is still valid.
    pub owners: Cache<TokenHash, PlayerId>,
    credentials: Cache<PlayerId, Arc<Credentials>>,
    changes: Mutex<Changes>,
    /// In a cluster it does not, and so remembers no credentials.
    sees_every_change: bool,
}

#[derive(Default)]
struct Changes {
    ended: Stamp,
    under_way: HashMap<PlayerId, u32>,
}

/// Taken before a read, to tell afterwards whether a change may have overtaken it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Stamp(u64);

/// While this lives, the player is read from the database every time.
pub struct Changing {
    memory: Arc<Memory>,
    player: PlayerId,
}

impl Memory {
    pub fn new(sees_every_change: bool) -> Arc<Self> {
        Arc::new(Self {
            owners: Cache::new(REMEMBERED),
            credentials: Cache::new(REMEMBERED),
            changes: Mutex::default(),
            sees_every_change,
        })
    }

    pub fn recall(&self, player: PlayerId) -> Option<Arc<Credentials>> {
        self.credentials.get(&player)
    }

    pub fn stamp(&self) -> Stamp {
        self.changes.lock().ended
    }

    pub fn remember(&self, credentials: &Arc<Credentials>, read_at: Stamp) {
        let player = credentials.member.account.persona.id;
        let changes = self.changes.lock();
        if self.sees_every_change && changes.ended == read_at && !changes.under_way.contains_key(&player) {
            self.credentials.insert(player, credentials.clone());
        }
    }

    pub fn begin_change(self: &Arc<Self>, player: PlayerId) -> Changing {
        let mut changes = self.changes.lock();
        *changes.under_way.entry(player).or_default() += 1;
        self.credentials.remove(&player);
        Changing { memory: self.clone(), player }
    }
}

impl Drop for Changing {
    fn drop(&mut self) {
        let mut changes = self.memory.changes.lock();
        changes.ended.0 += 1;
        if let Some(count @ 2..) = changes.under_way.remove(&self.player) {
            changes.under_way.insert(self.player, count - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::{Account, Persona};
    use crate::store::Member;

    const ALICE: PlayerId = PlayerId::from_u128(1);

    fn is_kept(memory: &Memory, read_at: Stamp) -> bool {
        let persona = Persona { id: ALICE, name: "alice".into(), bot: false };
        let member =
            Member { account: Arc::new(Account { persona, muted: false, banned: false }), password_hash: None };
        memory.remember(&Arc::new(Credentials { member, tokens: Vec::new() }), read_at);
        memory.recall(ALICE).is_some()
    }

    #[test]
    fn a_read_that_a_change_overtook_is_not_kept() {
        let memory = Memory::new(true);
        let before = memory.stamp();
        let changing = memory.begin_change(ALICE);
        let during = memory.stamp();
        drop(changing);

        assert!(!is_kept(&memory, before));
        assert!(!is_kept(&memory, during));
        assert!(is_kept(&memory, memory.stamp()));
    }

    #[test]
    fn nothing_is_kept_until_the_last_change_has_ended() {
        let memory = Memory::new(true);
        assert!(is_kept(&memory, memory.stamp()));

        let (first, second) = (memory.begin_change(ALICE), memory.begin_change(ALICE));
        assert!(memory.recall(ALICE).is_none());
        drop(first);
        assert!(!is_kept(&memory, memory.stamp()));
        drop(second);
        assert!(is_kept(&memory, memory.stamp()));
    }
}
