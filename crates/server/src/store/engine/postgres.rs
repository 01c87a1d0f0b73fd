//! PostgreSQL. The writer's connection holds an advisory lock, which keeps a second server
//! out and ends with that connection, so a restart after a crash waits for no lease.
//! A cluster's nodes share the lock.

use std::str::FromStr;
use std::time::Duration;

use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection as _, PgConnection, SqlStr};
use uuid::Uuid;

use super::options::{IfMissing, OpenError, PREPARED_STATEMENTS, Sharing};
use super::schema::{MIGRATIONS_TABLE, NEWEST_MIGRATION, Schema};
use super::url::check_parameters;
use crate::domain::Result;
use crate::store::sql::{Connection, Driver, Readers, SqlError, SqlResult, with_timeout};

/// With the schema's id, the key of the advisory lock. It spells "BHAL".
const LOCK_CLASS: i32 = 0x4248_414C;
/// The session of a server that has just died takes a moment to end.
const LOCK_TRIES: u32 = 40;
const LOCK_PAUSE: Duration = Duration::from_millis(50);
const NO_SUCH_DATABASE: &str = "3D000";
const PARAMETERS: [&str; 12] = [
    "application_name",
    "dbname",
    "host",
    "hostaddr",
    "options",
    "password",
    "port",
    "sslcert",
    "sslkey",
    "sslmode",
    "sslrootcert",
    "user",
];

/// Durability does not depend on the operator's defaults, and a session whose
/// server has vanished or frozen gives up its locks within seconds.
const WRITER_SETTINGS: &str = "
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
    SET idle_in_transaction_session_timeout = '15s';
    SET tcp_keepalives_idle = 3;
    SET tcp_keepalives_interval = 1;
    SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = '6s'";

/// A node that freezes inside a transaction must lose its locks well before the others' leases run out.
const NODE_SETTINGS: &str = "SET idle_in_transaction_session_timeout = '2s'";

/// The database cancels a statement just before this server would give up on it. Closing the connection is not
/// enough: a session that waits for a lock never notices.
const STATEMENT_LIMIT: &str = "SET statement_timeout = '3500ms'";

/// Makes further connections that can write.
pub struct Connector(PgConnectOptions);

impl Connector {
    pub async fn connect(&self) -> SqlResult<Connection> {
        let mut connection = Connection::from(Driver::Postgres(with_timeout(connect(&self.0, Sharing::Shared)).await?));
        connection.execute(STATEMENT_LIMIT, &[]).await?;
        Ok(connection)
    }
}

pub struct PostgresDatabase {
    pub place: String,
    access: Sharing,
    options: PgConnectOptions,
    /// Marks this server's writing sessions in `pg_stat_activity`.
    writer_name: String,
}

impl PostgresDatabase {
    pub async fn open(url: &str, if_missing: IfMissing, access: Sharing) -> Result<(Self, Connection), OpenError> {
        let database = Self::at(url, access)?;
        let failed = |error: SqlError| OpenError::failed(&database.place, error);

        let mut connection = match with_timeout(database.connect()).await {
            Err(error) if if_missing == IfMissing::Create && has_code(&error, NO_SUCH_DATABASE) => {
                database.create().await
            }
            connected => connected,
        }
        .map_err(failed)?;
        if !lock(&mut connection, access).await.map_err(failed)? {
            return Err(match access {
                Sharing::Sole => OpenError::InUse(database.place),
                Sharing::Shared => OpenError::InSoleUse(database.place),
            });
        }
        schema_of(&mut connection).await.map_err(failed)?.check(
            boardhall_migrations::POSTGRES,
            if_missing,
            &database.place,
        )?;
        (migrator().run_direct(None, &mut connection, false).await)
            .map_err(|error| OpenError::failed(&database.place, error))?;
        Ok((database, Connection::from(Driver::Postgres(connection))))
    }

    pub async fn connect_beside_server(url: &str) -> Result<(String, Connection), OpenError> {
        let database = Self::at(url, Sharing::Shared)?;
        let connection =
            database.connector().connect().await.map_err(|error| OpenError::failed(&database.place, error))?;
        Ok((database.place, connection))
    }

    fn at(url: &str, access: Sharing) -> Result<Self, OpenError> {
        check_parameters(url, |name, _| PARAMETERS.contains(&name) || name.starts_with("options["))?;
        let options = PgConnectOptions::from_str(url)
            .map_err(|error| OpenError::BadUrl(error.to_string()))?
            .application_name("boardhall")
            .statement_cache_capacity(PREPARED_STATEMENTS)
            .disable_statement_logging();
        let host =
            options.get_socket().map_or_else(|| options.get_host().to_owned(), |path| path.display().to_string());
        let place = format!("database {:?} at {host}:{}", name_of(&options), options.get_port());
        Ok(Self { place, access, options, writer_name: format!("boardhall writer {}", Uuid::new_v4().simple()) })
    }

