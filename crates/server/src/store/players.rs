//! Making and finding accounts.

use std::sync::Arc;

use super::handle::Store;
use super::locks::Locks;
use super::sql::{Conditions, Connection, Param, Row, SqlResult, id_lists, params, readable};
use super::tokens::HeldToken;
use super::writes::{AccountRefusal, WriteError};
use super::{feed, idempotency, ratings, tokens};
use crate::domain::{
    Account, BuiltInBot, Event, EventType, IdempotencyKey, Identity, PlayerId, Profile, RatingSystem, Result, Role,
    Roster, StoredName, Timestamp, TokenHash, group_key,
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

/// What is absent matches anyone.
#[derive(Default)]
pub struct AccountFilter<'a> {
    /// Whoever has a real name passes this too, for the caller to look at.
    pub key_prefix: &'a str,
    pub group_key: Option<&'a str>,
    pub role: Option<Role>,
}

const ACCOUNT_COLUMNS: &str = "p.id, p.name, p.bot, p.muted, p.banned, p.password_hash, p.managed, p.issuer, p.subject,
    p.role, p.group_name, p.real_name, p.known_to_organiser,
    (EXISTS (SELECT 1 FROM blocks WHERE player = p.id) OR EXISTS (SELECT 1 FROM blocks WHERE blocked = p.id)) AS has_blocks";

impl Store {
    pub async fn add_player(&self, new: NewPlayer) -> Result<Result<(), AccountRefusal>, WriteError> {
        let subject = new.stored.account.identity.as_ref().map(|identity| &*identity.subject);
        let locks = Locks::none().and_names([&new.name]).and(subject);
        self.transact(locks, move |connection| {
            Box::pin(async move {
                let NewPlayer { stored, name, token, key } = new;
                let (account, at) = (stored.account.clone(), token.created_at);
                let id = &account.profile.id;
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
                insert(connection, &[(stored, name)], at).await?;
                tokens::insert(connection, *id, &token).await.map(Ok)
            })
        })
        .await
    }

