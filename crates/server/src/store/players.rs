//! Accounts.

use std::sync::Arc;

use super::handle::Store;
use super::matches::summary_from;
use super::sql::{Conditions, Connection, Param, Row, SqlResult, id_lists, params};
use super::tokens::HeldToken;
use super::writes::{AccountRefusal, WriteError};
use super::{feed, idempotency, tokens};
use crate::domain::{
    Account, BuiltInBot, Event, EventType, IdempotencyKey, Identity, PlayerId, Profile, Result, Revocation, Roster,
    StoredName, Timestamp, TokenHash,
};

pub struct NewPlayer {
    pub stored: StoredAccount,
    pub name: StoredName,
    pub token: HeldToken,
    pub key: Option<IdempotencyKey>,
}

/// An account with its password's hash. It has no `Debug`, so it cannot be logged.
#[derive(Clone)]
pub struct StoredAccount {
    pub account: Arc<Account>,
    pub password_hash: Option<String>,
}

/// An account and all its tokens, as of one moment.
pub struct Credentials {
    pub stored: StoredAccount,
    /// Each with its expiry, which may have passed.
    pub tokens: Vec<(TokenHash, Option<Timestamp>)>,
}

impl Credentials {
    pub fn find(&self, token: &TokenHash) -> Option<&(TokenHash, Option<Timestamp>)> {
        self.tokens.iter().find(|(held, _)| held == token)
    }
}

/// What is absent stays as it is.
pub struct PlayerEdit {
    /// The player's own token, if it is they who ask. It must still be valid, and it outlives a new password.
    pub by: Option<TokenHash>,
    pub name: Option<StoredName>,
    pub password_hash: Option<String>,
    pub muted: Option<bool>,
    pub banned: Option<bool>,
}

const ACCOUNT_COLUMNS: &str = "p.id, p.name, p.bot, p.muted, p.banned, p.password_hash, p.managed, p.issuer, p.subject";

