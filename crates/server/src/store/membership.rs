//! The rows of `writers` that stand for a cluster's nodes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use uuid::Uuid;

use super::engine::Connector;
use super::handle::Store;
use super::journal::{JOURNAL_FORMAT, Journal};
use super::lease::{LEASE, LEASE_WHEN_SILENT, Lease, NodeId, NodeStatus};
use super::locks::Locks;
use super::sql::{Connection, Row, SqlError, SqlResult, params};
use super::writes::WriteError;
use super::{owners, recovery};
use crate::domain::{PlayTime, PlayerId, Result};

const DATABASE_NOW: &str = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";
/// Release 0.1.0 renews every second, so a lease that is older than this may be a dead node's.
const JUST_RENEWED: Duration = Duration::from_millis(1_500);
/// With a node's id, the key of a lock that its writer's session holds. It spells "BHND".
const SESSION_LOCK: i32 = 0x4248_4E44;
/// Release 0.1.0 stores no names.
const NAME: &str = "coalesce(name, left(instance::text, 8)) AS name";

/// A node, as the database lists it.
#[derive(Clone, Debug)]
pub struct Node {
    pub id: NodeId,
    pub name: Arc<str>,
    pub epoch: i64,
    pub is_renewing: bool,
    /// It belongs to a release that could not fold all that this one can journal.
    pub has_older_journal: bool,
    pub status: NodeStatus,
    /// Players whose moves it cannot pass on just now.
    pub stranded: Vec<PlayerId>,
}

impl Store {
    /// Stores this node's status. If it cannot be stored now, the next renewal stores it.
    pub async fn set_node_status(&self, status: NodeStatus) -> Result<(), WriteError> {
        let Some(lease) = self.lease.clone().filter(|lease| lease.set_status(status)) else { return Ok(()) };
        self.transact(Locks::none(), move |connection| {
            Box::pin(async move {
                let NodeStatus { hosts, has_nats, reachable_peers, cut_off } = lease.status();
                let sql = "UPDATE writers SET hosts = $2, linked = $3, hears = $4, cut_off = $5 WHERE instance = $1";
                connection.execute(sql, &params![lease.node, hosts, has_nats, reachable_peers, cut_off]).await.map(drop)
            })
        })
        .await
    }

    /// If no node of an older release is left, keeps any from joining again, and ends [`Self::has_older_peers`].
    pub async fn close_to_older_nodes(&self) -> Result<(), WriteError> {
        let closing = self.transact(Locks::none(), |connection| {
            Box::pin(async move {
                // A node that is joining holds this row, so the next statement sees it.
                connection.execute("SELECT 1 FROM hall FOR UPDATE", &[]).await?;
                let sql = "UPDATE hall SET least_journal_format = greatest(least_journal_format, $1)
                           WHERE NOT EXISTS (SELECT 1 FROM writers WHERE journal_format < $1)";
                connection.execute(sql, &params![JOURNAL_FORMAT]).await
            })
        });
        if closing.await? > 0 {
            self.lease().inspect(|lease| lease.note_no_older_peers());
        }
        Ok(())
    }

    /// Oldest first.
    pub async fn nodes(&self) -> Result<Vec<Node>> {
        let sql = format!(
            "SELECT instance, epoch, lease_until > {DATABASE_NOW} + $1 AS is_renewing, hosts, linked, hears, cut_off,
                    journal_format, stranded, {NAME}
             FROM writers ORDER BY epoch"
        );
        let rows = self.priority_readers.fetch(&sql, &params![(LEASE - JUST_RENEWED).as_millis() as i64]).await?;
        Ok(rows.iter().map(node_from).collect::<SqlResult<_>>()?)
    }

