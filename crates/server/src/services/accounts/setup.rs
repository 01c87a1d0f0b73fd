//! One-time links that make an admin. Only someone who can read the server's output, or write its database, gets one.

use uuid::Uuid;

use super::errors::{explain_refusal, name_taken};
use super::invalidation::NameChange;
use super::passwords::Password;
use super::service::Accounts;
use super::sessions::OpenedSession;
use crate::domain::{Account, DAY_MS, Profile, Result, Timestamp, hash_token, names};
use crate::store::{AccountRefusal, SetupCode, StoredAccount};
use crate::support::Payer;

pub struct NewAdmin<'a> {
    pub code: &'a str,
    pub name: &'a str,
    pub password: &'a str,
    /// An account that has the name already becomes the admin.
    pub may_exist: bool,
}

/// A code that works even though there is an admin, with what to store of it.
pub fn spare_setup_code(now: Timestamp) -> (String, SetupCode) {
    let code = hex::encode(rand::random::<[u8; 16]>());
    (code.clone(), SetupCode { hash: hash_token(&code), expires_at: Timestamp(now.0 + DAY_MS), is_for_first: false })
}

impl Accounts {
    /// Nothing if the club has an admin or an admin token.
    pub async fn first_setup_code(&self) -> Result<Option<String>> {
        if self.has_admin_token || self.store.has_admin().await? {
            return Ok(None);
        }
        let (code, stored) = spare_setup_code(self.time.now().wall);
        self.store.add_setup_code(SetupCode { is_for_first: true, ..stored }).await?;
        Ok(Some(code))
    }

    pub async fn claim_admin(&self, new: NewAdmin<'_>) -> Result<OpenedSession> {
        let (code, now) = (hash_token(new.code.trim()), self.time.now().wall);
        // First, so that a stranger costs no hash and learns no name.
        if !self.store.is_setup_code(&code, now).await? {
            return Err(explain_refusal(AccountRefusal::NoSuchSetupCode));
        }
        let (name, password) = (names::claim(new.name)?, Password::chosen(new.password)?);
        let (account, new_name) = match self.named(new.name).await? {
            Some(known) if new.may_exist => (known.account, None),
            Some(known) => return Err(name_taken(&known.account.profile.name, &known.account.profile.name)),
            None => (
                Account::new(Profile { id: Uuid::now_v7(), name: name.text.as_str().into(), bot: false }).into(),
                Some(name),
            ),
        };
        let (id, store) = (account.profile.id, self.store.clone());
        let stored = StoredAccount { account, password_hash: self.hasher.hash(Payer::Server, Some(password)).await? };
        let write = async move { store.claim_admin(code, stored, new_name, now).await };
        self.invalidator.after_write(id, NameChange::Stays, write).await?.map_err(explain_refusal)?;
        let stored = self.stored(id).await?;
        self.unlock(&stored)?;
        self.open_session(stored, None, None).await
    }
}
