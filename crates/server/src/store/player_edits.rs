//! Changing and erasing accounts. Who may is checked under the row's lock, since a role can change at any moment.

use std::sync::Arc;

use super::handle::Store;
use super::locks::Locks;
use super::matches::summary_from;
use super::players::free_name;
use super::sql::{Connection, SqlResult, params};
use super::tokens::HeldToken;
use super::writes::{AccountRefusal, WriteError};
use super::{feed, idempotency, ratings, tokens, tournaments};
use crate::domain::{
    Event, EventType, IdempotencyKey, PlayerId, RatingSystem, Revocation, Role, Staff, StoredName, Timestamp,
    TokenHash, group_key, names,
};

#[derive(Clone, Copy)]
pub enum Editor {
    /// The player, whose token must still be valid. It outlives a new password.
    Own(TokenHash),
    Staff(Staff),
    Server,
}

/// What is absent stays as it is.
#[derive(Default)]
pub struct PlayerEdit {
    pub name: Option<StoredName>,
    pub password_hash: Option<String>,
    pub muted: Option<bool>,
    pub banned: Option<bool>,
    pub managed: Option<bool>,
    pub role: Option<Role>,
    /// An empty one, like an empty `real_name`, removes it.
    pub group: Option<String>,
    pub real_name: Option<String>,
}

impl PlayerEdit {
    fn ends_admin(&self) -> bool {
        self.banned == Some(true) || self.role.is_some_and(|role| role != Role::Admin)
    }
}

impl Store {
    /// Changes them all, or none. A ban or a new password revokes tokens in the same commit. With `keeps_an_admin`, the
    /// last admin stays one. Only the first edit may have a name.
    pub async fn edit_players(
        &self,
        by: Editor,
        edits: Vec<(PlayerId, PlayerEdit)>,
        keeps_an_admin: bool,
    ) -> Result<Result<(), AccountRefusal>, WriteError> {
        let names = edits.iter().filter_map(|(_, edit)| edit.name.as_ref());
        let counts_admins = keeps_an_admin && edits.iter().any(|(_, edit)| edit.ends_admin());
        let locks =
            Locks::players(edits.iter().map(|&(id, _)| id)).and_names(names).and(counts_admins.then_some(ADMINS_LOCK));
        self.transact(locks, move |connection| {
            Box::pin(async move {
                for (id, edit) in &edits {
                    if let Some(declined) = check_account(connection, *id, by).await? {
                        return Ok(Err(declined));
                    }
                    if keeps_an_admin && edit.ends_admin() && is_last_admin(connection, *id).await? {
                        return Ok(Err(AccountRefusal::LastAdmin));
                    }
                }
                for (id, mut edit) in edits {
                    if let Some(name) = edit.name.take()
                        && let Some(other) = rename(connection, id, &name).await?
                    {
                        return Ok(Err(AccountRefusal::NameTaken { wanted: name.text, other }));
                    }
                    apply(connection, id, by, &edit).await?;
                }
                Ok(Ok(()))
            })
        })
        .await
    }

    /// Sets the rating alone: its certainty and the counts of results stay.
    pub async fn set_rating(
        &self,
        by: Staff,
        (player, rating): (PlayerId, i32),
        pool: String,
        system: Arc<dyn RatingSystem>,
    ) -> Result<Result<(), AccountRefusal>, WriteError> {
        self.transact(Locks::players([player]), move |connection| {
            Box::pin(async move {
                match check_account(connection, player, Editor::Staff(by)).await? {
                    Some(declined) => Ok(Err(declined)),
                    None => ratings::set(connection, &pool, &[(player, rating)], &*system).await.map(Ok),
                }
            })
        })
        .await
    }