    /// Retires one node that has died, and returns its name. `silent` are those that this node does not hear. It uses
    /// a connection of its own, so that this node's moves do not wait.
    pub async fn retire_dead_node(&self, connector: &Connector, silent: &[NodeId]) -> SqlResult<Option<String>> {
        // A silent node is dead if its session has ended. If not, it may be frozen, or only cut off and still renewing.
        // One of release 0.1.0 has no such lock, and trusts the whole of its lease.
        let dead = format!(
            "SELECT epoch FROM writers WHERE lease_until < {DATABASE_NOW}
                OR (strpos($1, instance::text) > 0 AND name IS NOT NULL
                    AND (lease_until < {DATABASE_NOW} + $2
                         OR pg_try_advisory_xact_lock({SESSION_LOCK}, hashtext(instance::text))))
             LIMIT 1"
        );
        let silent = id_text(silent);
        let values = params![&*silent, (LEASE - LEASE_WHEN_SILENT).as_millis() as i64];
        if self.priority_readers.fetch_one(&dead, &values).await?.is_none() {
            return Ok(None);
        }
        let mut connection = connector.connect().await?;
        connection.begin().await?;
        // A locked row is another node's job already, or belongs to a write that will end or time out.
        let sql = format!(
            "DELETE FROM writers WHERE epoch = ({dead} FOR UPDATE SKIP LOCKED) RETURNING epoch, play_time, {NAME}"
        );
        let row = connection.fetch_one(&sql, &values).await?;
        if let Some(row) = &row {
            retire(&mut connection, row.get("epoch")?, PlayTime(row.get("play_time")?)).await?;
            connection.commit().await?;
        }
        connection.close().await;
        row.map(|row| row.get("name")).transpose()
    }
}

fn id_text(ids: &[Uuid]) -> String {
    ids.iter().map(|id| format!("{id} ")).collect()
}

fn node_from(row: &Row) -> SqlResult<Node> {
    let status = NodeStatus {
        hosts: row.get("hosts")?,
        has_nats: row.get("linked")?,
        reachable_peers: row.get("hears")?,
        cut_off: row.get("cut_off")?,
    };
    Ok(Node {
        id: row.get("instance")?,
        name: row.get::<&str>("name")?.into(),
        epoch: row.get("epoch")?,
        is_renewing: row.get("is_renewing")?,
        has_older_journal: row.get::<i64>("journal_format")? < JOURNAL_FORMAT,
        stranded: row.get::<&str>("stranded")?.split(' ').flat_map(str::parse).collect(),
        status,
    })
}

pub(super) async fn renew(connection: &mut Connection, lease: &Lease, epoch: i64, play: PlayTime) -> SqlResult<()> {
    let asked_at = Instant::now();
    let sql = format!(
        "UPDATE writers SET lease_until = {DATABASE_NOW} + $2, play_time = $3,
                            hosts = $4, linked = $5, hears = $6, cut_off = $7, stranded = $8 WHERE epoch = $1"
    );
    let NodeStatus { hosts, has_nats, reachable_peers, cut_off } = lease.status();
    let stranded = id_text(&lease.stranded());
    let values =
        params![epoch, LEASE.as_millis() as i64, play.0, hosts, has_nats, reachable_peers, cut_off, &*stranded];
    if connection.execute(&sql, &values).await? == 0 {
        return Err(SqlError::Fenced);
    }
    lease.note_renewal(asked_at);
    Ok(())
}

/// Begins an epoch for a node that holds no rooms. Its own last epoch goes first, and so does a single server's.
pub(super) async fn join(connection: &mut Connection, lease: &Lease, play: PlayTime) -> SqlResult<Journal> {
    let sql = format!("SELECT pg_advisory_lock_shared({SESSION_LOCK}, hashtext($1::text))");
    connection.execute(&sql, &params![lease.node]).await?;
    connection.begin().await?;
    let sql = "DELETE FROM writers WHERE instance = $1 OR lease_until = 0 RETURNING epoch, play_time";
    for row in connection.fetch(sql, &params![lease.node]).await? {
        retire(connection, row.get("epoch")?, PlayTime(row.get("play_time")?)).await?;
    }
    // Last, since it locks a row that every node updates.
    let epoch = recovery::next_epoch(connection, lease.node).await?;
    connection.execute("DELETE FROM journal WHERE epoch = 0", &[]).await?;
    connection.execute("UPDATE writers SET name = $2 WHERE epoch = $1", &params![epoch, &*lease.name]).await?;
    renew(connection, lease, epoch, play).await?;
    connection.commit().await?;
    Ok(Journal::new(epoch))
}

pub(super) async fn leave(connection: &mut Connection, epoch: i64, play: PlayTime) -> SqlResult<()> {
    connection.begin().await?;
    if connection.execute("DELETE FROM writers WHERE epoch = $1", &params![epoch]).await? > 0 {
        retire(connection, epoch, play).await?;
    }
    connection.commit().await
}

/// Frees the rooms of an epoch that this transaction has fenced, with their moves folded and their clocks stopped.
async fn retire(connection: &mut Connection, epoch: i64, stopped_at: PlayTime) -> SqlResult<()> {
    recovery::empty_journal(connection, epoch..=epoch).await?;
    owners::free(connection, epoch, stopped_at).await
}
