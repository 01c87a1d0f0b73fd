//! This node's link to each of the others.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

use super::announcements::REMEMBERED_FOR;
use super::link::Link;
use super::node::LocalNode;
use super::protocol::{Announcement, NodeMessage};
use super::session::PeerSession;
use crate::domain::{MatchId, Result};
use crate::store::{Node, NodeId};

pub struct Network {
    pub local: Arc<LocalNode>,
    ended: CancellationToken,
    links: Mutex<HashMap<NodeId, Arc<Link>>>,
    /// Calls to this node's own rooms take the same path as any others, but stay in the process.
    loopback: Mutex<Arc<PeerSession>>,
    has_own_messages: Arc<Notify>,
    /// Held while an announcement is numbered, kept and sent, so that every node gets them in order.
    announcing: Mutex<()>,
}

impl Network {
    pub fn new(local: LocalNode) -> Arc<Self> {
        let has_own_messages = Arc::<Notify>::default();
        Arc::new(Self {
            ended: CancellationToken::new(),
            links: Mutex::default(),
            loopback: Mutex::new(PeerSession::new(local.id(), has_own_messages.clone())),
            local: Arc::new(local),
            has_own_messages,
            announcing: Mutex::default(),
        })
    }

    /// Runs a task until this node leaves the cluster.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.ended.clone().run_until_cancelled_owned(task));
    }

    /// Reads the list of members, links to the new ones, and forgets those that are long gone.
    pub async fn refresh_members(&self) -> Result<()> {
        let members = self.local.read_members().await?;
        for node in members.iter().filter(|node| node.id != self.local.id()) {
            self.links.lock().entry(node.id).or_insert_with(|| {
                let link = Arc::new(Link::new(node, self.local.clone(), self.ended.child_token()));
                tokio::spawn(link.closed.clone().run_until_cancelled_owned(link.clone().keep_sending()));
                link
            });
        }
        for link in self.links() {
            if link.heard_at().elapsed() > REMEMBERED_FOR && members.iter().all(|node| node.id != link.node) {
                link.closed.cancel();
                self.links.lock().remove(&link.node);
            }
        }
        Ok(())
    }

    pub fn links(&self) -> Vec<Arc<Link>> {
        self.links.lock().values().cloned().collect()
    }

    /// The link to each other member.
    pub fn member_links(&self) -> Vec<Arc<Link>> {
        self.local.members().iter().filter_map(|node| self.link(node.id)).collect()
    }

    /// The time up to which this node has heard all that any other had to say.
    pub fn caught_up_to(&self) -> Option<Instant> {
        let (members, read_at) = self.local.dated_members();
        let mut others = members.iter().filter(|node| node.id != self.local.id());
        others.try_fold(read_at?, |oldest, node| Some(oldest.min(self.link(node.id)?.caught_up_to()?)))
    }

    /// Where a match with no owner should open. Each host draws a number for it, so a new host changes the place of
    /// its own share alone.
    pub fn home(&self, id: MatchId) -> Option<NodeId> {
        self.home_among(id, |_| true)
    }

    pub fn home_among(&self, id: MatchId, is_fit: impl Fn(&Node) -> bool) -> Option<NodeId> {
        let members = self.local.members();
        let hosts = members
            .iter()
            .filter(|node| node.status.hosts && is_fit(node) && self.responsive_session(node.id).is_some());
        hosts.map(|node| node.id).max_by_key(|host| Sha256::new().chain_update(id).chain_update(host).finalize())
    }

    pub fn link(&self, node: NodeId) -> Option<Arc<Link>> {
        self.links.lock().get(&node).cloned()
    }

    pub fn session(&self, node: NodeId) -> Option<Arc<PeerSession>> {
        if node == self.local.id() { Some(self.loopback.lock().clone()) } else { self.link(node)?.session() }
    }

    /// As [`Self::session`], if the node has been heard just now.
    pub fn responsive_session(&self, node: NodeId) -> Option<Arc<PeerSession>> {
        let is_quiet = self.link(node).is_some_and(|link| link.is_quiet());
        self.session(node).filter(|_| !is_quiet)
    }

    pub fn reaches_everyone(&self) -> bool {
        self.local.members().iter().all(|node| self.session(node.id).is_some())
    }

    pub fn is_cut_off(&self) -> bool {
        self.local.is_cut_off.load(Ordering::Acquire)
    }

    /// The oldest host runs the queue.
    pub fn queue_node(&self) -> Option<NodeId> {
        self.local.members().iter().find(|node| node.status.hosts).map(|node| node.id)
    }

    /// A slow commit does not change this, though the queue waits for it.
    pub fn keeps_queue(&self) -> bool {
        self.queue_node() == Some(self.local.id()) && self.local.store.is_up()
    }

    pub fn runs_queue(&self) -> bool {
        self.keeps_queue() && self.local.store.holds_lease()
    }

    pub fn announce(&self, announcement: Announcement) {
        let _in_order = self.announcing.lock();
        let number = self.local.announcements.lock().add(announcement.clone());
        for session in self.sessions() {
            session.send(NodeMessage::Announcement(number, announcement.clone()));
        }
    }

    /// Has every node, this one too, read the list of members again.
    pub fn report_members_changed(&self) {
        self.local.members_changed.notify_one();
        self.sessions().for_each(|session| session.send(NodeMessage::MembersChanged));
    }

    pub fn report_stopping(&self) {
        self.sessions().for_each(|session| session.send(NodeMessage::Stopping));
    }

    /// Waits for what this node has sent to itself.
    pub async fn own_messages(&self) -> (Arc<PeerSession>, Vec<NodeMessage>) {
        self.has_own_messages.notified().await;
        let session = self.loopback.lock().clone();
        let messages = session.take_unsent().unwrap_or_else(|| {
            *self.loopback.lock() = PeerSession::new(self.local.id(), self.has_own_messages.clone());
            Vec::new()
        });
        (session, messages)
    }

    pub fn end(&self) {
        self.ended.cancel();
        self.sessions().chain(self.session(self.local.id())).for_each(|session| session.end());
    }

    pub fn sessions(&self) -> impl Iterator<Item = Arc<PeerSession>> {
        self.links().into_iter().filter_map(|link| link.session())
    }
}
