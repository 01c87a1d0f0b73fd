//! A cluster node's right to hold rooms, which lasts only while its writer keeps renewing it.

use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use uuid::Uuid;

/// Names one run of one process.
pub type NodeId = Uuid;

/// What a node says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeStatus {
    /// It takes rooms.
    pub hosts: bool,
    /// It can reach NATS.
    pub has_nats: bool,
    /// How many other nodes it hears.
    pub reachable_peers: i64,
    /// It has sent its clients away, and nobody need wait for it.
    pub cut_off: bool,
}

pub struct Lease {
    pub node: NodeId,
    /// How long after a renewal the other nodes respect it.
    pub(super) duration: Duration,
    /// This node stops trusting it that much earlier, in case its own clock runs slow.
    margin: Duration,
    status: Mutex<NodeStatus>,
    /// In real time, which a paused process cannot stop.
    valid_until: Mutex<Instant>,
    /// Whichever node retires this one must be able to fold its journal.
    pub(super) has_older_peers: AtomicBool,
}

impl Lease {
    pub fn new(duration: Duration, margin: Duration, status: NodeStatus) -> Self {
        Self {
            node: Uuid::new_v4(),
            duration,
            margin,
            status: status.into(),
            valid_until: Instant::now().into(),
            has_older_peers: AtomicBool::new(true),
        }
    }

    pub fn status(&self) -> NodeStatus {
        *self.status.lock()
    }

    /// Returns whether this is news.
    pub fn set_has_older_peers(&self, has_older_peers: bool) -> bool {
        self.has_older_peers.swap(has_older_peers, Ordering::AcqRel) != has_older_peers
    }

    pub(super) fn is_valid(&self) -> bool {
        Instant::now() < *self.valid_until.lock()
    }

    /// Returns whether the status changed.
    pub(super) fn set_status(&self, status: NodeStatus) -> bool {
        mem::replace(&mut *self.status.lock(), status) != status
    }

    pub(super) fn note_renewal(&self, asked_at: Instant) {
        *self.valid_until.lock() = asked_at + self.duration - self.margin;
    }
}