    /// Ends our own earlier session, which a cut connection can leave behind, and tries for the lock again.
    pub async fn reconnect(&self) -> SqlResult<(PgConnection, bool)> {
        let mut connection = self.connect().await?;
        sqlx::query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1 AND pid <> pg_backend_pid()")
            .bind(&self.writer_name)
            .execute(&mut connection)
            .await?;
        let locked = lock(&mut connection, self.access).await?;
        Ok((connection, locked))
    }

    pub fn connector(&self) -> Connector {
        Connector(self.options.clone())
    }

    pub fn readers(&self, size: u32) -> Readers {
        // A connection that has been busy just now is not worth a round trip to test.
        let pool =
            PgPoolOptions::new().max_connections(size).test_before_acquire(false).before_acquire(|connection, meta| {
                Box::pin(
                    async move { Ok(meta.idle_for < Duration::from_millis(200) || connection.ping().await.is_ok()) },
                )
            });
        let pool = pool.after_connect(|connection, _| {
            Box::pin(async { sqlx::raw_sql(STATEMENT_LIMIT).execute(connection).await.map(drop) })
        });
        Readers::Postgres(pool.connect_lazy_with(self.options.clone()))
    }

    async fn connect(&self) -> SqlResult<PgConnection> {
        connect(&self.options.clone().application_name(&self.writer_name), self.access).await
    }

    async fn create(&self) -> SqlResult<PgConnection> {
        let mut maintenance = self.options.clone().database("postgres").connect().await?;
        let name = name_of(&self.options).replace('"', "\"\"");
        let sql = format!("CREATE DATABASE \"{name}\" ENCODING 'UTF8' TEMPLATE template0");
        let created = sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut maintenance).await;
        maintenance.close().await?;
        // Another server may have made it in the meantime, which is as good.
        self.connect().await.map_err(|error| created.err().map_or(error, SqlError::from))
    }
}

async fn connect(options: &PgConnectOptions, access: Sharing) -> SqlResult<PgConnection> {
    let mut connection = options.connect().await?;
    sqlx::raw_sql(WRITER_SETTINGS).execute(&mut connection).await?;
    if access == Sharing::Shared {
        sqlx::raw_sql(NODE_SETTINGS).execute(&mut connection).await?;
    }
    Ok(connection)
}

fn migrator() -> Migrator {
    let migrations = boardhall_migrations::POSTGRES.iter().map(|step| {
        Migration::new(
            step.version,
            step.description.into(),
            MigrationType::Simple,
            SqlStr::from_static(step.sql),
            false,
        )
    });
    let mut migrator = Migrator::with_migrations(migrations.collect());
    migrator.dangerous_set_table_name(MIGRATIONS_TABLE);
    migrator
}

fn name_of(options: &PgConnectOptions) -> &str {
    options.get_database().unwrap_or(options.get_username())
}

fn has_code(error: &SqlError, code: &str) -> bool {
    matches!(error, SqlError::Driver(sqlx::Error::Database(error)) if error.code().as_deref() == Some(code))
}

async fn lock(connection: &mut PgConnection, access: Sharing) -> SqlResult<bool> {
    let function = if access == Sharing::Shared { "pg_try_advisory_lock_shared" } else { "pg_try_advisory_lock" };
    let sql = format!(
        "SELECT {function}($1, coalesce((SELECT oid::int FROM pg_namespace WHERE nspname = current_schema()), 0))"
    );
    for _ in 0..LOCK_TRIES {
        if sqlx::query_scalar(AssertSqlSafe(&*sql)).bind(LOCK_CLASS).fetch_one(&mut *connection).await? {
            return Ok(true);
        }
        tokio::time::sleep(LOCK_PAUSE).await;
    }
    Ok(false)
}

async fn schema_of(connection: &mut PgConnection) -> SqlResult<Schema> {
    let encoding: String = sqlx::query_scalar("SHOW server_encoding").fetch_one(&mut *connection).await?;
    if !matches!(encoding.as_str(), "UTF8" | "SQL_ASCII") {
        return Ok(Schema::CannotHoldUnicode(encoding));
    }
    // Tables that an extension installed, as hosting services often do, are nobody's data.
    let sql = "SELECT c.relname::text FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
               WHERE n.nspname = current_schema() AND c.relkind IN ('r', 'p')
                 AND NOT EXISTS (SELECT 1 FROM pg_depend d WHERE d.objid = c.oid AND d.deptype = 'e')";
    let tables: Vec<String> = sqlx::query_scalar(sql).fetch_all(&mut *connection).await?;
    if !tables.iter().any(|table| table == MIGRATIONS_TABLE) {
        return Ok(if tables.is_empty() { Schema::Empty } else { Schema::Foreign });
    }
    Ok(Schema::Version(sqlx::query_scalar(NEWEST_MIGRATION).fetch_one(connection).await?))
}
