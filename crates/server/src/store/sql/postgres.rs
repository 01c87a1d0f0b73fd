//! Statements on PostgreSQL.

use futures_util::FutureExt;
use sqlx::pool::PoolConnection;
use sqlx::postgres::PgArguments;
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, PgPool, Postgres};

use super::error::SqlResult;
use super::params::Param;
use super::row::Row;
use super::timeout::with_timeout;

pub(super) fn query<'a>(sql: &str, params: &[Param<'a>]) -> Query<'a, Postgres, PgArguments> {
    // SQL text is always ours; whatever a client sent goes through a placeholder.
    params.iter().fold(sqlx::query(AssertSqlSafe(sql)), |query, param| match *param {
        Param::Bool(value) => query.bind(value),
        Param::Int(value) => query.bind(value),
        Param::Real(value) => query.bind(value),
        Param::Text(value) => query.bind(value),
        Param::Bytes(value) => query.bind(value),
        Param::Id(value) => query.bind(value),
    })
}

/// The pool waits for ever on a connection that has gone silent, and a few of those would
/// leave no reader. So a connection whose statement or return does not finish is closed.
pub(super) async fn fetch(pool: &PgPool, sql: &str, params: &[Param<'_>]) -> SqlResult<Vec<Row>> {
    struct Checkout(Option<PoolConnection<Postgres>>);
    impl Drop for Checkout {
        fn drop(&mut self) {
            drop(self.0.take().map(PoolConnection::detach));
        }
    }
    with_timeout(async {
        let mut checkout = Checkout(None);
        let connection = checkout.0.insert(pool.acquire().await?);
        let rows = query(sql, params).map(Row::Postgres).fetch_all(&mut **connection).await?;
        if let Some(mut connection) = checkout.0.take() {
            let returning = connection.return_to_pool();
            tokio::spawn(with_timeout(returning.map(Ok)));
        }
        Ok(rows)
    })
    .await
}
