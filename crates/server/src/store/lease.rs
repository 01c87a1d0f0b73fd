//! A cluster node's right to hold rooms, which lasts only while its writer keeps renewing it.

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
/// A lease is renewed every second, so one that is older than this may be a dead node's.
const JUST_RENEWED: Duration = Duration::from_millis(1_500);
pub(super) const DATABASE_NOW: &str = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";

/// Names one run of one process.
pub type NodeId = Uuid;

/// A node, as the database lists it.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub id: NodeId,
    pub epoch: i64,
    pub is_renewing: bool,
    pub standing: Standing,
}

/// What a node says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// It takes rooms.
    pub hosts: bool,
    /// It can reach NATS.
    pub linked: bool,
    /// How many other nodes it hears.
    pub hears: i64,
    /// It has sent its clients away, and nobody need wait for it.
    pub cut_off: bool,
}

pub struct Lease {
    pub node: NodeId,
    standing: Mutex<Standing>,
    /// In real time, which a paused process cannot stop.
    valid_until: Mutex<Instant>,
}

impl Lease {
    pub fn new(hosts: bool) -> Self {
        let standing = Standing { hosts, linked: true, hears: 0, cut_off: false }.into();
        Self { node: Uuid::new_v4(), standing, valid_until: Instant::now().into() }
    }

    pub fn standing(&self) -> Standing {
        *self.standing.lock()
    }

    pub(super) async fn renew(&self, connection: &mut Connection, epoch: i64, play: PlayTime) -> SqlResult<()> {
        let asked = Instant::now();
        let sql = format!(
            "UPDATE writers SET lease_until = {DATABASE_NOW} + $2, play_time = $3,
                                hosts = $4, linked = $5, hears = $6, cut_off = $7 WHERE epoch = $1"
        );
        let Standing { hosts, linked, hears, cut_off } = self.standing();
        let values = params![epoch, LEASE.as_millis() as i64, play.0, hosts, linked, hears, cut_off];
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

    /// If it cannot be stored now, the next renewal stores it.
    pub async fn declare(&self, standing: Standing) -> Result<(), WriteError> {
        let Some(lease) = self.lease.clone() else { return Ok(()) };
        if std::mem::replace(&mut *lease.standing.lock(), standing) == standing {
            return Ok(());
        }
        self.transact(move |connection| {
            Box::pin(async move {
                let Standing { hosts, linked, hears, cut_off } = lease.standing();
                let sql = "UPDATE writers SET hosts = $2, linked = $3, hears = $4, cut_off = $5 WHERE instance = $1";
                connection.execute(sql, &params![lease.node, hosts, linked, hears, cut_off]).await.map(drop)
            })
        })
        .await
    }

    /// Oldest first.
    pub async fn nodes(&self) -> Result<Vec<Node>> {
        let sql = format!(
            "SELECT instance, epoch, lease_until > {DATABASE_NOW} + $1, hosts, linked, hears, cut_off
             FROM writers ORDER BY epoch"
        );
        let rows = self.readers.fetch(&sql, &params![(LEASE - JUST_RENEWED).as_millis() as i64]).await?;
        let nodes = rows.iter().map(|row| {
            let standing =
                Standing { hosts: row.get(3)?, linked: row.get(4)?, hears: row.get(5)?, cut_off: row.get(6)? };
            Ok(Node { id: row.get(0)?, epoch: row.get(1)?, is_renewing: row.get(2)?, standing })
        });
        Ok(nodes.collect::<SqlResult<_>>()?)
    }
}
