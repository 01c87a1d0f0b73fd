//! This node: its lease, its connections to the database and to NATS, and what it knows of the others.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use async_nats::connection::State as NatsState;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::announcements::AnnouncementLog;
use super::cache_lease::CacheTerm;
use super::player_routes::PlayerRoutes;
use crate::domain::Result;
use crate::store::{Lease, Node, NodeId, Store};

pub struct LocalNode {
    pub lease: Arc<Lease>,
    /// Whether it holds rooms when it can, rather than only serving clients.
    pub is_host: bool,
    pub store: Store,
    pub nats: async_nats::Client,
    pub announcements: Mutex<AnnouncementLog>,
    pub cache_term: CacheTerm,
    pub routes: PlayerRoutes,
    pub is_cut_off: AtomicBool,
    /// Asks for the list of members to be read again.
    pub members_changed: Notify,
    /// Something may have been missed: rooms left without an owner, or tokens revoked.
    pub needs_repair: Notify,
    /// What the stamps in its messages count from.
    pub started_at: Instant,
    /// With when the read of them began.
    members: Mutex<(Arc<[Node]>, Option<Instant>)>,
}

impl LocalNode {
    pub fn new(lease: Arc<Lease>, is_host: bool, store: Store, nats: async_nats::Client) -> Self {
        Self {
            is_cut_off: AtomicBool::new(lease.status().cut_off),
            lease,
            is_host,
            store,
            nats,
            announcements: Mutex::default(),
            cache_term: CacheTerm::default(),
            routes: PlayerRoutes::default(),
            members_changed: Notify::new(),
            needs_repair: Notify::new(),
            started_at: Instant::now(),
            members: Mutex::default(),
        }
    }

    pub fn id(&self) -> NodeId {
        self.lease.node
    }

    /// Lets new features be used, once the last node of an older release has gone.
    pub async fn finish_upgrade(&self) {
        if self.store.has_older_peers() && !self.members().iter().any(|node| node.has_older_journal) {
            // The next read of the members tries again.
            let _ = self.store.close_to_older_nodes().await;
        }
    }

    pub fn has_nats(&self) -> bool {
        self.nats.connection_state() == NatsState::Connected
    }

    /// The nodes that the database listed when it was last read, oldest first.
    pub fn members(&self) -> Arc<[Node]> {
        self.members.lock().0.clone()
    }

    /// As [`Self::members`], with the time as of which the list is whole.
    pub fn dated_members(&self) -> (Arc<[Node]>, Option<Instant>) {
        self.members.lock().clone()
    }

    pub async fn read_members(&self) -> Result<Arc<[Node]>> {
        let began = Instant::now();
        let members: Arc<[Node]> = self.store.nodes().await?.into();
        let (earlier, _) = mem::replace(&mut *self.members.lock(), (members.clone(), Some(began)));
        let role = |node: &Node| (node.epoch, node.status.hosts);
        if earlier.iter().map(role).ne(members.iter().map(role)) {
            self.cache_term.restart();
            self.needs_repair.notify_one();
        }
        Ok(members)
    }
}