impl Store {
    pub async fn add_player(&self, new: NewPlayer) -> Result<Result<(), AccountRefusal>, WriteError> {
        self.transact(move |connection| {
            Box::pin(async move {
                let NewPlayer { stored: StoredAccount { account, password_hash }, name, token, key } = new;
                let (Profile { id, bot, .. }, at) = (&account.profile, token.created_at);
                let (issuer, subject) = account.identity.as_ref().map(|it| (&*it.issuer, &*it.subject)).unzip();
                let sql = "SELECT id FROM players WHERE issuer = $1 AND subject = $2";
                if issuer.is_some() && connection.fetch_one(sql, &params![issuer, subject]).await?.is_some() {
                    return Ok(Err(AccountRefusal::IdentityTaken));
                }
                let name = match free_name(connection, *id, name).await? {
                    Ok(name) => name,
                    Err(other) => {
                        return Ok(Err(AccountRefusal::NameTaken { wanted: account.profile.name.to_string(), other }));
                    }
                };
                if !idempotency::claim(connection, key, *id, at).await? {
                    return Ok(Err(AccountRefusal::KeyInUse));
                }
                let sql = "INSERT INTO players
                    (id, name, name_key, name_shape, bot, created_at, password_hash, managed, issuer, subject)
                    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)";
                let (StoredName { text, key, shape }, hash) = (&name, password_hash.as_deref());
                let values = params![*id, &**text, &**key, &**shape, *bot, at, hash, account.managed, issuer, subject];
                connection.execute(sql, &values).await?;
                tokens::insert(connection, *id, &token).await?;
                feed::append(connection, &[Event::new(EventType::PlayerCreated, *id, at)]).await.map(Ok)
            })
        })
        .await
    }

    pub async fn account_by_identity(&self, identity: &Identity) -> Result<Option<StoredAccount>> {
        let sql = format!("SELECT {ACCOUNT_COLUMNS} FROM players p WHERE p.issuer = $1 AND p.subject = $2");
        let row = self.readers.fetch_one(&sql, &params![&*identity.issuer, &*identity.subject]).await?;
        Ok(row.as_ref().map(account_from).transpose()?)
    }

    /// Deleted players too.
    pub async fn accounts_by_id(&self, ids: &[PlayerId]) -> Result<Vec<StoredAccount>> {
        let mut rows = Vec::new();
        for (list, values) in id_lists(ids) {
            rows.extend(
                self.readers
                    .fetch(&format!("SELECT {ACCOUNT_COLUMNS} FROM players p WHERE p.id IN ({list})"), &values)
                    .await?,
            );
        }
        Ok(rows.iter().map(account_from).collect::<SqlResult<_>>()?)
    }

    /// A ban or a new password revokes tokens in the same commit.
    pub async fn edit_player(&self, id: PlayerId, edit: PlayerEdit) -> Result<Result<(), AccountRefusal>, WriteError> {
        self.transact(move |connection| {
            Box::pin(async move {
                if let Some(declined) = check_account(connection, id, edit.by.as_ref()).await? {
                    return Ok(Err(declined));
                }
                if let Some(name) = edit.name
                    && let Some(other) = rename(connection, id, &name).await?
                {
                    return Ok(Err(AccountRefusal::NameTaken { wanted: name.text, other }));
                }
                if let Some(hash) = &edit.password_hash {
                    let sql = "UPDATE players SET password_hash = $2 WHERE id = $1";
                    connection.execute(sql, &params![id, &**hash]).await?;
                    let reason =
                        if edit.by.is_some() { Revocation::PasswordChanged } else { Revocation::PasswordReset };
                    tokens::revoke_all(connection, id, edit.by.as_ref(), reason).await?;
                }
                if let Some(muted) = edit.muted {
                    connection.execute("UPDATE players SET muted = $2 WHERE id = $1", &params![id, muted]).await?;
                }
                if let Some(banned) = edit.banned {
                    connection.execute("UPDATE players SET banned = $2 WHERE id = $1", &params![id, banned]).await?;
                    if banned {
                        tokens::revoke_all(connection, id, None, Revocation::Banned).await?;
                    }
                }
                Ok(Ok(()))
            })
        })
        .await
    }

    /// Ratings that an admin has set move to the bots' leaderboard with their owner.
    pub async fn make_bot(&self, id: PlayerId) -> Result<Result<(), AccountRefusal>, WriteError> {
        self.transact(move |connection| {
            Box::pin(async move {
                if let Some(declined) = check_account(connection, id, None).await? {
                    return Ok(Err(declined));
                }
                if has_rated_games(connection, id).await? {
                    return Ok(Err(AccountRefusal::HasRatedGames));
                }
                connection.execute("UPDATE players SET bot = TRUE WHERE id = $1", &params![id]).await?;
                connection.execute("UPDATE ratings SET bot = TRUE WHERE player = $1", &params![id]).await?;
                Ok(Ok(()))
            })
        })
        .await
    }

    /// Leaves a row called `shown_as`, for the matches and messages that point to it. Its ratings
    /// go later, since the games that it now resigns are rated by them.
    pub async fn erase_player(
        &self,
        id: PlayerId,
        by: Option<TokenHash>,
        shown_as: &'static str,
        now: Timestamp,
    ) -> Result<Result<(), AccountRefusal>, WriteError> {
        self.transact(move |connection| {
            Box::pin(async move {
                if let Some(declined) = check_account(connection, id, by.as_ref()).await? {
                    return Ok(Err(declined));
                }
                let sql = "UPDATE players SET name = $2, name_key = NULL, name_shape = NULL, password_hash = NULL,
                           muted = FALSE, banned = FALSE, deleted = TRUE, issuer = NULL, subject = NULL WHERE id = $1";
                connection.execute(sql, &params![id, shown_as]).await?;
                tokens::revoke_all(connection, id, None, Revocation::Deleted).await?;
                feed::append(connection, &[Event::new(EventType::PlayerDeleted, id, now)]).await.map(Ok)
            })
        })
        .await
    }

    /// A token asked for with another, `by`, which must still be valid. It displaces none.
    pub async fn add_further_token(
        &self,
        player: PlayerId,
        by: TokenHash,
        new: HeldToken,
        most: u32,
        key: Option<IdempotencyKey>,
        now: Timestamp,
    ) -> Result<Result<(), AccountRefusal>, WriteError> {
        self.transact(move |connection| {
            Box::pin(async move {
                if let Some(declined) = check_account(connection, player, Some(&by)).await? {
                    return Ok(Err(declined));
                }
                tokens::revoke_expired(connection, player, now).await?;
                let held = connection.fetch("SELECT hash FROM tokens WHERE player = $1", &params![player]).await?;
                if held.len() >= most as usize {
                    return Ok(Err(AccountRefusal::TooManyTokens));
                }
                if !idempotency::claim(connection, key, new.id(), now).await? {
                    return Ok(Err(AccountRefusal::KeyInUse));
                }
                tokens::insert(connection, player, &new).await.map(Ok)
            })
        })
        .await
    }

    pub async fn credentials(&self, id: PlayerId) -> Result<Option<Credentials>> {
        let sql = format!(
            "SELECT {ACCOUNT_COLUMNS}, t.hash, t.expires_at FROM players p LEFT JOIN tokens t ON t.player = p.id
             WHERE p.id = $1 AND NOT p.deleted"
        );
        let rows = self.priority_readers.fetch(&sql, &params![id]).await?;
        let Some(first) = rows.first() else { return Ok(None) };
        let mut tokens = Vec::with_capacity(rows.len());
        for row in &rows {
            if let Some(hash) = row.get::<Option<&[u8]>>("hash")? {
                tokens.push((tokens::hash_from(hash)?, row.get::<Option<i64>>("expires_at")?.map(Timestamp)));
            }
        }
        Ok(Some(Credentials { stored: account_from(first)?, tokens }))
    }

    /// The players who hold this name's usual key or its exact one.
    pub async fn accounts_by_name_key(&self, name: &StoredName) -> Result<Vec<StoredAccount>> {
        let sql = format!("SELECT {ACCOUNT_COLUMNS} FROM players p WHERE p.name_key IN ($1, $2)");
        let rows = self.readers.fetch(&sql, &params![&*name.key, &*name.with_exact_keys().key]).await?;
        Ok(rows.iter().map(account_from).collect::<SqlResult<_>>()?)
    }

    /// Newest first.
    pub async fn accounts(&self, key_prefix: &str, before: Option<PlayerId>, limit: u32) -> Result<Vec<StoredAccount>> {
        let mut conditions = Conditions::default();
        conditions.always("NOT p.deleted");
        let starts_so = format!("substr(p.name_key, 1, {}) = ?", key_prefix.chars().count());
        conditions.and(&starts_so, Some(key_prefix));
        conditions.and("p.id < ?", before);
        let sql = format!(
            "SELECT {ACCOUNT_COLUMNS} FROM players p WHERE {} ORDER BY p.id DESC LIMIT {limit}",
            conditions.sql()
        );
        Ok(self.readers.fetch(&sql, &conditions.values).await?.iter().map(account_from).collect::<SqlResult<_>>()?)
    }

    /// Whether any of these players is banned or deleted.
    pub async fn any_departed(&self, ids: &[PlayerId]) -> Result<bool> {
        for (list, values) in id_lists(ids) {
            let sql = format!("SELECT id FROM players WHERE id IN ({list}) AND (banned OR deleted)");
            if self.priority_readers.fetch_one(&sql, &values).await?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub async fn roster(&self, ids: Vec<PlayerId>) -> Result<Roster> {
        read_roster(ids, |sql, values| async move { self.readers.fetch(&sql, &values).await }).await
    }

    /// As [`Self::roster`], for a room that is loading its match.
    pub async fn roster_for_room(&self, ids: Vec<PlayerId>) -> Result<Roster> {
        read_roster(ids, |sql, values| async move { self.priority_readers.fetch(&sql, &values).await }).await
    }
}

async fn read_roster<F: Future<Output = SqlResult<Vec<Row>>>>(
    mut ids: Vec<PlayerId>,
    fetch: impl Fn(String, Vec<Param<'static>>) -> F,
) -> Result<Roster> {
    ids.sort_unstable();
    ids.dedup();
    let mut rows = Vec::new();
    for (list, values) in id_lists(&ids) {
        rows.extend(fetch(format!("SELECT id, name, bot FROM players WHERE id IN ({list})"), values).await?);
    }
    let computers = ids.iter().filter_map(|&id| Some(Ok(BuiltInBot::from_id(id)?.profile())));
    Ok(rows.iter().map(profile_from).chain(computers).collect::<SqlResult<_>>()?)
}

/// Locks the player's row, and returns what stops a change: the account or the token may be gone by now.
async fn check_account(
    connection: &mut Connection,
    id: PlayerId,
    by: Option<&TokenHash>,
) -> SqlResult<Option<AccountRefusal>> {
    // An update that changes nothing, for its lock on the row.
    let found = connection.execute("UPDATE players SET bot = bot WHERE id = $1 AND NOT deleted", &params![id]).await?;
    Ok(match by {
        Some(token) if !tokens::exists(connection, token).await? => Some(AccountRefusal::TokenRevoked),
        _ => (found == 0).then_some(AccountRefusal::NoSuchPlayer),
    })
}

/// Finished or not. An invitation that has yet to be accepted does not count.
async fn has_rated_games(connection: &mut Connection, id: PlayerId) -> SqlResult<bool> {
    let sql = "SELECT m.id, m.summary FROM open_seats s JOIN matches m ON m.id = s.match_id WHERE s.player = $1";
    for row in connection.fetch(sql, &params![id]).await? {
        let (_, summary) = summary_from(&row)?;
        if summary.rated && summary.seat_of(id).is_some() {
            return Ok(true);
        }
    }
    let sql = "SELECT player FROM ratings WHERE player = $1 AND wins + losses + draws > 0 LIMIT 1";
    Ok(connection.fetch_one(sql, &params![id]).await?.is_some())
}

/// Returns the name that stands in the way, if one does.
async fn rename(connection: &mut Connection, id: PlayerId, name: &StoredName) -> SqlResult<Option<String>> {
    let name = match free_name(connection, id, name.clone()).await? {
        Ok(name) => name,
        Err(other) => return Ok(Some(other)),
    };
    let sql = "UPDATE players SET name = $2, name_key = $3, name_shape = $4 WHERE id = $1";
    connection.execute(sql, &params![id, &*name.text, &*name.key, &*name.shape]).await.map(|_| None)
}

/// The name with keys that no other player holds, or else the name that it clashes with.
async fn free_name(
    connection: &mut Connection,
    id: PlayerId,
    name: StoredName,
) -> SqlResult<Result<StoredName, String>> {
    let exact = name.with_exact_keys();
    let sql = "SELECT name, name_key, name_shape FROM players
               WHERE (name_key IN ($2, $3) OR name_shape IN ($4, $5)) AND id <> $1";
    let rows = connection.fetch(sql, &params![id, &*name.key, &*exact.key, &*name.shape, &*exact.shape]).await?;
    let holder =
        |row: &Row| Ok(StoredName { text: row.get("name")?, key: row.get("name_key")?, shape: row.get("name_shape")? });
    Ok(name.beside(&rows.iter().map(holder).collect::<SqlResult<Vec<_>>>()?))
}

pub(super) fn profile_from(row: &Row) -> SqlResult<Profile> {
    Ok(Profile { id: row.get("id")?, name: row.get::<&str>("name")?.into(), bot: row.get("bot")? })
}

fn account_from(row: &Row) -> SqlResult<StoredAccount> {
    let identity = row.get::<Option<String>>("issuer")?.zip(row.get("subject")?);
    let account = Account {
        profile: profile_from(row)?,
        muted: row.get("muted")?,
        banned: row.get("banned")?,
        managed: row.get("managed")?,
        identity: identity.map(|(issuer, subject)| Box::new(Identity { issuer, subject })),
    };
    Ok(StoredAccount { account: Arc::new(account), password_hash: row.get("password_hash")? })
}
