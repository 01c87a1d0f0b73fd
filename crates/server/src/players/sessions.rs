//! The ways to gain or give up a token: signing up, in and out, and issuing and revoking further ones.

use std::sync::Arc;

use uuid::Uuid;

use super::aftermath::Name;
use super::changes::refusal;
use super::guesses::Target;
use super::passwords::Password;
use super::{Players, hash_token, name_taken, names, token_id, tokens};
use crate::error::{Code, Result};
use crate::limits::Address;
use crate::record::{Account, Persona, PlayerId};
use crate::store::{Credentials, HeldToken, Member, NewPlayer, NewToken, TokenHash};

/// Signing in past this many revokes the oldest.
pub const TOKENS_PER_PLAYER: u32 = 20;
const MADE_UP_NAME_TRIES: u32 = 6;

impl Players {
    /// Makes an account, and answers it with its first token. Without a name, one is made up.
    pub async fn sign_up(&self, name: Option<&str>, password: Option<&str>, bot: bool) -> Result<(Member, String)> {
        let chosen = name.map(names::claim).transpose()?;
        let password_hash = self.hasher.hash(password.map(Password::chosen).transpose()?).await?;
        let token = tokens::issue();
        let hash = hash_token(&token);
        let mut attempt = 0;
        loop {
            let name = chosen.clone().map_or_else(|| names::claim(&names::make_up(attempt)), Ok)?;
            let id = Uuid::now_v7();
            let persona = Persona { id, name: name.text.as_str().into(), bot };
            let at = self.timeline.now().wall;
            let new = NewPlayer { id, name, bot, password_hash: password_hash.clone(), token: hash, at };
            let stamp = self.memory.stamp();
            if self.store.add_player(new).await? {
                let member =
                    Member { account: Arc::new(Account { persona, muted: false, banned: false }), password_hash };
                self.memory.owners.insert(hash, id);
                self.memory.remember(&Arc::new(Credentials { member: member.clone(), tokens: vec![hash] }), stamp);
                return Ok((member, token));
            }
            attempt += 1;
            if chosen.is_some() || attempt == MADE_UP_NAME_TRIES {
                return Err(name_taken(&persona.name));
            }
        }
    }

    /// An unknown name, an account with no password and a wrong password all fail alike, after one hash.
    pub async fn sign_in(&self, name: &str, password: &str, address: Address) -> Result<(Member, String)> {
        let wrong = || Code::Unauthorized.because("the name or the password is wrong");
        let member = self.named(name).await?;
        // What cannot be a name shares one count.
        let target = Target::SignIn { address, name_key: names::check(name).map(|name| name.key).unwrap_or_default() };
        let stored = member.as_ref().and_then(|member| member.password_hash.clone());
        let is_right = self.try_password(&target, password, stored.clone()).await?;
        let (member, password_hash) = member.zip(stored).filter(|_| is_right).ok_or_else(wrong)?;
        if member.account.banned {
            return Err(Code::Forbidden.because("an admin has banned this account"));
        }
        let (player, token, at) = (member.account.persona.id, tokens::issue(), self.timeline.now().wall);
        let new = NewToken { hash: hash_token(&token), player, password_hash, most: TOKENS_PER_PLAYER, at };
        let store = self.store.clone();
        let is_stored = self.aftermath.follow(player, Name::Stays, async move { store.add_token(new).await }).await?;
        is_stored.then_some((member, token)).ok_or_else(wrong)
    }

    pub async fn sign_out(&self, player: PlayerId, token: TokenHash) -> Result<()> {
        let store = self.store.clone();
        self.aftermath.follow(player, Name::Stays, async move { store.remove_token(token).await }).await
    }

    /// Another token for the holder of `by`.
    pub async fn issue_token(&self, player: PlayerId, by: TokenHash) -> Result<(HeldToken, String)> {
        let token = tokens::issue();
        let new = HeldToken { hash: hash_token(&token), created_at: self.timeline.now().wall };
        let store = self.store.clone();
        let write = async move { store.add_further_token(player, by, new, TOKENS_PER_PLAYER).await };
        self.aftermath.follow(player, Name::Stays, write).await?.map_err(refusal)?;
        Ok((new, token))
    }

    pub async fn revoke_token(&self, player: PlayerId, id: Uuid) -> Result<()> {
        let held = self.store.tokens_of(player).await?.into_iter().find(|held| token_id(&held.hash) == id);
        self.sign_out(player, held.ok_or_else(|| Code::NotFound.because("you hold no token with this id"))?.hash).await
    }

    pub(super) async fn try_password(&self, target: &Target, offered: &str, hash: Option<String>) -> Result<bool> {
        self.guesses.count(target)?;
        let is_right = self.hasher.verify(Password::offered(offered), hash).await?;
        if is_right {
            self.guesses.forgive(target);
        }
        Ok(is_right)
    }
}