    /// Ratings that an admin has set move to the bots' leaderboard with their owner.
    pub async fn make_bot(&self, id: PlayerId) -> Result<Result<(), AccountRefusal>, WriteError> {
        self.transact(Locks::players([id]), move |connection| {
            Box::pin(async move {
                if let Some(declined) = check_account(connection, id, Editor::Server).await? {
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

    /// Leaves a nameless row for the matches that point to it. Its ratings go later, since the games that it now resigns
    /// are rated by them.
    pub async fn erase_player(
        &self,
        id: PlayerId,
        by: Editor,
        keeps_an_admin: bool,
        now: Timestamp,
    ) -> Result<Result<(), AccountRefusal>, WriteError> {
        // Two erasures at once could deadlock over the blocks between their players, so they take turns in any case.
        self.transact(Locks::players([id]).and([ADMINS_LOCK]), move |connection| {
            Box::pin(async move {
                if let Some(declined) = check_account(connection, id, by).await? {
                    return Ok(Err(declined));
                }
                if keeps_an_admin && is_last_admin(connection, id).await? {
                    return Ok(Err(AccountRefusal::LastAdmin));
                }
                let sql = "UPDATE players SET name = $2, name_key = NULL, name_shape = NULL, password_hash = NULL,
                    muted = FALSE, banned = FALSE, deleted = TRUE, issuer = NULL, subject = NULL,
                    role = 'player', real_name = NULL, group_name = NULL, group_key = NULL WHERE id = $1";
                connection.execute(sql, &params![id, names::DELETED]).await?;
                for sql in [
                    "UPDATE chat SET removed = TRUE, body = '' WHERE player = $1",
                    "DELETE FROM blocks WHERE player = $1",
                    "DELETE FROM blocks WHERE blocked = $1",
                ] {
                    connection.queue(sql, &params![id]).await?;
                }
                tournaments::note_departure(connection, id).await?;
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
        self.transact(Locks::players([player]), move |connection| {
            Box::pin(async move {
                if let Some(declined) = check_account(connection, player, Editor::Own(by)).await? {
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
}

/// Everything but the name.
pub(super) async fn apply(connection: &mut Connection, id: PlayerId, by: Editor, edit: &PlayerEdit) -> SqlResult<()> {
    if edit.role.is_some_and(|role| role != Role::Player) {
        let sql =
            "UPDATE players SET password_hash = NULL, known_to_organiser = FALSE WHERE id = $1 AND known_to_organiser";
        if connection.execute(sql, &params![id]).await? > 0 {
            tokens::revoke_all(connection, id, None, Revocation::PasswordReset).await?;
        }
    }
    // A player's own new password proves nothing, as the organiser could have chosen it with the old one.
    let is_known = match by {
        Editor::Staff(staff) if edit.password_hash.is_some() => Some(!staff.is_admin()),
        _ => None,
    };
    let key = edit.group.as_deref().map(group_key);
    let flags =
        [("muted", edit.muted), ("banned", edit.banned), ("managed", edit.managed), ("known_to_organiser", is_known)];
    for (column, value) in flags.into_iter().filter_map(|(column, value)| Some((column, value?))) {
        connection.queue(&format!("UPDATE players SET {column} = $2 WHERE id = $1"), &params![id, value]).await?;
    }
    let texts = [
        ("password_hash", edit.password_hash.as_deref()),
        ("role", edit.role.map(Role::name)),
        ("real_name", edit.real_name.as_deref()),
        ("group_name", edit.group.as_deref()),
        ("group_key", key.as_deref()),
    ];
    for (column, text) in texts.into_iter().filter_map(|(column, text)| Some((column, text?))) {
        let value = Some(text).filter(|text| !text.is_empty());
        connection.queue(&format!("UPDATE players SET {column} = $2 WHERE id = $1"), &params![id, value]).await?;
    }
    match (&edit.password_hash, by) {
        (None, _) => {}
        (_, Editor::Own(token)) => {
            tokens::revoke_all(connection, id, Some(&token), Revocation::PasswordChanged).await?
        }
        _ => tokens::revoke_all(connection, id, None, Revocation::PasswordReset).await?,
    }
    if edit.banned == Some(true) {
        tournaments::note_departure(connection, id).await?;
        tokens::revoke_all(connection, id, None, Revocation::Banned).await?;
    }
    Ok(())
}

/// Locks the player's row, and returns what stops a change.
pub(super) async fn check_account(
    connection: &mut Connection,
    id: PlayerId,
    by: Editor,
) -> SqlResult<Option<AccountRefusal>> {
    // An update that changes nothing, for its lock on the row.
    let sql = "UPDATE players SET bot = bot WHERE id = $1 AND NOT deleted RETURNING role";
    let role =
        connection.fetch_one(sql, &params![id]).await?.map(|row| row.get("role").map(Role::named)).transpose()?;
    Ok(match (by, role) {
        (Editor::Own(token), _) if !tokens::exists(connection, &token).await? => Some(AccountRefusal::TokenRevoked),
        (_, None) => Some(AccountRefusal::NoSuchPlayer),
        (Editor::Staff(staff), Some(role)) if !staff.manages(role) => Some(AccountRefusal::Outranked),
        _ => None,
    })
}

/// Held by a change that depends on how many admins there are.
pub(super) const ADMINS_LOCK: &str = "admins";
pub(super) const ADMINS: &str =
    "SELECT id FROM players WHERE role <> 'player' AND role = 'admin' AND NOT banned LIMIT 2";

async fn is_last_admin(connection: &mut Connection, id: PlayerId) -> SqlResult<bool> {
    match &connection.fetch(ADMINS, &[]).await?[..] {
        [only] => Ok(only.get::<PlayerId>("id")? == id),
        _ => Ok(false),
    }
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
