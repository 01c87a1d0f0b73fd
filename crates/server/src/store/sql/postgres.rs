//! Statements on PostgreSQL.

use futures_util::FutureExt;
use sqlx::pool::PoolConnection;
use sqlx::postgres::PgArguments;
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, PgPool, Postgres};

use super::{Param, Row, SqlResult, patiently};

pub fn query<'a>(sql: &str, params: &[Param<'a>]) -> Query<'a, Postgres, PgArguments> {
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
/// leave no reader. So a connection whose statement or return does not finish is hung up on.
pub async fn fetch(pool: &PgPool, sql: &str, params: &[Param<'_>]) -> SqlResult<Vec<Row>> {
    struct Loan(Option<PoolConnection<Postgres>>);
    impl Drop for Loan {
        fn drop(&mut self) {
            drop(self.0.take().map(PoolConnection::detach));
        }
    }
    patiently(async {
        let mut loan = Loan(None);
        let connection = loan.0.insert(pool.acquire().await?);
        let rows = query(sql, params).map(Row::Postgres).fetch_all(&mut **connection).await?;
        if let Some(mut connection) = loan.0.take() {
            let returning = connection.return_to_pool();
            tokio::spawn(patiently(returning.map(Ok)));
        }
        Ok(rows)
    })
    .await
}
