//! Statements on PostgreSQL.

use futures_util::FutureExt;
use sqlx::postgres::PgArguments;
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, PgPool, Postgres};
use tokio::sync::oneshot;

use super::error::{SqlError, SqlResult};
use super::params::Param;
use super::row::Row;
use super::timeout::with_timeout;

pub(super) fn query(sql: &str, params: &[Param<'_>]) -> Query<'static, Postgres, PgArguments> {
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

/// A statement keeps its place in the pool until it ends, even if its caller has gone, so the database never has more
/// of them than the pool's size. A connection that has gone silent is closed, or it would keep its place for ever.
pub(super) async fn fetch(pool: &PgPool, sql: &str, params: &[Param<'_>]) -> SqlResult<Vec<Row>> {
    let statement = query(sql, params);
    let reading = async {
        let mut connection = pool.acquire().await?;
        let (done, rows) = oneshot::channel();
        tokio::spawn(async move {
            let fetching = statement.map(Row::Postgres).fetch_all(&mut *connection);
            let Ok(rows) = with_timeout(fetching.map(Ok)).await else { return drop(connection.detach()) };
            let _ = done.send(rows);
            let _ = with_timeout(connection.return_to_pool().map(Ok)).await;
        });
        Ok(rows.await.map_err(|_| SqlError::TimedOut)??)
    };
    with_timeout(reading).await
}
