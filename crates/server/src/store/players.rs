//! Accounts and their tokens.

use super::sql::{Row, SqlResult, id_lists, params};
use super::{Store, WriteError};
use crate::error::Result;
use crate::record::{Account, Persona, PlayerId, Roster};
use crate::time::Timestamp;

/// The SHA-256 of a token. Tokens are long and random, so a fast hash is enough.
pub type TokenHash = [u8; 32];

/// A name with the two keys that keep it unique.
#[derive(Clone, Debug)]
pub struct StoredName {
    pub text: String,
    pub key: String,
    pub shape: String,
}

pub struct NewPlayer {
    pub id: PlayerId,
    pub name: StoredName,
    pub bot: bool,
    pub token: TokenHash,
    pub at: Timestamp,
}

const SELECT_ACCOUNT: &str = "SELECT p.id, p.name, p.bot, p.muted, p.banned FROM players p";

impl Store {
    /// Answers false if the name is taken.
    pub async fn add_player(&self, new: NewPlayer) -> Result<bool, WriteError> {
        self.transact(move |connection| {
            Box::pin(async move {
                let NewPlayer { id, name, bot, token, at } = new;
                let sql = "INSERT INTO players (id, name, name_key, name_shape, bot, created_at)
                           VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING";
                if connection.execute(sql, &params![id, &*name.text, &*name.key, &*name.shape, bot, at]).await? == 0 {
                    return Ok(false);
                }
                let sql = "INSERT INTO tokens (hash, player, created_at) VALUES ($1, $2, $3)";
                connection.execute(sql, &params![&token[..], id, at]).await?;
                Ok(true)
            })
        })
        .await
    }

    pub async fn account_by_token(&self, token: &TokenHash) -> Result<Option<Account>> {
        let sql = format!("{SELECT_ACCOUNT} JOIN tokens t ON t.player = p.id WHERE t.hash = $1");
        account_in(self.readers.fetch_one(&sql, &params![&token[..]]).await?)
    }

    pub async fn account_by_id(&self, id: PlayerId) -> Result<Option<Account>> {
        account_in(self.readers.fetch_one(&format!("{SELECT_ACCOUNT} WHERE p.id = $1"), &params![id]).await?)
    }

    pub async fn account_by_name_key(&self, key: &str) -> Result<Option<Account>> {
        account_in(self.readers.fetch_one(&format!("{SELECT_ACCOUNT} WHERE p.name_key = $1"), &params![key]).await?)
    }

    pub async fn roster(&self, mut ids: Vec<PlayerId>) -> Result<Roster> {
        ids.sort_unstable();
        ids.dedup();
        let mut rows = Vec::new();
        for (list, values) in id_lists(&ids) {
            rows.extend(
                self.readers.fetch(&format!("SELECT id, name, bot FROM players WHERE id IN ({list})"), &values).await?,
            );
        }
        Ok(rows.iter().map(persona_from).collect::<SqlResult<_>>()?)
    }
}

/// Reads `id, name, bot`.
pub fn persona_from(row: &Row) -> SqlResult<Persona> {
    Ok(Persona { id: row.get(0)?, name: row.get::<&str>(1)?.into(), bot: row.get(2)? })
}

fn account_in(row: Option<Row>) -> Result<Option<Account>> {
    let Some(row) = row else { return Ok(None) };
    Ok(Some(Account { persona: persona_from(&row)?, muted: row.get(3)?, banned: row.get(4)? }))
}
