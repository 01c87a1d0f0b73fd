//! Accounts, and the tokens that stand for them.

mod admission;
mod aftermath;
mod changes;
mod guesses;
mod memory;
mod names;
mod passwords;
mod sessions;
mod tokens;

use std::sync::Arc;
use std::time::Duration;

pub use admission::{Admission, Registration};
pub use aftermath::{Name, Reach};
pub use changes::{AdminChange, OwnChange};
pub use names::is_invisible;
pub use passwords::PASSWORD_CHARS;
pub use sessions::TOKENS_PER_PLAYER;
pub use tokens::{hash_token, same_secret, token_id};

use crate::error::{Code, Error, Result, quoted};
use crate::limits::{Limits, Rate};
use crate::matchmaking::Desk;
use crate::record::{Account, PlayerId};
use crate::room::Entrant;
use crate::store::{Credentials, Member, Store};
use crate::time::Timeline;
use aftermath::Aftermath;
use guesses::Guesses;
use memory::Memory;
use passwords::Hasher;

/// A player may rename this often at once, and then once a minute.
const RENAMES: u32 = 5;

pub struct Players {
    store: Store,
    timeline: Arc<Timeline>,
    matchmaker: Arc<Desk>,
    memory: Arc<Memory>,
    pub aftermath: Arc<Aftermath>,
    hasher: Hasher,
    guesses: Guesses,
    renames: Rate<PlayerId>,
}

impl Players {
    pub fn new(reach: Reach, timeline: Arc<Timeline>, limits: &Limits) -> Self {
        let memory = Memory::new(reach.peers.others().is_none());
        Self {
            store: reach.store.clone(),
            timeline,
            matchmaker: reach.matchmaker.clone(),
            aftermath: Aftermath::new(reach, memory.clone()),
            memory,
            hasher: Hasher::new(),
            guesses: Guesses::new(limits.are_on().then_some(limits.sign_in_failures)),
            renames: limits.rate("changes of name", RENAMES, Duration::from_secs(60) * RENAMES),
        }
    }

    pub async fn authenticate(&self, token: &str) -> Result<Arc<Account>> {
        let hash = hash_token(token);
        let owner = match self.memory.owners.get(&hash) {
            Some(owner) => owner,
            None => {
                let owner = self.store.token_owner(&hash).await?.ok_or_else(invalid_token)?;
                self.memory.owners.insert(hash, owner);
                owner
            }
        };
        let credentials = self.credentials(owner).await?.filter(|credentials| credentials.tokens.contains(&hash));
        Ok(credentials.ok_or_else(invalid_token)?.member.account.clone())
    }

    pub async fn account(&self, id: PlayerId) -> Result<Arc<Account>> {
        Ok(self.member(id).await?.account)
    }

    pub async fn member(&self, id: PlayerId) -> Result<Member> {
        Ok(self.credentials(id).await?.ok_or_else(Error::no_such_player)?.member.clone())
    }

    /// Finds a player by id, or by name in any letter case.
    pub async fn find(&self, id_or_name: &str) -> Result<Arc<Account>> {
        if let Ok(id) = id_or_name.trim().parse() {
            return self.account(id).await;
        }
        let unknown = || Code::NotFound.because(format!("there is no player named {}", quoted(id_or_name)));
        Ok(self.named(id_or_name).await?.ok_or_else(unknown)?.account)
    }

    /// Up to `limit` players whose names start with `prefix`, newest first.
    pub async fn search(&self, prefix: &str, mut before: Option<PlayerId>, limit: u32) -> Result<Vec<Member>> {
        let prefix = names::Prefix::new(prefix);
        let mut found = Vec::new();
        loop {
            let batch = self.store.members(&prefix.key, before, limit).await?;
            let is_last = batch.len() < limit as usize;
            before = batch.last().map(|member| member.account.persona.id);
            found.extend(batch.into_iter().filter(|member| prefix.starts(&member.account.persona.name)));
            if is_last || found.len() >= limit as usize {
                found.truncate(limit as usize);
                return Ok(found);
            }
        }
    }

    pub async fn entrant(&self, account: &Account) -> Result<Entrant> {
        Ok(Entrant { persona: account.persona.clone(), standings: self.store.standings(account.persona.id).await? })
    }

    async fn named(&self, typed: &str) -> Result<Option<Member>> {
        let Ok(name) = names::check(typed) else { return Ok(None) };
        let member = self.store.member_by_name_key(&name.key).await?;
        // A look-alike shares the key, but is not this player's name.
        Ok(member.filter(|member| names::same(&member.account.persona.name, &name.text)))
    }

    async fn credentials(&self, id: PlayerId) -> Result<Option<Arc<Credentials>>> {
        if let Some(credentials) = self.memory.recall(id) {
            return Ok(Some(credentials));
        }
        let stamp = self.memory.stamp();
        let credentials = self.store.credentials(id).await?.map(Arc::new);
        Ok(credentials.inspect(|credentials| self.memory.remember(credentials, stamp)))
    }
}

fn invalid_token() -> Error {
    Code::Unauthorized.because("the token is not valid")
}

fn name_taken(name: &str) -> Error {
    Code::NameTaken.because(format!("the name {}, or one that looks like it, is taken", quoted(name)))
}