    /// Adds them all, with the ratings that some have in `pool`, or none. A name that was taken meanwhile fails the write.
    pub async fn add_players(
        &self,
        players: Vec<(StoredAccount, StoredName)>,
        (pool, ratings): (String, Vec<(PlayerId, i32)>),
        system: Arc<dyn RatingSystem>,
        at: Timestamp,
    ) -> Result<(), WriteError> {
        self.transact(Locks::none().and_names(players.iter().map(|(_, name)| name)), move |connection| {
            Box::pin(async move {
                insert(connection, &players, at).await?;
                ratings::set(connection, &pool, &ratings, &*system).await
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
    pub async fn accounts(
        &self,
        filter: &AccountFilter<'_>,
        before: Option<PlayerId>,
        limit: u32,
    ) -> Result<Vec<StoredAccount>> {
        let mut conditions = Conditions::default();
        conditions.always("NOT p.deleted");
        let starts_so =
            format!("(substr(p.name_key, 1, {}) = ? OR p.real_name IS NOT NULL)", filter.key_prefix.chars().count());
        conditions.and(&starts_so, Some(filter.key_prefix));
        conditions.and("p.group_key = ?", filter.group_key);
        conditions.and("p.role = ?", filter.role.map(Role::name));
        conditions.and("p.id < ?", before);
        let sql = format!("SELECT {ACCOUNT_COLUMNS} FROM players p WHERE {} ORDER BY p.id DESC", conditions.sql());
        Ok(self.readers.fetch_readable(&sql, &conditions.values, limit, account_from).await?)
    }

    /// Groups by name, each with how many are in it.
    pub async fn groups(&self, after_key: &str, limit: u32) -> Result<Vec<(String, u32)>> {
        let sql = "SELECT min(group_name) AS name, count(*) AS players FROM players
            WHERE group_key IS NOT NULL AND group_key > $1 GROUP BY group_key ORDER BY group_key LIMIT $2";
        let rows = self.readers.fetch(sql, &params![after_key, limit]).await?;
        Ok(rows.iter().map(|row| Ok((row.get("name")?, row.count("players")?))).collect::<SqlResult<_>>()?)
    }

    /// Whether anyone is an organiser or an admin.
    pub async fn has_staff(&self) -> Result<bool> {
        Ok(self.readers.fetch_one("SELECT id FROM players WHERE role <> 'player' LIMIT 1", &[]).await?.is_some())
    }

    /// The names that hold any of this one's keys.
    pub async fn name_holders(&self, name: &StoredName) -> Result<Vec<StoredName>> {
        let exact = name.with_exact_keys();
        let values = params![PlayerId::nil(), &*name.key, &*exact.key, &*name.shape, &*exact.shape];
        Ok(self.readers.fetch(NAME_HOLDERS, &values).await?.iter().map(name_from).collect::<SqlResult<_>>()?)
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
    let computers = ids.iter().filter_map(|&id| Some(BuiltInBot::from_id(id)?.profile()));
    Ok(readable(&rows, profile_from).into_iter().chain(computers).collect())
}

const NAME_HOLDERS: &str = "SELECT name, name_key, name_shape FROM players WHERE (name_key IN ($2, $3) OR name_shape IN ($4, $5)) AND id <> $1";

/// The name with keys that no other player holds, or else the name that it clashes with.
pub(super) async fn free_name(
    connection: &mut Connection,
    id: PlayerId,
    name: StoredName,
) -> SqlResult<Result<StoredName, String>> {
    let exact = name.with_exact_keys();
    let rows =
        connection.fetch(NAME_HOLDERS, &params![id, &*name.key, &*exact.key, &*name.shape, &*exact.shape]).await?;
    Ok(name.beside(&rows.iter().map(name_from).collect::<SqlResult<Vec<_>>>()?))
}

fn name_from(row: &Row) -> SqlResult<StoredName> {
    Ok(StoredName { text: row.get("name")?, key: row.get("name_key")?, shape: row.get("name_shape")? })
}

/// Stores these accounts, each under keys that are known to be free.
pub(super) async fn insert(
    connection: &mut Connection,
    players: &[(StoredAccount, StoredName)],
    at: Timestamp,
) -> SqlResult<()> {
    let group_keys: Vec<_> = players.iter().map(|(stored, _)| stored.account.group.as_deref().map(group_key)).collect();
    let rows: Vec<_> = (players.iter().zip(&group_keys))
        .map(|((StoredAccount { account, password_hash }, name), group_key)| {
            let (issuer, subject) = account.identity.as_ref().map(|it| (&*it.issuer, &*it.subject)).unzip();
            let named = params![account.profile.id, &*name.text, &*name.key, &*name.shape, account.profile.bot, at];
            let entry = params![password_hash.as_deref(), account.managed, issuer, subject, account.role.name()];
            let listed = params![
                account.real_name.as_deref(),
                account.group.as_deref(),
                group_key.as_deref(),
                account.is_known_to_organiser
            ];
            [&named[..], &entry, &listed].concat()
        })
        .collect();
    let head = "INSERT INTO players (id, name, name_key, name_shape, bot, created_at,
        password_hash, managed, issuer, subject, role, real_name, group_name, group_key, known_to_organiser) VALUES";
    connection.queue_rows(head, &rows, "").await?;
    let created = players.iter().map(|(stored, _)| Event::new(EventType::PlayerCreated, stored.account.profile.id, at));
    feed::append(connection, &Vec::from_iter(created)).await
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
        role: Role::named(row.get("role")?),
        group: row.get::<Option<&str>>("group_name")?.map(Into::into),
        real_name: row.get::<Option<&str>>("real_name")?.map(Into::into),
        is_known_to_organiser: row.get("known_to_organiser")?,
        has_blocks: row.get("has_blocks")?,
    };
    Ok(StoredAccount { account: Arc::new(account), password_hash: row.get("password_hash")? })
}
