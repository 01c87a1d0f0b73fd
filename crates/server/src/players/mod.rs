//! Accounts, and the tokens that stand for them.

mod names;
mod tokens;

use std::sync::Arc;

use quick_cache::sync::Cache;
use uuid::Uuid;

pub use names::is_invisible;
pub use tokens::{hash_token, same_secret};

use crate::error::{Code, Error, Result, quoted};
use crate::record::{Account, Persona, PlayerId};
use crate::room::Entrant;
use crate::store::{NewPlayer, Store, TokenHash};
use crate::time::Timeline;

/// Tokens and accounts remembered, so that most requests read no table.
const REMEMBERED: usize = 100_000;
const MADE_UP_NAME_TRIES: u32 = 6;

pub struct Players {
    store: Store,
    timeline: Arc<Timeline>,
    owners: Cache<TokenHash, PlayerId>,
    accounts: Cache<PlayerId, Arc<Account>>,
}

impl Players {
    pub fn new(store: Store, timeline: Arc<Timeline>) -> Self {
        Self { store, timeline, owners: Cache::new(REMEMBERED), accounts: Cache::new(REMEMBERED) }
    }

    /// Makes an account, and answers it with its first token. Without a name, one is made up.
    pub async fn sign_up(&self, name: Option<&str>, bot: bool) -> Result<(Arc<Account>, String)> {
        let mut attempt = 0;
        loop {
            let stored_name = names::check(&name.map_or_else(|| names::make_up(attempt), str::to_owned))?;
            let persona = Persona { id: Uuid::now_v7(), name: stored_name.text.as_str().into(), bot };
            let token = tokens::issue();
            let new = NewPlayer {
                id: persona.id,
                name: stored_name,
                bot,
                token: hash_token(&token),
                at: self.timeline.now().wall,
            };
            if self.store.add_player(new).await? {
                return Ok((
                    self.remember(hash_token(&token), Account { persona, muted: false, banned: false }),
                    token,
                ));
            }
            attempt += 1;
            if name.is_some() || attempt == MADE_UP_NAME_TRIES {
                let name = quoted(&persona.name);
                return Err(Code::NameTaken.because(format!("the name {name}, or one that looks like it, is taken")));
            }
        }
    }

    pub async fn authenticate(&self, token: &str) -> Result<Arc<Account>> {
        let hash = hash_token(token);
        if let Some(id) = self.owners.get(&hash) {
            return self.account(id).await;
        }
        let account = self.store.account_by_token(&hash).await?;
        Ok(self.remember(hash, account.ok_or_else(|| Code::Unauthorized.because("the token is not valid"))?))
    }

    pub async fn account(&self, id: PlayerId) -> Result<Arc<Account>> {
        if let Some(account) = self.accounts.get(&id) {
            return Ok(account);
        }
        let account = Arc::new(self.store.account_by_id(id).await?.ok_or_else(Error::no_such_player)?);
        self.accounts.insert(id, account.clone());
        Ok(account)
    }

    /// Finds a player by id, or by name in any letter case.
    pub async fn find(&self, id_or_name: &str) -> Result<Arc<Account>> {
        if let Ok(id) = id_or_name.trim().parse() {
            return self.account(id).await;
        }
        let unknown = || Code::NotFound.because(format!("there is no player named {}", quoted(id_or_name)));
        let name = names::check(id_or_name).map_err(|_| unknown())?;
        let account = self.store.account_by_name_key(&name.key).await?;
        // A look-alike shares the key, but is not this player's name.
        account.filter(|account| names::same(&account.persona.name, &name.text)).map(Arc::new).ok_or_else(unknown)
    }

    pub async fn entrant(&self, account: &Account) -> Result<Entrant> {
        Ok(Entrant { persona: account.persona.clone(), standings: self.store.standings(account.persona.id).await? })
    }

    fn remember(&self, token: TokenHash, account: Account) -> Arc<Account> {
        let account = Arc::new(account);
        self.owners.insert(token, account.persona.id);
        self.accounts.insert(account.persona.id, account.clone());
        account
    }
}
