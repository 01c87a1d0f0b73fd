//! Nodes joining a cluster, and being retired from it.

use std::time::Duration;

use tokio::time::sleep;

use super::engine::Connector;
use super::journal::Journal;
use super::lease::{DATABASE_NOW, Lease};
use super::sql::{Connection, Readers, SqlResult, params};
use super::{owners, recovery};
use crate::logging::Throttle;
use crate::time::PlayTime;

const LOOK_EVERY: Duration = Duration::from_millis(500);

/// Begins an epoch for a node that holds no rooms. Its own last epoch goes first, and so does a single server's.
pub async fn join(connection: &mut Connection, lease: &Lease, play: PlayTime) -> SqlResult<Journal> {
    connection.begin().await?;
    let sql = "DELETE FROM writers WHERE instance = $1 OR lease_until = 0 RETURNING epoch, play_time";
    for row in connection.fetch(sql, &params![lease.node]).await? {
        retire(connection, row.get(0)?, PlayTime(row.get(1)?)).await?;
    }
    // Last, since it locks a row that every node updates.
    let epoch = recovery::next_epoch(connection, lease.node).await?;
    connection.execute("DELETE FROM journal WHERE epoch = 0", &[]).await?;
    lease.renew(connection, epoch, play).await?;
    connection.commit().await?;
    Ok(Journal::new(epoch))
}

pub async fn leave(connection: &mut Connection, epoch: i64, play: PlayTime) -> SqlResult<()> {
    connection.begin().await?;
    if connection.execute("DELETE FROM writers WHERE epoch = $1", &params![epoch]).await? > 0 {
        retire(connection, epoch, play).await?;
    }
    connection.commit().await
}

/// Frees the rooms of an epoch that this transaction has shut out, with their moves folded and their clocks stopped.
async fn retire(connection: &mut Connection, epoch: i64, stopped_at: PlayTime) -> SqlResult<()> {
    recovery::empty_journal(connection, epoch..=epoch).await?;
    owners::free(connection, epoch, stopped_at).await
}

/// Retires nodes whose leases have run out. It has its own connection, so that this node's moves do not wait.
pub async fn keep_retiring(readers: Readers, connector: Connector) {
    loop {
        sleep(LOOK_EVERY).await;
        static FAILURES: Throttle = Throttle::new();
        if let Err(error) = retire_expired(&readers, &connector).await
            && !error.is_closed()
            && let Some(skipped) = FAILURES.admit()
        {
            tracing::warn!(%error, skipped, "cannot look for nodes that have died");
        }
    }
}

async fn retire_expired(readers: &Readers, connector: &Connector) -> SqlResult<()> {
    let expired = format!("SELECT epoch FROM writers WHERE lease_until < {DATABASE_NOW} LIMIT 1");
    while readers.fetch_one(&expired, &[]).await?.is_some() {
        let mut connection = connector.connect().await?;
        connection.begin().await?;
        // A locked row is another node's job already, or belongs to a write that will end or time out.
        let sql = format!(
            "DELETE FROM writers WHERE epoch = ({expired} FOR UPDATE SKIP LOCKED) RETURNING epoch, play_time, instance"
        );
        let Some(row) = connection.fetch_one(&sql, &[]).await? else {
            connection.close().await;
            break;
        };
        retire(&mut connection, row.get(0)?, PlayTime(row.get(1)?)).await?;
        connection.commit().await?;
        tracing::warn!(node = %row.get::<uuid::Uuid>(2)?, "a node's lease ran out, and its matches are free to move");
        connection.close().await;
    }
    Ok(())
}
