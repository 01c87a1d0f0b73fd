//! Opens a PostgreSQL database. The writer's connection holds an advisory lock, which keeps a second server
//! out and ends with that connection, so a restart after a crash waits for no lease.
//! A cluster's nodes share the lock.

use std::time::Duration;

use tokio::time::timeout;
use tokio_postgres::error::SqlState;
use uuid::Uuid;

use super::endpoint::endpoint_at;
use super::migrator::migrate;
use super::tls::advice;
use crate::store::engine::options::{IfMissing, OpenError, Sharing};
use crate::store::engine::schema::{MIGRATIONS_TABLE, NEWEST_MIGRATION, Schema};
use crate::store::sql::{
    Connection, PostgresConnection, PostgresEndpoint, PostgresPool, Readers, SqlError, SqlResult, params, with_timeout,
};
use crate::support::tls_error_in;

/// With the schema's id, the key of the advisory lock. It spells "BHAL".
const LOCK_CLASS: i32 = 0x4248_414C;
/// The session of a server that has just died takes a moment to end.
const LOCK_TRIES: u32 = 40;
const LOCK_PAUSE: Duration = Duration::from_millis(50);
/// Beyond `connect_timeout`, for a database that has to wake first.
const TIME_TO_OPEN: Duration = Duration::from_secs(6);

/// Every statement is written for this level, whatever the operator's default.
const ISOLATION: &str = "SET default_transaction_isolation = 'read committed';";

/// Durability does not depend on the operator's defaults, and a session whose
/// server has vanished or frozen gives up its locks within seconds.
const WRITER_SETTINGS: &str = "
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SET idle_in_transaction_session_timeout = '15s';
    SET tcp_keepalives_idle = 3;
    SET tcp_keepalives_interval = 1;
    SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = '6s';";

/// A node that freezes inside a transaction must lose its locks by the time that it can be retired.
const NODE_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '2s';";

/// The database cancels a statement just before this server would give up on it. Closing the connection is not
/// enough: a session that waits for a lock never notices.
const STATEMENT_LIMIT: &str = "SET statement_timeout = '3500ms';";

const POOLED: &str = "it is behind a pooler that shares sessions between clients, which would lose the server's locks; \
    set pool_mode = session, or connect to PostgreSQL directly";

/// Makes further connections that can write.
pub struct Connector(PostgresEndpoint);

impl Connector {
    pub async fn connect(&self) -> SqlResult<Connection> {
        let settings = writer_settings(Sharing::Shared) + STATEMENT_LIMIT;
        Ok(with_timeout(self.0.connect(&settings)).await?.into())
    }
}

pub struct PostgresDatabase {
    pub place: String,
    access: Sharing,
    endpoint: PostgresEndpoint,
    /// Marks this server's writing sessions in `pg_stat_activity`.
    writer_name: String,
}

impl PostgresDatabase {
    pub async fn open(url: &str, if_missing: IfMissing, access: Sharing) -> Result<(Self, Connection), OpenError> {
        let database = Self::at(url, access)?;
        let failed = |error| database.failure(&error);
        let mut connection = database.first_connection(if_missing).await?;
        if !lock(&mut connection, access).await.map_err(failed)? {
            return Err(match access {
                Sharing::Sole => OpenError::InUse(database.place),
                Sharing::Shared => OpenError::InSoleUse(database.place),
            });
        }
        let schema = schema_of(&mut connection).await.map_err(failed)?;
        if matches!(schema, Schema::Foreign) && if_missing == IfMissing::Create {
            return Err(OpenError::HasOtherTables(database.place));
        }
        schema.check(boardhall_migrations::POSTGRES, if_missing, &database.place)?;
        migrate(&mut connection).await.map_err(failed)?;
        Ok((database, connection.into()))
    }

    pub async fn connect_beside_server(url: &str) -> Result<(String, Connection), OpenError> {
        let database = Self::at(url, Sharing::Shared)?;
        let connection = database.first_connection(IfMissing::Refuse).await?;
        Ok((database.place, connection.into()))
    }

    fn at(url: &str, access: Sharing) -> Result<Self, OpenError> {
        let (endpoint, place) = endpoint_at(url).map_err(OpenError::BadUrl)?;
        Ok(Self { place, access, endpoint, writer_name: format!("boardhall writer {}", Uuid::new_v4().simple()) })
    }

    /// Ends our own earlier session, which a cut connection can leave behind, and tries for the lock again.
    pub async fn reconnect(&self) -> SqlResult<(Connection, bool)> {
        let mut connection = self.connect_writer(&writer_settings(self.access)).await?;
        let sql = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                   WHERE application_name = $1 AND pid <> pg_backend_pid()";
        connection.execute(sql, &params![&*self.writer_name]).await?;
        let locked = lock(&mut connection, self.access).await?;
        Ok((connection.into(), locked))
    }

    pub fn connector(&self) -> Connector {
        Connector(self.endpoint.clone())
    }

    pub fn readers(&self, size: u32) -> Readers {
        Readers::Postgres(PostgresPool::new(self.endpoint.clone(), [ISOLATION, STATEMENT_LIMIT].concat(), size))
    }

