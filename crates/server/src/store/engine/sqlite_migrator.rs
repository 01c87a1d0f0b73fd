//! Applies migrations to SQLite.

use std::time::Instant;

use rusqlite::{Connection, OptionalExtension, TransactionBehavior};
use sha2::{Digest, Sha384};

use super::schema::MIGRATIONS_TABLE;
use crate::store::sql::{SqlError, SqlResult};

pub fn migrate(connection: &mut Connection) -> SqlResult<()> {
    connection.execute_batch(&format!(
        "CREATE TABLE IF NOT EXISTS {MIGRATIONS_TABLE} (
            version BIGINT PRIMARY KEY,
            description TEXT NOT NULL,
            installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
            success BOOLEAN NOT NULL,
            checksum BLOB NOT NULL,
            execution_time BIGINT NOT NULL
        )"
    ))?;
    let select = format!("SELECT checksum FROM {MIGRATIONS_TABLE} WHERE version = ?1");
    let insert = format!(
        "INSERT INTO {MIGRATIONS_TABLE} (version, description, success, checksum, execution_time)
         VALUES (?1, ?2, TRUE, ?3, ?4)"
    );
    for step in boardhall_migrations::SQLITE {
        let checksum = Sha384::digest(step.sql).to_vec();
        match connection.query_row(&select, [step.version], |row| row.get::<_, Vec<u8>>("checksum")).optional()? {
            Some(applied) if applied == checksum => {}
            Some(_) => return Err(SqlError::MigrationChanged(step.version)),
            None => {
                let began = Instant::now();
                let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
                transaction.execute_batch(step.sql)?;
                let nanoseconds = began.elapsed().as_nanos() as i64;
                transaction.execute(&insert, (step.version, step.description, checksum, nanoseconds))?;
                transaction.commit()?;
            }
        }
    }
    Ok(())
}
