//! The ways to gain or give up a token: signing up, in and out, and issuing and revoking further ones.

use std::sync::Arc;

use uuid::Uuid;

use super::errors::{explain_refusal, name_taken};
use super::invalidation::NameChange;
use super::password_throttle::GuessTarget;
use super::passwords::Password;
use super::service::Accounts;
use crate::domain::{
    Account, Admin, Code, IdempotencyKey, PlayerId, Profile, Result, Revocation, SignedIn, TOKENS_PER_PLAYER,
    TokenHash, clean_label, generate_token, hash_token, names, token_id,
};
use crate::store::{Addition, Credentials, EarlierUse, HeldToken, NewPlayer, NewToken, StoredAccount};
use crate::support::{ClientAddress, Payer};
use crate::wire::to_json;

const GENERATED_NAME_TRIES: u32 = 6;

pub struct NewAccount<'a> {
    /// Without it, one is made up.
    pub name: Option<&'a str>,
    pub password: Option<&'a str>,
    pub bot: bool,
}

pub struct SignedUp {
    /// The account, and a token for it.
    pub session: (StoredAccount, String),
    pub is_repeat: bool,
}

impl Accounts {
    /// Makes an account if registration allows. Repeating that with its `key` gives the same account and a fresh token.
    pub async fn sign_up(
        &self,
        new: NewAccount<'_>,
        code: Option<&str>,
        key: Option<&str>,
        address: ClientAddress,
    ) -> Result<SignedUp> {
        // First, so that a stranger cannot learn which names are taken.
        self.registration.check(code)?;
        let request = to_json(&("POST /players", new.name, new.password, new.bot));
        let key = key.map(|key| IdempotencyKey::anonymous(key, &request)).transpose()?;
        self.create(new, key, Payer::Address(address)).await
    }

    /// As [`Self::sign_up`], whatever the registration mode.
    pub async fn enrol(&self, _: Admin, new: NewAccount<'_>) -> Result<(StoredAccount, String)> {
        self.create(new, None, Payer::Server).await.map(|made| made.session)
    }

    async fn create(
        &self,
        NewAccount { name, password, bot }: NewAccount<'_>,
        key: Option<IdempotencyKey>,
        payer: Payer,
    ) -> Result<SignedUp> {
        let chosen = name.map(names::claim).transpose()?;
        let password_hash = self.hasher.hash(payer, password.map(Password::chosen).transpose()?).await?;
        let token = generate_token();
        let hash = hash_token(&token);
        let mut attempt = 0;
        loop {
            let name = chosen.clone().map_or_else(|| names::claim(&names::generate(attempt)), Ok)?;
            let id = Uuid::now_v7();
            let profile = Profile { id, name: name.text.as_str().into(), bot };
            let at = self.time.now().wall;
            let new = NewPlayer { id, name, bot, password_hash: password_hash.clone(), token: hash, at, key };
            let version = self.cache.version();
            attempt += 1;
            match self.store.add_player(new).await? {
                Addition::Added => {
                    let stored = StoredAccount {
                        account: Arc::new(Account { profile, muted: false, banned: false }),
                        password_hash,
                    };
                    self.cache.owners.insert(hash, id);
                    self.cache.insert(&Arc::new(Credentials { stored: stored.clone(), tokens: vec![hash] }), version);
                    return Ok(SignedUp { session: (stored, token), is_repeat: false });
                }
                Addition::NameTaken(_) if chosen.is_none() && attempt < GENERATED_NAME_TRIES => {}
                Addition::NameTaken(other) => return Err(name_taken(&profile.name, &other)),
                Addition::KeyUsed(EarlierUse::SameRequest { resource }) => {
                    let gone =
                        || Code::Forbidden.because("the account that this request made has been banned or deleted");
                    let session = self.open_session(self.stored(resource).await?).await?.ok_or_else(gone)?;
                    return Ok(SignedUp { session, is_repeat: true });
                }
                Addition::KeyUsed(EarlierUse::OtherRequest) => {
                    return Err(Code::KeyReused.because("this Idempotency-Key was used for another request"));
                }
            }
        }
    }

    /// An unknown name, an account with no password and a wrong password all fail alike, after one hash.
    pub async fn sign_in(&self, name: &str, password: &str, address: ClientAddress) -> Result<(StoredAccount, String)> {
        let wrong = || Code::Unauthorized.because("the name or the password is wrong");
        let stored = self.named(name).await?;
        // What cannot be a name shares one count.
        let target =
            GuessTarget::SignIn { address, name_key: names::check(name).map(|name| name.key).unwrap_or_default() };
        let hash = stored.as_ref().and_then(|stored| stored.password_hash.clone());
        let is_right = self.try_password(&target, password, hash).await?;
        let stored = stored.filter(|_| is_right).ok_or_else(wrong)?;
        if stored.account.banned {
            return Err(Code::Forbidden.because("an admin has banned this account"));
        }
        self.open_session(stored).await?.ok_or_else(wrong)
    }

    /// Gives the account one more token, unless it has gone or has a new password since it was read.
    async fn open_session(&self, stored: StoredAccount) -> Result<Option<(StoredAccount, String)>> {
        let password_hash = stored.password_hash.clone();
        let (player, token, at) = (stored.account.profile.id, generate_token(), self.time.now().wall);
        let new = NewToken { hash: hash_token(&token), player, password_hash, most: TOKENS_PER_PLAYER, at };
        let store = self.store.clone();
        let is_stored =
            self.invalidator.after_write(player, NameChange::Stays, async move { store.add_token(new).await }).await?;
        Ok(is_stored.then_some((stored, token)))
    }

    /// Why a token stopped working, if it has and that is still known.
    pub async fn revocation(&self, token: &str) -> Result<Option<Revocation>> {
        self.store.revocation(&hash_token(token)).await
    }

    pub async fn sign_out(&self, me: &SignedIn) -> Result<()> {
        self.remove_token(me.id(), me.token, Revocation::SignedOut).await
    }

    pub async fn tokens(&self, me: &SignedIn) -> Result<Vec<HeldToken>> {
        self.store.tokens_of(me.id()).await
    }

    async fn remove_token(&self, player: PlayerId, token: TokenHash, reason: Revocation) -> Result<()> {
        let store = self.store.clone();
        self.invalidator
            .after_write(player, NameChange::Stays, async move { store.remove_token(player, token, reason).await })
            .await
    }

    /// Another token, beside the one in use.
    pub async fn issue_token(&self, me: &SignedIn, label: &str) -> Result<(HeldToken, String)> {
        let (player, by) = (me.id(), me.token);
        let token = generate_token();
        let new =
            HeldToken { hash: hash_token(&token), created_at: self.time.now().wall, label: Some(clean_label(label)?) };
        let (store, stored) = (self.store.clone(), new.clone());
        let write = async move { store.add_further_token(player, by, stored, TOKENS_PER_PLAYER).await };
        self.invalidator.after_write(player, NameChange::Stays, write).await?.map_err(explain_refusal)?;
        Ok((new, token))
    }

    pub async fn revoke_token(&self, me: &SignedIn, id: Uuid) -> Result<()> {
        let held = self.tokens(me).await?.into_iter().find(|held| token_id(&held.hash) == id);
        self.remove_token(
            me.id(),
            held.ok_or_else(|| Code::NotFound.because("you hold no token with this id"))?.hash,
            Revocation::Revoked,
        )
        .await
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
