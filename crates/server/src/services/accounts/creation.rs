//! Making accounts: by signing up, by an admin, and for people who are known elsewhere.

use std::sync::Arc;

use uuid::Uuid;

use super::errors::explain_refusal;
use super::passwords::Password;
use super::service::Accounts;
use super::sessions::OpenedSession;
use crate::domain::{
    Account, Admin, Code, DAY_MS, IdempotencyKey, Identity, Made, Profile, Result, Staff, StoredName, Timestamp,
    generate_token, names,
};
use crate::services::idempotency::{key_reused, once};
use crate::store::{AccountRefusal, Credentials, HeldToken, NewPlayer, StoredAccount};
use crate::support::{ClientAddress, Payer};

const NAME_TRIES: u32 = 7;

pub struct NewAccount<'a> {
    /// Without it, one is made up.
    pub name: Option<&'a str>,
    pub password: Option<&'a str>,
    pub bot: bool,
}

/// Someone whom an app or an issuer has vouched for.
pub struct KnownPerson<'a> {
    pub identity: Identity,
    /// For a new account. It is adjusted if it is taken or unusable.
    pub name: Option<&'a str>,
    pub expires_at: Option<Timestamp>,
    /// Why they get no new account, if they do not.
    pub if_new: Result<()>,
}

/// All of a new account but its id and its name.
#[derive(Default)]
struct Template {
    bot: bool,
    password_hash: Option<String>,
    identity: Option<Identity>,
    expires_at: Option<Timestamp>,
    key: Option<IdempotencyKey>,
    is_by_organiser: bool,
}

impl Accounts {
    /// Makes an account if registration allows. Repeating that with its `key` gives the same account and a fresh token.
    pub async fn sign_up(
        &self,
        new: NewAccount<'_>,
        code: Option<&str>,
        key: Option<IdempotencyKey>,
        address: ClientAddress,
    ) -> Result<Made<OpenedSession>> {
        // First, so that a stranger cannot learn which names are taken.
        self.club.get().check_sign_up(code)?;
        let replay = async |id| {
            let stored = self.stored(id).await?;
            if !self.has_password(&stored, new.password, Payer::Address(address)).await? {
                return Err(
                    Code::Forbidden.because("the account that this request made has a new password; sign in with that")
                );
            }
            self.open_session(stored, None, None).await
        };
        once(&self.store, key, self.time.now().wall, self.create(&new, key, Payer::Address(address), false), replay)
            .await
    }

    /// As [`Self::sign_up`], whatever the registration mode.
    pub async fn enrol(
        &self,
        staff: Staff,
        new: NewAccount<'_>,
        key: Option<IdempotencyKey>,
    ) -> Result<Made<OpenedSession>> {
        let replay = async |id| {
            let stored = self.stored(id).await?;
            // An admin may have promoted the account since, or taken it over with a new password.
            if !staff.is_admin() && !stored.account.is_known_to_organiser {
                return Err(
                    Code::Forbidden.because("an admin has since taken charge of the account that this request made")
                );
            }
            // The key's record leaves the password out.
            if new.password.is_some() && !self.has_password(&stored, new.password, Payer::Server).await? {
                return Err(key_reused());
            }
            self.open_session(stored, None, None).await
        };
        once(&self.store, key, self.time.now().wall, self.create(&new, key, Payer::Server, !staff.is_admin()), replay)
            .await
    }

    /// Signs in one of an app's own users.
    pub async fn admit_external(
        &self,
        _: Admin,
        external_id: &str,
        name: Option<&str>,
        expires_in_ms: Option<i64>,
        key: Option<IdempotencyKey>,
    ) -> Result<Made<OpenedSession>> {
        let now = self.time.now().wall;
        let expires_at = expires_in_ms.map(|ms| self.expiry_after(ms)).transpose()?;
        let person = KnownPerson { identity: Identity::external(external_id)?, name, expires_at, if_new: Ok(()) };
        let replay = async |id| self.open_session(self.stored(id).await?, expires_at, None).await;
        once(&self.store, key, now, self.admit(&person, key), replay).await
    }

