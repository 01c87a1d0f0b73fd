//! The ways to gain or give up a token: signing in and out, and issuing and revoking further ones.

use uuid::Uuid;

use super::errors::explain_refusal;
use super::invalidation::NameChange;
use super::password_throttle::GuessTarget;
use super::passwords::Password;
use super::service::Accounts;
use crate::domain::{
    Code, Error, IdempotencyKey, Made, PlayerId, Result, Revocation, SignedIn, TOKENS_PER_PLAYER, Timestamp, TokenHash,
    clean_label, generate_token, hash_token, names,
};
use crate::services::idempotency::once;
use crate::store::{AccountRefusal, HeldToken, NewToken, StoredAccount};
use crate::support::{ClientAddress, Payer};

/// An account, and a new token for it.
pub struct OpenedSession {
    pub stored: StoredAccount,
    pub token: String,
    pub expires_at: Option<Timestamp>,
}

impl Accounts {
    /// An unknown name, an account with no password and a wrong password all fail alike, after one hash.
    pub async fn sign_in(
        &self,
        name: &str,
        password: &str,
        key: Option<IdempotencyKey>,
        address: ClientAddress,
    ) -> Result<Made<OpenedSession>> {
        let sign_in = async |key| {
            let stored = self.named(name).await?;
            // What cannot be a name shares one count.
            let name_key = names::check(name).map(|name| name.key).unwrap_or_default();
            let hash = stored.as_ref().and_then(|stored| stored.password_hash.clone());
            let is_right = self.try_password(&GuessTarget::SignIn { address, name_key }, password, hash).await?;
            self.open_session(stored.filter(|_| is_right).ok_or_else(wrong_password)?, None, key).await
        };
        once(&self.store, key, self.time.now().wall, sign_in(key), |_| sign_in(None)).await
    }

    /// Gives the account one more token, unless it has gone or has a new password since it was read.
    pub(super) async fn open_session(
        &self,
        stored: StoredAccount,
        expires_at: Option<Timestamp>,
        key: Option<IdempotencyKey>,
    ) -> Result<OpenedSession> {
        if stored.account.banned {
            return Err(Code::Forbidden.because("an admin has banned this account"));
        }
        let (player, token, password_hash) =
            (stored.account.profile.id, generate_token(), stored.password_hash.clone());
        let held = HeldToken::new(&token, self.time.now().wall, expires_at);
        let (store, new) =
            (self.store.clone(), NewToken { token: held, player, password_hash, most: TOKENS_PER_PLAYER, key });
        match self.invalidator.after_write(player, NameChange::Stays, async move { store.add_token(new).await }).await?
        {
            Ok(()) => Ok(OpenedSession { stored, token, expires_at }),
            Err(AccountRefusal::NoSuchPlayer) => Err(wrong_password()),
            Err(refusal) => Err(explain_refusal(refusal)),
        }
    }

    /// A fresh token, for a request that has been done before.
    pub(in crate::services) async fn reopen_session(&self, player: PlayerId) -> Result<OpenedSession> {
        self.open_session(self.stored(player).await?, None, None).await
    }

    /// Why a token stopped working, if it has and that is still known.
    pub async fn revocation(&self, token: &str) -> Result<Option<Revocation>> {
        self.store.revocation(&hash_token(token), self.time.now().wall).await
    }

    pub async fn sign_out(&self, me: &SignedIn) -> Result<()> {
        self.remove_tokens(me.id(), vec![me.token], Revocation::SignedOut).await
    }

    pub async fn tokens(&self, me: &SignedIn) -> Result<Vec<HeldToken>> {
        self.store.tokens_of(me.id(), self.time.now().wall).await
    }

    /// Another token, beside the one in use. It expires when that does.
    pub async fn issue_token(
        &self,
        me: &SignedIn,
        label: &str,
        key: Option<IdempotencyKey>,
    ) -> Result<Made<(HeldToken, String)>> {
        let (token, now) = (generate_token(), self.time.now().wall);
        let new = HeldToken { label: Some(clean_label(label)?), ..HeldToken::new(&token, now, me.expires_at) };
        let add = async |new: HeldToken, key| {
            let (store, player, by, stored) = (self.store.clone(), me.id(), me.token, new.clone());
            let write = async move { store.add_further_token(player, by, stored, TOKENS_PER_PLAYER, key, now).await };
            self.invalidator.after_write(player, NameChange::Stays, write).await?.map_err(explain_refusal)?;
            Ok((new, token.clone()))
        };
        let replay = async |id| {
            let first = self.tokens(me).await?.into_iter().find(|held| held.id() == id);
            let first =
                first.ok_or_else(|| Code::NotFound.because("the token that this request made has been revoked"))?;
            add(HeldToken { copy_of: Some(id), created_at: first.created_at, ..new.clone() }, None).await
        };
        once(&self.store, key, now, add(new.clone(), key), replay).await
    }

    pub async fn revoke_token(&self, me: &SignedIn, id: Uuid) -> Result<()> {
        let hashes: Vec<_> =
            self.tokens(me).await?.iter().filter(|held| held.id() == id).map(|held| held.hash).collect();
        if hashes.is_empty() {
            return Err(Code::NotFound.because("you hold no token with this id"));
        }
        self.remove_tokens(me.id(), hashes, Revocation::Revoked).await
    }

    async fn remove_tokens(&self, player: PlayerId, tokens: Vec<TokenHash>, reason: Revocation) -> Result<()> {
        let store = self.store.clone();
        let write = async move { store.remove_tokens(player, tokens, reason).await };
        self.invalidator.after_write(player, NameChange::Stays, write).await
    }

    pub(super) async fn try_password(&self, target: &GuessTarget, offered: &str, hash: Option<String>) -> Result<bool> {
        self.throttle.count(target)?;
        let payer = match *target {
            GuessTarget::SignIn { address, .. } => Payer::Address(address),
            GuessTarget::CurrentPassword(player) => Payer::Player(player),
        };
        let is_right = self.hasher.verify(payer, Password::offered(offered), hash).await?;
        if is_right {
            self.throttle.forgive(target);
        }
        Ok(is_right)
    }
}

fn wrong_password() -> Error {
    Code::Unauthorized.because("the name or the password is wrong")
}
