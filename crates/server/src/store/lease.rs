//! A cluster node's right to hold rooms, which lasts only while its writer keeps renewing it.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use uuid::Uuid;

use crate::domain::PlayerId;

pub(super) const RENEW_EVERY: Duration = Duration::from_millis(250);
/// After this long without a renewal, any node may retire this one.
pub(super) const LEASE: Duration = Duration::from_secs(5);
/// It may after this long already, if it does not hear this one either.
pub(super) const LEASE_WHEN_SILENT: Duration = Duration::from_secs(2);
/// The node stops trusting its lease this much earlier than others do, in case its clock runs slow.
const MARGIN: Duration = Duration::from_millis(250);

/// Long enough for every node to read a renewal.
const STRANDED_FOR: Duration = Duration::from_secs(2);
const MOST_STRANDED: usize = 256;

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
    /// For people: logs and metrics.
    pub name: Arc<str>,
    status: Mutex<NodeStatus>,
    stranded: Mutex<VecDeque<(PlayerId, Instant)>>,
    /// In real time, which a paused process cannot stop.
    valid_until: Mutex<Instant>,
    /// Whichever node retires this one must be able to fold its journal.
    has_older_peers: AtomicBool,
}

impl Lease {
    pub fn new(name: Arc<str>, status: NodeStatus) -> Self {
        Self {
            node: Uuid::new_v4(),
            name,
            status: status.into(),
            stranded: Mutex::default(),
            valid_until: Instant::now().into(),
            has_older_peers: AtomicBool::new(true),
        }
    }

    pub fn status(&self) -> NodeStatus {
        *self.status.lock()
    }

    pub fn has_older_peers(&self) -> bool {
        self.has_older_peers.load(Ordering::Acquire)
    }

    pub(super) fn note_no_older_peers(&self) {
        self.has_older_peers.store(false, Ordering::Release);
    }

    /// Has the next renewals say that this player's move is stuck here. The match's node may hear of it no other way.
    pub fn note_stranded(&self, player: PlayerId) {
        let mut stranded = self.stranded.lock();
        stranded.push_front((player, Instant::now()));
        stranded.truncate(MOST_STRANDED);
    }

    pub(super) fn stranded(&self) -> Vec<PlayerId> {
        self.stranded
            .lock()
            .iter()
            .take_while(|(_, at)| at.elapsed() < STRANDED_FOR)
            .map(|&(player, _)| player)
            .collect()
    }

    pub(super) fn is_valid(&self) -> bool {
        Instant::now() < *self.valid_until.lock()
    }

    /// Returns whether the status changed.
    pub(super) fn set_status(&self, status: NodeStatus) -> bool {
        mem::replace(&mut *self.status.lock(), status) != status
    }

    pub(super) fn note_renewal(&self, asked_at: Instant) {
        *self.valid_until.lock() = asked_at + LEASE_WHEN_SILENT - MARGIN;
    }
}