    /// Opens a session for the person's account, which it makes at their first visit.
    pub(in crate::services) async fn admit(
        &self,
        person: &KnownPerson<'_>,
        key: Option<IdempotencyKey>,
    ) -> Result<OpenedSession> {
        self.store.require_current_peers("signing in from elsewhere")?;
        let KnownPerson { identity, name, expires_at, if_new } = person;
        if let Some(stored) = self.store.account_by_identity(identity).await? {
            return self.open_session(stored, *expires_at, key).await;
        }
        if_new.clone()?;
        let template =
            Template { identity: Some(identity.clone()), expires_at: *expires_at, key, ..Template::default() };
        match self.add_under_free_name(name.unwrap_or_default(), &template).await? {
            // Two first visits came at once.
            Err(AccountRefusal::IdentityTaken)
                if let Some(stored) = self.store.account_by_identity(identity).await? =>
            {
                self.open_session(stored, *expires_at, key).await
            }
            added => added.map_err(explain_refusal),
        }
    }

    async fn has_password(&self, stored: &StoredAccount, password: Option<&str>, payer: Payer) -> Result<bool> {
        match password {
            Some(password) => {
                self.hasher.verify(payer, Password::offered(password), stored.password_hash.clone()).await
            }
            None => Ok(stored.password_hash.is_none()),
        }
    }

    fn expiry_after(&self, ms: i64) -> Result<Timestamp> {
        const LONGEST_MS: i64 = 3_650 * DAY_MS;
        if !(1..=LONGEST_MS).contains(&ms) {
            return Err(
                Code::InvalidRequest.because(format!("expires_in_ms: it runs from 1 to {LONGEST_MS}, not {ms}"))
            );
        }
        Ok(Timestamp(self.time.now().wall.0 + ms))
    }

    async fn create(
        &self,
        new: &NewAccount<'_>,
        key: Option<IdempotencyKey>,
        payer: Payer,
        is_by_organiser: bool,
    ) -> Result<OpenedSession> {
        let chosen = new.name.map(names::claim).transpose()?;
        let password_hash = self.hasher.hash(payer, new.password.map(Password::chosen).transpose()?).await?;
        let template = Template { bot: new.bot, password_hash, key, is_by_organiser, ..Template::default() };
        let added = match chosen {
            Some(name) => self.add(name, &template).await?,
            None => self.add_under_free_name("", &template).await?,
        };
        added.map_err(explain_refusal)
    }

    async fn add_under_free_name(
        &self,
        wanted: &str,
        template: &Template,
    ) -> Result<Result<OpenedSession, AccountRefusal>> {
        let mut attempt = 0;
        loop {
            match self.add(names::adjust(wanted, attempt)?, template).await? {
                Err(AccountRefusal::NameTaken { .. }) if attempt + 1 < NAME_TRIES => attempt += 1,
                added => return Ok(added),
            }
        }
    }

    async fn add(&self, name: StoredName, template: &Template) -> Result<Result<OpenedSession, AccountRefusal>> {
        let &Template { bot, expires_at, key, .. } = template;
        let (id, token) = (Uuid::now_v7(), generate_token());
        let profile = Profile { id, name: name.text.as_str().into(), bot };
        let identity = template.identity.clone().map(Box::new);
        let mut account =
            Account { identity, is_known_to_organiser: template.is_by_organiser, ..Account::new(profile) };
        account.managed = account.external_id().is_some();
        let stored = StoredAccount { account: Arc::new(account), password_hash: template.password_hash.clone() };
        let held = HeldToken::new(&token, self.time.now().wall, expires_at);
        let (hash, version) = (held.hash, self.cache.version());
        let added = self.store.add_player(NewPlayer { stored: stored.clone(), name, token: held, key }).await?;
        Ok(added.map(|()| {
            self.cache.owners.insert(hash, id);
            self.cache
                .insert(&Arc::new(Credentials { stored: stored.clone(), tokens: vec![(hash, expires_at)] }), version);
            OpenedSession { stored, token, expires_at }
        }))
    }
}
