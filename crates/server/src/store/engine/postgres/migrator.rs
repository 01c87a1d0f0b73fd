//! Applies migrations to PostgreSQL, each in a transaction of its own.

use std::time::{Duration, Instant};

use boardhall_migrations::Migration;
use sha2::{Digest, Sha384};
use tokio_postgres::error::SqlState;

use crate::store::engine::schema::MIGRATIONS_TABLE;
use crate::store::sql::{PostgresConnection, SqlError, SqlResult, params};

/// Nodes that start together take turns. The key spells "BHMG".
const TAKE_TURN: &str = "SELECT pg_advisory_xact_lock(1112034631, 0)";
/// Running nodes queue behind a migration that waits for a table, so it gives way, and well before it could be taken
/// for a deadlock that one of them might lose.
const GIVE_WAY: &str = "SET LOCAL lock_timeout = '200ms'";
const PAUSE: Duration = Duration::from_millis(300);
const MOST_TRIES: u32 = 200;

pub async fn migrate(connection: &mut PostgresConnection) -> SqlResult<()> {
    let create = format!(
        "BEGIN; {TAKE_TURN};
        CREATE TABLE IF NOT EXISTS {MIGRATIONS_TABLE} (
            version BIGINT PRIMARY KEY,
            description TEXT NOT NULL,
            installed_on TIMESTAMPTZ NOT NULL DEFAULT now(),
            success BOOLEAN NOT NULL,
            checksum BYTEA NOT NULL,
            execution_time BIGINT NOT NULL
        );
        COMMIT"
    );
    connection.run_script(&create).await?;
    for step in boardhall_migrations::POSTGRES {
        let mut tries = 1;
        while let Err(error) = apply(connection, step).await {
            if !error.has_state(&SqlState::LOCK_NOT_AVAILABLE) || tries == MOST_TRIES {
                return Err(error);
            }
            tries += 1;
            connection.run_script("ROLLBACK").await?;
            tokio::time::sleep(PAUSE).await;
        }
    }
    Ok(())
}

async fn apply(connection: &mut PostgresConnection, step: &Migration) -> SqlResult<()> {
    connection.run_script(&format!("BEGIN; {TAKE_TURN}; {GIVE_WAY}")).await?;
    let checksum = Sha384::digest(step.sql);
    let select = format!("SELECT checksum FROM {MIGRATIONS_TABLE} WHERE version = $1");
    match connection.fetch(&select, &params![step.version]).await?.pop() {
        Some(applied) if applied.get::<&[u8]>("checksum")? == &checksum[..] => {}
        Some(_) => return Err(SqlError::MigrationChanged(step.version)),
        None => {
            let began = Instant::now();
            connection.run_script(step.sql).await?;
            let insert = format!(
                "INSERT INTO {MIGRATIONS_TABLE} (version, description, success, checksum, execution_time)
                 VALUES ($1, $2, TRUE, $3, $4)"
            );
            let nanoseconds = began.elapsed().as_nanos() as i64;
            connection.execute(&insert, &params![step.version, step.description, &checksum[..], nanoseconds]).await?;
        }
    }
    connection.run_script("COMMIT").await.map(drop)
}
