//! Finding accounts, and checking the tokens that stand for them.

use std::sync::Arc;
use std::time::Duration;

use super::cache::CredentialCache;
use super::errors::invalid_token;
use super::invalidation::AccountInvalidator;
use super::password_throttle::PasswordThrottle;
use super::passwords::PasswordPool;
use crate::domain::{
    Account, Admin, Code, Error, Identity, PlayerId, Result, Role, SignedIn, Staff, TokenHash, group_key, names, quoted,
};
use crate::services::queue::Queue;
use crate::store::{AccountFilter, Credentials, Store, StoredAccount};
use crate::support::{LiveSettings, RateLimiter, TimeSource};

/// A player may rename this often at once, and then once a minute.
const RENAMES: u32 = 5;

pub struct AccountSettings {
    pub club: LiveSettings,
    pub has_admin_token: bool,
    pub has_rate_limits: bool,
    /// Wrong passwords in a minute, for one name from one address.
    pub sign_in_failures: u32,
}

/// What is absent matches anyone.
#[derive(Default)]
pub struct AccountSearch<'a> {
    /// The start of a name, or of a word of a real name.
    pub prefix: &'a str,
    pub group: Option<&'a str>,
    pub role: Option<Role>,
}

pub struct Accounts {
    pub club: LiveSettings,
    /// Without one, the last admin cannot step down.
    pub(super) has_admin_token: bool,
    pub(super) store: Store,
    pub(super) time: Arc<TimeSource>,
    pub(super) queue: Arc<dyn Queue>,
    pub(super) cache: Arc<CredentialCache>,
    pub(super) invalidator: Arc<AccountInvalidator>,
    pub(super) hasher: PasswordPool,
    pub(super) throttle: PasswordThrottle,
    pub(super) renames: RateLimiter<PlayerId>,
}

impl Accounts {
    pub fn new(
        settings: AccountSettings,
        store: Store,
        time: Arc<TimeSource>,
        queue: Arc<dyn Queue>,
        invalidator: Arc<AccountInvalidator>,
    ) -> Self {
        let renames = RateLimiter::new("changes of name", RENAMES, Duration::from_secs(60) * RENAMES);
        Self {
            club: settings.club,
            has_admin_token: settings.has_admin_token,
            store,
            time,
            queue,
            cache: invalidator.cache.clone(),
            invalidator,
            hasher: PasswordPool::new(),
            throttle: PasswordThrottle::new(settings.has_rate_limits.then_some(settings.sign_in_failures)),
            renames: renames.enabled(settings.has_rate_limits),
        }
    }

    pub async fn authenticate(&self, token: TokenHash) -> Result<SignedIn> {
        let owner = match self.cache.owners.get(&token) {
            Some(owner) => owner,
            None => {
                let owner = self.store.token_owner(&token).await?.ok_or_else(invalid_token)?;
                self.cache.owners.insert(token, owner);
                owner
            }
        };
        let credentials = self.credentials(owner).await?.ok_or_else(invalid_token)?;
        let &(_, expires_at) = credentials.find(&token).ok_or_else(invalid_token)?;
        if expires_at.is_some_and(|at| at <= self.time.now().wall) {
            return Err(Code::Unauthorized.because("the token has expired"));
        }
        Ok(SignedIn { account: credentials.stored.account.clone(), token, expires_at })
    }

    /// Whose token this has been seen to be. It may have been revoked since.
    pub fn known_owner(&self, token: &TokenHash) -> Option<PlayerId> {
        self.cache.owners.get(token)
    }

    pub async fn account(&self, id: PlayerId) -> Result<Arc<Account>> {
        Ok(self.stored(id).await?.account)
    }

    pub async fn stored(&self, id: PlayerId) -> Result<StoredAccount> {
        Ok(self.credentials(id).await?.ok_or_else(Error::no_such_player)?.stored.clone())
    }

    /// Finds a player by id, or by name in any letter case.
    pub async fn find(&self, id_or_name: &str) -> Result<Arc<Account>> {
        if let Ok(id) = id_or_name.trim().parse() {
            return self.account(id).await;
        }
        let unknown = || Code::NotFound.because(format!("there is no player named {}", quoted(id_or_name)));
        Ok(self.named(id_or_name).await?.ok_or_else(unknown)?.account)
    }

    /// Newest first.
    pub async fn search(
        &self,
        _: Staff,
        search: &AccountSearch<'_>,
        mut before: Option<PlayerId>,
        limit: u32,
    ) -> Result<Vec<StoredAccount>> {
        let (prefix, group_key) = (names::NamePrefix::new(search.prefix), search.group.map(group_key));
        let filter = AccountFilter { key_prefix: &prefix.key, group_key: group_key.as_deref(), role: search.role };
        let is_called = |Account { profile, real_name, .. }: &Account| {
            let real_name = real_name.as_deref().unwrap_or_default();
            [&*profile.name, real_name].into_iter().chain(real_name.split(' ')).any(|name| prefix.starts(name))
        };
        let mut found = Vec::new();
        loop {
            let batch = self.store.accounts(&filter, before, limit).await?;
            let is_last = batch.len() < limit as usize;
            before = batch.last().map(|stored| stored.account.profile.id);
            found.extend(batch.into_iter().filter(|stored| is_called(&stored.account)));
            if is_last || found.len() >= limit as usize {
                found.truncate(limit as usize);
                return Ok(found);
            }
        }
    }

    /// By name, from past the one called `after`, each with how many are in it.
    pub async fn groups(&self, _: Staff, after: &str, limit: u32) -> Result<Vec<(String, u32)>> {
        self.store.groups(&group_key(after), limit).await
    }

    pub async fn has_staff(&self) -> Result<bool> {
        self.store.has_staff().await
    }

    pub async fn find_external(&self, _: Admin, external_id: &str) -> Result<Option<StoredAccount>> {
        self.store.account_by_identity(&Identity::external(external_id)?).await
    }

    pub async fn find_id(&self, id_or_name: &str) -> Result<PlayerId> {
        Ok(self.find(id_or_name).await?.profile.id)
    }

    pub(super) async fn named(&self, typed: &str) -> Result<Option<StoredAccount>> {
        let Ok(name) = names::check(typed) else { return Ok(None) };
        let stored = self.store.accounts_by_name_key(&name).await?;
        // A look-alike shares the key, but is not this player's name.
        Ok(stored.into_iter().find(|stored| names::same(&stored.account.profile.name, &name.text)))
    }

    async fn credentials(&self, id: PlayerId) -> Result<Option<Arc<Credentials>>> {
        if let Some(credentials) = self.cache.get(id) {
            return Ok(Some(credentials));
        }
        let version = self.cache.version();
        let credentials = self.store.credentials(id).await?.map(Arc::new);
        Ok(credentials.inspect(|credentials| self.cache.insert(credentials, version)))
    }
}
