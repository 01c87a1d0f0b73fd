//! A cluster node's right to hold rooms, which lasts only while its writer keeps renewing it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use uuid::Uuid;

use super::sql::{Connection, SqlError, SqlResult, params};
use super::{Store, WriteError};
use crate::error::Result;
use crate::time::PlayTime;

const LEASE: Duration = Duration::from_secs(5);
/// The node stops trusting its lease this much earlier than others do, in case its clock runs slow.
const MARGIN: Duration = Duration::from_millis(250);
pub(super) const DATABASE_NOW: &str = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";

/// Names one run of one process.
pub type NodeId = Uuid;

/// A node, as the database lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub id: NodeId,
    pub epoch: i64,
    /// It takes rooms.
    pub hosts: bool,
    /// It can reach NATS.
    pub linked: bool,
}

pub struct Lease {
    pub node: NodeId,
    hosts: AtomicBool,
    linked: AtomicBool,
    /// In real time, which a paused process cannot stop.
    valid_until: Mutex<Instant>,
}

impl Lease {
    pub fn new(hosts: bool) -> Self {
        Self { node: Uuid::new_v4(), hosts: hosts.into(), linked: true.into(), valid_until: Instant::now().into() }
    }

    pub fn hosts(&self) -> bool {
        self.hosts.load(Ordering::Acquire)
    }

    pub(super) async fn renew(&self, connection: &mut Connection, epoch: i64, play: PlayTime) -> SqlResult<()> {
        let asked = Instant::now();
        let sql = format!(
            "UPDATE writers SET lease_until = {DATABASE_NOW} + $2, play_time = $3, hosts = $4, linked = $5 WHERE epoch = $1"
        );
        let values =
            params![epoch, LEASE.as_millis() as i64, play.0, self.hosts(), self.linked.load(Ordering::Acquire)];
        if connection.execute(&sql, &values).await? == 0 {
            return Err(SqlError::Fenced);
        }
        *self.valid_until.lock() = asked + LEASE - MARGIN;
        Ok(())
    }
}

impl Store {
    /// Whether no other node can have taken what this one holds in memory.
    pub fn holds_lease(&self) -> bool {
        self.is_up() && self.lease.as_ref().is_none_or(|lease| Instant::now() < *lease.valid_until.lock())
    }

    /// Says how this node stands. If that cannot be stored now, the next renewal stores it.
    pub async fn declare(&self, hosts: bool, linked: bool) -> Result<(), WriteError> {
        let Some(lease) = &self.lease else { return Ok(()) };
        if (lease.hosts.swap(hosts, Ordering::AcqRel), lease.linked.swap(linked, Ordering::AcqRel)) == (hosts, linked) {
            return Ok(());
        }
        let node = lease.node;
        self.transact(move |connection| {
            Box::pin(async move {
                let sql = "UPDATE writers SET hosts = $2, linked = $3 WHERE instance = $1";
                connection.execute(sql, &params![node, hosts, linked]).await.map(drop)
            })
        })
        .await
    }

    /// Oldest first.
    pub async fn nodes(&self) -> Result<Vec<Node>> {
        let rows = self.readers.fetch("SELECT instance, epoch, hosts, linked FROM writers ORDER BY epoch", &[]).await?;
        let nodes = (rows.iter())
            .map(|row| Ok(Node { id: row.get(0)?, epoch: row.get(1)?, hosts: row.get(2)?, linked: row.get(3)? }));
        Ok(nodes.collect::<SqlResult<_>>()?)
    }
}
