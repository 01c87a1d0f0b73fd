//! One-time codes that make an admin.

use super::engine::{OpenError, connect_beside_server};
use super::handle::Store;
use super::locks::Locks;
use super::player_edits::{self, ADMINS, Editor, PlayerEdit};
use super::players::{self, StoredAccount};
use super::sql::{Connection, SqlResult, params};
use super::writes::{AccountRefusal, WriteError};
use crate::domain::{Result, Role, StoredName, Timestamp, TokenHash};

/// Each start of a server without an admin adds one.
const MOST_KEPT: u32 = 20;

#[derive(Clone, Copy)]
pub struct SetupCode {
    pub hash: TokenHash,
    pub expires_at: Timestamp,
    /// It works only while there is no admin.
    pub is_for_first: bool,
}

impl Store {
    pub async fn has_admin(&self) -> Result<bool> {
        Ok(!self.readers.fetch(ADMINS, &[]).await?.is_empty())
    }

    pub async fn add_setup_code(&self, code: SetupCode) -> Result<(), WriteError> {
        self.transact(Locks::none().and([player_edits::ADMINS_LOCK]), move |connection| {
            Box::pin(insert(connection, code))
        })
        .await
    }

    pub async fn is_setup_code(&self, hash: &TokenHash, now: Timestamp) -> Result<bool> {
        let sql = format!("SELECT hash FROM setup_codes WHERE {}", is_valid());
        Ok(self.readers.fetch_one(&sql, &params![&hash[..], now]).await?.is_some())
    }

    /// Uses a code up to make an admin, with the password of `stored`: a new one under `new_name`, or else of that account.
    pub async fn claim_admin(
        &self,
        code: TokenHash,
        stored: StoredAccount,
        new_name: Option<StoredName>,
        now: Timestamp,
    ) -> Result<Result<(), AccountRefusal>, WriteError> {
        let locks = Locks::players([stored.account.profile.id]).and_names(&new_name).and([player_edits::ADMINS_LOCK]);
        self.transact(locks, move |connection| {
            Box::pin(async move {
                let sql = format!("UPDATE setup_codes SET hash = hash WHERE {}", is_valid());
                if connection.execute(&sql, &params![&code[..], now]).await? == 0 {
                    return Ok(Err(AccountRefusal::NoSuchSetupCode));
                }
                let id = stored.account.profile.id;
                if let Some(name) = new_name {
                    match players::free_name(connection, id, name.clone()).await? {
                        Ok(name) => players::insert(connection, &[(stored.clone(), name)], now).await?,
                        Err(other) => return Ok(Err(AccountRefusal::NameTaken { wanted: name.text, other })),
                    }
                }
                if let Some(declined) = player_edits::check_account(connection, id, Editor::Server).await? {
                    return Ok(Err(declined));
                }
                let (password_hash, role) = (stored.password_hash, Some(Role::Admin));
                let edit = PlayerEdit { password_hash, role, banned: Some(false), ..PlayerEdit::default() };
                player_edits::apply(connection, id, Editor::Server, &edit).await?;
                let sql = "DELETE FROM setup_codes WHERE hash = $1 OR is_for_first";
                connection.queue(sql, &params![&code[..]]).await.map(Ok)
            })
        })
        .await
    }
}

/// Stores a code from another process, whether or not the database's server is running.
pub async fn add_setup_code(url: &str, code: SetupCode) -> Result<(), OpenError> {
    let (place, mut connection) = connect_beside_server(url).await?;
    let inserted = insert(&mut connection, code).await;
    connection.close().await;
    inserted.map_err(|error| OpenError::failed(&place, error))
}

/// A condition on a hash in `$1`, at the time in `$2`.
fn is_valid() -> String {
    format!("hash = $1 AND expires_at > $2 AND NOT (is_for_first AND EXISTS ({ADMINS}))")
}

async fn insert(connection: &mut Connection, code: SetupCode) -> SqlResult<()> {
    let sql =
        "DELETE FROM setup_codes WHERE hash NOT IN (SELECT hash FROM setup_codes ORDER BY expires_at DESC LIMIT $1)";
    connection.execute(sql, &params![MOST_KEPT]).await?;
    let sql = "INSERT INTO setup_codes (hash, expires_at, is_for_first) VALUES ($1, $2, $3)";
    connection.execute(sql, &params![&code.hash[..], code.expires_at, code.is_for_first]).await.map(drop)
}
