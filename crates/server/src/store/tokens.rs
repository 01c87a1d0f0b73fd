//! Tokens, and the passwords that earn them.

use std::collections::HashSet;

use super::handle::Store;
use super::sql::{Connection, Row, SqlError, SqlResult, params, placeholders, power_of_two_chunks};
use super::writes::WriteError;
use crate::domain::{PlayerId, Result, Timestamp, TokenHash};

/// A token for someone who has shown that they know a password.
pub struct NewToken {
    pub hash: TokenHash,
    pub player: PlayerId,
    /// The hash that their password was checked against.
    pub password_hash: String,
    /// The player's oldest tokens go, to leave this many.
    pub most: u32,
    pub at: Timestamp,
}

#[derive(Clone, Copy)]
pub struct HeldToken {
    pub hash: TokenHash,
    pub created_at: Timestamp,
}

impl Store {
    /// Returns false if the player has been banned, or their password has changed, since it was checked.
    pub async fn add_token(&self, new: NewToken) -> Result<bool, WriteError> {
        self.transact(move |connection| {
            Box::pin(async move {
                let lock = connection.share_lock();
                let sql = format!("SELECT id FROM players WHERE id = $1 AND password_hash = $2 AND NOT banned {lock}");
                if connection.fetch_one(&sql, &params![new.player, &*new.password_hash]).await?.is_none() {
                    return Ok(false);
                }
                let sql = "DELETE FROM tokens WHERE player = $1 AND hash NOT IN
                           (SELECT hash FROM tokens WHERE player = $1 ORDER BY created_at DESC LIMIT $2)";
                connection.execute(sql, &params![new.player, new.most.saturating_sub(1)]).await?;
                insert(connection, &new.hash, new.player, new.at).await?;
                Ok(true)
            })
        })
        .await
    }

    pub async fn tokens_of(&self, player: PlayerId) -> Result<Vec<HeldToken>> {
        let sql = "SELECT hash, created_at FROM tokens WHERE player = $1";
        let held = |row: &Row| {
            Ok(HeldToken { hash: hash_from(row.get("hash")?)?, created_at: Timestamp(row.get("created_at")?) })
        };
        Ok(self.readers.fetch(sql, &params![player]).await?.iter().map(held).collect::<SqlResult<_>>()?)
    }

    pub async fn remove_token(&self, token: TokenHash) -> Result<(), WriteError> {
        self.transact(move |connection| {
            Box::pin(async move {
                connection.execute("DELETE FROM tokens WHERE hash = $1", &params![&token[..]]).await.map(drop)
            })
        })
        .await
    }

    /// Those of these tokens that are still valid.
    pub async fn valid_tokens(&self, tokens: &[TokenHash]) -> Result<HashSet<TokenHash>> {
        let mut valid = HashSet::new();
        for chunk in power_of_two_chunks(tokens) {
            let sql = format!("SELECT hash FROM tokens WHERE hash IN ({})", placeholders(1, chunk.len()));
            let values: Vec<_> = chunk.iter().map(|token| token[..].into()).collect();
            for row in self.readers.fetch(&sql, &values).await? {
                valid.insert(hash_from(row.get("hash")?)?);
            }
        }
        Ok(valid)
    }

    pub async fn token_owner(&self, token: &TokenHash) -> Result<Option<PlayerId>> {
        let row =
            self.priority_readers.fetch_one("SELECT player FROM tokens WHERE hash = $1", &params![&token[..]]).await?;
        Ok(row.map(|row| row.get("player")).transpose()?)
    }
}

pub(super) fn hash_from(bytes: &[u8]) -> SqlResult<TokenHash> {
    bytes.try_into().map_err(|_| SqlError::Unreadable("a token's hash".to_owned()))
}

pub(super) async fn insert(
    connection: &mut Connection,
    token: &TokenHash,
    player: PlayerId,
    at: Timestamp,
) -> SqlResult<()> {
    let sql = "INSERT INTO tokens (hash, player, created_at) VALUES ($1, $2, $3)";
    connection.execute(sql, &params![&token[..], player, at]).await.map(drop)
}

pub(super) async fn exists(connection: &mut Connection, token: &TokenHash) -> SqlResult<bool> {
    Ok(connection.fetch_one("SELECT player FROM tokens WHERE hash = $1", &params![&token[..]]).await?.is_some())
}

pub(super) async fn revoke_all(
    connection: &mut Connection,
    player: PlayerId,
    except: Option<&TokenHash>,
) -> SqlResult<()> {
    let spared = except.map_or(&[][..], |token| token);
    connection.execute("DELETE FROM tokens WHERE player = $1 AND hash <> $2", &params![player, spared]).await.map(drop)
}