    /// Nothing is set before the session is known to be ours, as a pooler would pass it on to its other clients.
    async fn first_connection(&self, if_missing: IfMissing) -> Result<PostgresConnection, OpenError> {
        let connecting = async {
            let connection = match self.connect_writer("").await {
                Err(error) if if_missing == IfMissing::Create && error.has_state(&SqlState::INVALID_CATALOG_NAME) => {
                    self.create().await?
                }
                connected => connected?,
            };
            if self.shares_sessions(&connection).await? {
                return Ok(None);
            }
            connection.run_script(&writer_settings(self.access)).await?;
            Ok(Some(connection))
        };
        let patience = self.endpoint.config.get_connect_timeout().copied().unwrap_or_default() + TIME_TO_OPEN;
        let connected = timeout(patience, connecting).await.unwrap_or(Err(SqlError::TimedOut));
        connected.map_err(|error| self.failure(&error))?.ok_or_else(|| OpenError::failed(&self.place, POOLED))
    }

    /// Such a pooler gives the next statement either the session that was last freed, or another one.
    async fn shares_sessions(&self, connection: &PostgresConnection) -> SqlResult<bool> {
        const SESSION: &str = "SELECT pg_backend_pid() || ' ' || pg_postmaster_start_time()";
        let other = self.endpoint.connect("").await?;
        let (first, again) = (connection.run_script(SESSION).await?, connection.run_script(SESSION).await?);
        let others = other.run_script(SESSION).await?;
        other.close().await;
        Ok(first != again || first == others)
    }

    async fn connect_writer(&self, settings: &str) -> SqlResult<PostgresConnection> {
        let mut endpoint = self.endpoint.clone();
        endpoint.config.application_name(&self.writer_name);
        endpoint.connect(settings).await
    }

    async fn create(&self) -> SqlResult<PostgresConnection> {
        let mut endpoint = self.endpoint.clone();
        let name = endpoint.config.get_dbname().unwrap_or_default().replace('"', "\"\"");
        endpoint.config.dbname("postgres");
        let maintenance = endpoint.connect("").await?;
        let created =
            maintenance.run_script(&format!("CREATE DATABASE \"{name}\" ENCODING 'UTF8' TEMPLATE template0")).await;
        maintenance.close().await;
        // Another server may have made it in the meantime, which is as good.
        self.connect_writer("").await.map_err(|error| created.err().unwrap_or(error))
    }

    fn failure(&self, error: &SqlError) -> OpenError {
        let way_out = match error {
            SqlError::TimedOut => Some("check its host and port, and that any pooler has a dozen sessions free"),
            _ if error.has_state(&SqlState::INSUFFICIENT_PRIVILEGE) => Some("make this user the database's owner"),
            _ => tls_error_in(error).and_then(advice),
        };
        let way_out = way_out.map(|advice| format!("; {advice}"));
        OpenError::failed(&self.place, format!("{error}{}", way_out.unwrap_or_default()))
    }
}

fn writer_settings(access: Sharing) -> String {
    [ISOLATION, WRITER_SETTINGS, if access == Sharing::Shared { NODE_SETTINGS } else { "" }].concat()
}

async fn lock(connection: &mut PostgresConnection, access: Sharing) -> SqlResult<bool> {
    let function = if access == Sharing::Shared { "pg_try_advisory_lock_shared" } else { "pg_try_advisory_lock" };
    let sql = format!(
        "SELECT {function}({LOCK_CLASS}, coalesce((SELECT oid::int FROM pg_namespace WHERE nspname = current_schema()), 0))"
    );
    for _ in 0..LOCK_TRIES {
        if connection.run_script(&sql).await?.as_deref() == Some("t") {
            return Ok(true);
        }
        tokio::time::sleep(LOCK_PAUSE).await;
    }
    Ok(false)
}

async fn schema_of(connection: &mut PostgresConnection) -> SqlResult<Schema> {
    match connection.run_script("SHOW server_encoding").await?.unwrap_or_default().as_str() {
        "UTF8" => {}
        "SQL_ASCII" => tracing::warn!(
            "the database's encoding is SQL_ASCII, so it counts bytes as characters, and searches for names with \
             letters beyond ASCII find nothing; move to a database made with ENCODING 'UTF8'"
        ),
        other => return Ok(Schema::CannotHoldUnicode(other.to_owned())),
    }
    // Tables that an extension installed, as hosting services often do, are nobody's data.
    let sql = "SELECT c.relname::text AS name FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
               WHERE n.nspname = current_schema() AND c.relkind IN ('r', 'p')
                 AND NOT EXISTS (SELECT 1 FROM pg_depend d WHERE d.objid = c.oid AND d.deptype = 'e')";
    let tables = connection.fetch(sql, &[]).await?;
    if !tables.iter().any(|table| table.get::<&str>("name").is_ok_and(|name| name == MIGRATIONS_TABLE)) {
        return Ok(if tables.is_empty() { Schema::Empty } else { Schema::Foreign });
    }
    let newest = connection.fetch(NEWEST_MIGRATION, &[]).await?.pop();
    Ok(Schema::Version(newest.map_or(Ok(0), |row| row.get("version"))?))
}
