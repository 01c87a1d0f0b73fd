//! Tokens, and the passwords that earn them.

use std::collections::HashSet;

use uuid::Uuid;

use super::handle::Store;
use super::idempotency;
use super::locks::Locks;
use super::sql::{Connection, Param, Row, SqlError, SqlResult, params, placeholders, power_of_two_chunks, readable};
use super::writes::{AccountRefusal, WriteError};
use crate::domain::{IdempotencyKey, PlayerId, Result, Revocation, Timestamp, TokenHash, hash_token, token_id};

/// How many of a player's revoked tokens are remembered.
const REVOCATIONS_KEPT: u32 = 40;

/// A token for someone who has shown who they are.
pub struct NewToken {
    pub token: HeldToken,
    pub player: PlayerId,
    /// The hash of their password when they did so.
    pub password_hash: Option<String>,
    /// The player's oldest tokens go, to leave this many. Those that were issued go last.
    pub most: u32,
    pub key: Option<IdempotencyKey>,
}

#[derive(Clone)]
pub struct HeldToken {
    pub hash: TokenHash,
    pub created_at: Timestamp,
    pub expires_at: Option<Timestamp>,
    /// Absent for a token that signing up or in gave.
    pub label: Option<String>,
    /// A repeated request cannot be given its first secret again, so it gets another for the token with this id.
    pub copy_of: Option<Uuid>,
}

impl HeldToken {
    pub fn new(token: &str, created_at: Timestamp, expires_at: Option<Timestamp>) -> Self {
        Self { hash: hash_token(token), created_at, expires_at, label: None, copy_of: None }
    }

    pub fn id(&self) -> Uuid {
        self.copy_of.unwrap_or_else(|| token_id(&self.hash))
    }
}

impl Store {
    /// Declined if the player has gone, or their password has changed, since it was checked.
    pub async fn add_token(&self, new: NewToken) -> Result<Result<(), AccountRefusal>, WriteError> {
        self.transact(Locks::players([new.player]), move |connection| {
            Box::pin(async move {
                let NewToken { token, player, password_hash, most, key } = new;
                let lock = connection.share_lock();
                let sql =
                    format!("SELECT password_hash FROM players WHERE id = $1 AND NOT banned AND NOT deleted {lock}");
                let row = connection.fetch_one(&sql, &params![player]).await?;
                if row.map(|row| row.get::<Option<String>>("password_hash")).transpose()? != Some(password_hash) {
                    return Ok(Err(AccountRefusal::NoSuchPlayer));
                }
                if !idempotency::claim(connection, key, player, token.created_at).await? {
                    return Ok(Err(AccountRefusal::KeyInUse));
                }
                revoke_expired(connection, player, token.created_at).await?;
                let surplus = "hash NOT IN (SELECT hash FROM tokens WHERE player = $1
                    ORDER BY label IS NULL, created_at DESC LIMIT $2)";
                revoke(connection, player, (surplus, most.saturating_sub(1).into()), Revocation::Displaced).await?;
                insert(connection, player, &token).await.map(Ok)
            })
        })
        .await
    }

    pub async fn tokens_of(&self, player: PlayerId, now: Timestamp) -> Result<Vec<HeldToken>> {
        let sql = "SELECT hash, created_at, expires_at, label, copy_of FROM tokens
            WHERE player = $1 AND (expires_at IS NULL OR expires_at > $2)";
        let held = |row: &Row| {
            Ok(HeldToken {
                hash: hash_from(row.get("hash")?)?,
                created_at: Timestamp(row.get("created_at")?),
                expires_at: row.get::<Option<i64>>("expires_at")?.map(Timestamp),
                label: row.get("label")?,
                copy_of: row.get("copy_of")?,
            })
        };
        Ok(readable(&self.readers.fetch(sql, &params![player, now]).await?, held))
    }

    pub async fn remove_tokens(
        &self,
        player: PlayerId,
        tokens: Vec<TokenHash>,
        reason: Revocation,
    ) -> Result<(), WriteError> {
        self.transact(Locks::players([player]), move |connection| {
            Box::pin(async move {
                for token in tokens {
                    revoke(connection, player, ("hash = $2", token[..].into()), reason).await?;
                }
                Ok(())
            })
        })
        .await
    }

    pub async fn revocation(&self, token: &TokenHash, now: Timestamp) -> Result<Option<Revocation>> {
        let sql = "SELECT reason FROM revoked_tokens WHERE hash = $1
            UNION ALL SELECT 'expired' FROM tokens WHERE hash = $1 AND expires_at <= $2";
        let row = self.readers.fetch_one(sql, &params![&token[..], now]).await?;
        // A later release may have stored a reason that this one does not know.
        Ok(row.and_then(|row| serde_json::from_value(row.get::<&str>("reason").ok()?.into()).ok()))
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

pub(super) async fn insert(connection: &mut Connection, player: PlayerId, token: &HeldToken) -> SqlResult<()> {
    let sql =
        "INSERT INTO tokens (hash, player, created_at, label, expires_at, copy_of) VALUES ($1, $2, $3, $4, $5, $6)";
    let HeldToken { hash, created_at, expires_at, label, copy_of } = token;
    connection
        .execute(sql, &params![&hash[..], player, *created_at, label.as_deref(), *expires_at, *copy_of])
        .await
        .map(drop)
}

pub(super) async fn revoke_expired(connection: &mut Connection, player: PlayerId, now: Timestamp) -> SqlResult<()> {
    revoke(connection, player, ("expires_at <= $2", now.into()), Revocation::Expired).await
}

pub(super) async fn exists(connection: &mut Connection, token: &TokenHash) -> SqlResult<bool> {
    Ok(connection.fetch_one("SELECT player FROM tokens WHERE hash = $1", &params![&token[..]]).await?.is_some())
}

pub(super) async fn revoke_all(
    connection: &mut Connection,
    player: PlayerId,
    except: Option<&TokenHash>,
    reason: Revocation,
) -> SqlResult<()> {
    revoke(connection, player, ("hash <> $2", except.map_or(&[][..], |token| token).into()), reason).await
}

/// Revokes those of a player's tokens that meet `condition`, in which `$2` stands for `value`.
async fn revoke(
    connection: &mut Connection,
    player: PlayerId,
    (condition, value): (&str, Param<'_>),
    reason: Revocation,
) -> SqlResult<()> {
    let sql = format!("DELETE FROM tokens WHERE player = $1 AND {condition} RETURNING hash, created_at");
    let revoked = connection.fetch(&sql, &[player.into(), value]).await?;
    let reason = serde_json::to_value(reason)?;
    for row in &revoked {
        let values = params![row.get::<&[u8]>("hash")?, player, row.get::<i64>("created_at")?, reason.as_str()];
        connection
            .queue("INSERT INTO revoked_tokens (hash, player, created_at, reason) VALUES ($1, $2, $3, $4)", &values)
            .await?;
    }
    let sql = "DELETE FROM revoked_tokens WHERE player = $1 AND hash NOT IN
               (SELECT hash FROM revoked_tokens WHERE player = $1 ORDER BY created_at DESC LIMIT $2)";
    connection.queue(sql, &params![player, REVOCATIONS_KEPT]).await
}
