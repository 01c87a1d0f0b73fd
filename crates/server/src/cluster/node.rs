//! This node: its lease, its connections to the database and to NATS, and what it knows of the others.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use async_nats::connection::State as NatsState;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::announcements::AnnouncementLog;
use crate::domain::Result;
use crate::store::{Lease, Node, NodeId, NodeStatus, Store};

const LEASE: Duration = Duration::from_secs(5);
/// The node stops trusting its lease this much earlier than others do, in case its clock runs slow.
const LEASE_MARGIN: Duration = Duration::from_millis(250);
/// A lease is renewed every second, so one that is older than this may be a dead node's.
const JUST_RENEWED: Duration = Duration::from_millis(1_500);

pub struct LocalNode {
    pub lease: Arc<Lease>,
    pub store: Store,
    pub nats: async_nats::Client,
    pub announcements: Mutex<AnnouncementLog>,
    pub is_cut_off: AtomicBool,
    /// Asks for the list of members to be read again.
    pub members_changed: Notify,
    /// Something may have been missed: rooms left without an owner, or tokens revoked.
    pub needs_repair: Notify,
    members: Mutex<Arc<[Node]>>,
}

pub fn new_lease(hosts: bool) -> Lease {
    Lease::new(LEASE, LEASE_MARGIN, NodeStatus { hosts, has_nats: true, reachable_peers: 0, cut_off: false })
}

impl LocalNode {
    pub fn new(lease: Arc<Lease>, store: Store, nats: async_nats::Client) -> Self {
        Self {
            lease,
            store,
            nats,
            announcements: Mutex::default(),
            is_cut_off: AtomicBool::new(false),
            members_changed: Notify::new(),
            needs_repair: Notify::new(),
            members: Mutex::default(),
        }
    }

    pub fn id(&self) -> NodeId {
        self.lease.node
    }

    /// Tells the store whether a member is of an older release. Returns whether one has just appeared.
    pub fn note_older_peers(&self) -> bool {
        let has_older_peers = self.members().iter().any(|node| node.has_older_journal);
        self.lease.set_has_older_peers(has_older_peers) && has_older_peers
    }

    pub fn has_nats(&self) -> bool {
        self.nats.connection_state() == NatsState::Connected
    }

    /// The nodes that the database listed when it was last read, oldest first.
    pub fn members(&self) -> Arc<[Node]> {
        self.members.lock().clone()
    }

    pub async fn read_members(&self) -> Result<Arc<[Node]>> {
        let members: Arc<[Node]> = self.store.nodes(LEASE - JUST_RENEWED).await?.into();
        let earlier = mem::replace(&mut *self.members.lock(), members.clone());
        let role = |node: &Node| (node.epoch, node.status.hosts);
        if earlier.iter().map(role).ne(members.iter().map(role)) {
            self.needs_repair.notify_one();
        }
        Ok(members)
    }
}
