//! A connection to PostgreSQL, and the statements that it has prepared.

use quick_cache::unsync::Cache;
use tokio_postgres::config::SslMode;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Client, Config, SimpleQueryMessage, Statement};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::task::AbortOnDropHandle;

use super::error::{SqlError, SqlResult};
use super::params::{PREPARED_STATEMENTS, Param};
use super::row::Row;
use crate::support::tls_error_in;

/// Where a database is, and how to connect to it.
#[derive(Clone)]
pub struct PostgresEndpoint {
    pub config: Config,
    /// For `sslmode=allow` and `prefer`: what to try if the first kind of connection is turned down.
    pub second_mode: Option<SslMode>,
    pub tls: MakeRustlsConnect,
}

pub struct PostgresConnection {
    client: Client,
    statements: Cache<String, Statement>,
    /// It owns the socket, which must not outlive this, even if the database has gone silent.
    task: AbortOnDropHandle<()>,
}

impl PostgresEndpoint {
    /// Connects, and runs `settings`.
    pub async fn connect(&self, settings: &str) -> SqlResult<PostgresConnection> {
        let is_turned_down = |error: &SqlError| error.has_state(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION);
        let connection = match (self.connect_with(&self.config).await, self.second_mode) {
            (Err(first), Some(mode)) if is_turned_down(&first) || tls_error_in(&first).is_some() => {
                let second = self.connect_with(self.config.clone().ssl_mode(mode)).await;
                second.map_err(|second| if is_turned_down(&second) { first } else { second })?
            }
            (connected, _) => connected?,
        };
        connection.run_script(settings).await?;
        Ok(connection)
    }

    async fn connect_with(&self, config: &Config) -> SqlResult<PostgresConnection> {
        let (client, socket) = config.connect(self.tls.clone()).await?;
        // Its failure shows in the next statement.
        let task = AbortOnDropHandle::new(tokio::spawn(async { drop(socket.await) }));
        Ok(PostgresConnection { client, statements: Cache::new(PREPARED_STATEMENTS), task })
    }
}

impl PostgresConnection {
    /// Returns the number of rows changed.
    pub async fn execute(&mut self, sql: &str, params: &[Param<'_>]) -> SqlResult<u64> {
        let statement = self.prepare(sql, params).await?;
        Ok(self.client.execute(&statement, &values(params)).await?)
    }

    pub async fn fetch(&mut self, sql: &str, params: &[Param<'_>]) -> SqlResult<Vec<Row>> {
        let statement = self.prepare(sql, params).await?;
        Ok(self.client.query(&statement, &values(params)).await?.into_iter().map(Row::Postgres).collect())
    }

    /// Runs any number of statements without preparing them, and returns the first value of the first row, if any.
    pub async fn run_script(&self, sql: &str) -> SqlResult<Option<String>> {
        Ok(self.client.simple_query(sql).await?.iter().find_map(|message| match message {
            SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
            _ => None,
        }))
    }

    pub fn is_closed(&self) -> bool {
        self.client.is_closed()
    }

    pub async fn close(self) {
        drop((self.client, self.statements));
        let _ = self.task.await;
    }

    async fn prepare(&mut self, sql: &str, params: &[Param<'_>]) -> SqlResult<Statement> {
        if let Some(statement) = self.statements.get(sql) {
            return Ok(statement.clone());
        }
        let types: Vec<_> = params.iter().map(|param| typed(param).1).collect();
        let statement = self.client.prepare_typed(sql, &types).await?;
        self.statements.insert(sql.to_owned(), statement.clone());
        Ok(statement)
    }
}

fn values<'a>(params: &'a [Param<'_>]) -> Vec<&'a (dyn ToSql + Sync)> {
    params.iter().map(|param| typed(param).0).collect()
}

fn typed<'a>(param: &'a Param<'_>) -> (&'a (dyn ToSql + Sync), Type) {
    match param {
        Param::Bool(value) => (value, Type::BOOL),
        Param::Int(value) => (value, Type::INT8),
        Param::Real(value) => (value, Type::FLOAT8),
        Param::Text(value) => (value, Type::TEXT),
        Param::Bytes(value) => (value, Type::BYTEA),
        Param::Id(value) => (value, Type::UUID),
    }
}
