//! A node's background loops: following who is in the cluster, standing aside when it is cut off, and
//! repairing what a change or an outage left undone.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::handover::{share_with_new_hosts, vacate_all};
use super::network::Network;
use super::peer_health::follow_peers;
use super::rank::must_yield;
use super::retirement::retire_dead_nodes;
use crate::rooms::{ConnectionRegistry, RoomRegistry, Rooms};
use crate::services::{AccountInvalidator, Matchmaker, Sweeper};
use crate::store::{Connector, Node, NodeStatus};
use crate::support::Metrics;

const TICK: Duration = Duration::from_millis(100);
const READ_MEMBERS_EVERY: Duration = Duration::from_millis(500);
/// However often a read of the members is asked for.
const SHORTEST_MEMBERS_GAP: Duration = Duration::from_millis(10);

const REPAIR_EVERY: Duration = Duration::from_secs(1);

/// Long enough for every node to find NATS again after it restarts, or to notice that it has not.
const CUT_OFF_AFTER: Duration = Duration::from_secs(5);
/// Long enough for every node to find the database again, and shorter than a lease.
const ISOLATED_AFTER: Duration = Duration::from_secs(2);

/// The parts of this node that the supervisor acts on.
pub struct Supervised {
    /// Reaches rooms on any node.
    pub rooms: Rooms,
    pub registry: Arc<RoomRegistry>,
    pub connections: Arc<ConnectionRegistry>,
    pub matchmaker: Arc<Matchmaker>,
    pub sweeper: Arc<Sweeper>,
    pub invalidator: Arc<AccountInvalidator>,
    pub metrics: Arc<Metrics>,
    pub stopping: CancellationToken,
}

pub struct Supervisor {
    network: Arc<Network>,
    parts: Supervised,
}

impl Supervisor {
    pub(super) fn start(network: Arc<Network>, parts: Supervised, connector: Option<Connector>) -> Arc<Self> {
        let supervisor = Arc::new(Self { network: network.clone(), parts });

        network.spawn(supervisor.clone().watch_for_isolation());
        network.spawn(supervisor.clone().follow_members());
        network.spawn(supervisor.clone().repair());
        let Supervised { rooms, registry, metrics, .. } = &supervisor.parts;
        network.spawn(follow_peers(network.clone(), registry.clone()));
        network.spawn(share_with_new_hosts(network.clone(), registry.clone(), rooms.clone()));
        if let Some(connector) = connector {
            network.spawn(retire_dead_nodes(network.clone(), connector, metrics.clone()));
        }
        supervisor
    }

    /// Moves this node's rooms to the other hosts, if there are any.
    pub async fn hand_over(&self) {
        let local = &self.network.local;
        if local.members().iter().any(|node| node.status.hosts && node.id != local.id()) {
            self.stop_hosting(local.lease.status()).await;
        }
    }

    /// When the others play on without this node, its clients must hear that they should go elsewhere.
    async fn watch_for_isolation(self: Arc<Self>) {
        let (network, local) = (&self.network, &self.network.local);
        // Counted in ticks, so that a node that has been frozen gets its chance to join again.
        let mut isolated_for = Duration::ZERO;
        loop {
            network.links().iter().for_each(|link| link.check_silence());
            let others = network.member_links();
            let heard: Vec<_> = others.iter().filter(|link| !link.is_quiet()).collect();
            let outage_is_shared =
                !heard.is_empty() && heard.iter().all(|link| link.had_database_at() < link.heard_at());
            let is_isolated = !local.store.holds_lease() && !others.is_empty() && !outage_is_shared;
            isolated_for = if is_isolated { isolated_for + TICK } else { Duration::ZERO };
            let is_cut_off = local.lease.status().cut_off || isolated_for > ISOLATED_AFTER;
            match (local.is_cut_off.swap(is_cut_off, Ordering::AcqRel), is_cut_off) {
                (false, true) => tracing::warn!("this node is cut off from the others, and sends its clients away"),
                (true, false) => tracing::info!("this node is back among the others"),
                _ => {}
            }
            self.parts.connections.set_cut_off(is_cut_off);
            sleep(TICK).await;
        }
    }

    /// Reads who the members are, and stores this node's own status among them.
    async fn follow_members(self: Arc<Self>) {
        let (network, local) = (&self.network, &self.network.local);

        let mut in_touch_at = Instant::now();
        loop {
            // A node in trouble may have stranded players to report.
            let pause = if network.local.routes.has_trouble() { TICK } else { READ_MEMBERS_EVERY };
            let _ = timeout(pause, local.members_changed.notified()).await;
            // While the database is down, the last list stands.
            let is_current = network.refresh_members().await.is_ok();
            if !network.keeps_queue() {
                self.parts.matchmaker.forget_all();
            }
            let members = local.members();
            local.finish_upgrade().await;
            let (heard, unheard): (Vec<&Node>, Vec<_>) =
                members.iter().partition(|node| network.responsive_session(node.id).is_some());
            let own = members.iter().find(|node| node.id == local.id()).filter(|_| is_current);
            let was_cut_off = local.lease.status().cut_off;
            let is_outranked = own.map_or(was_cut_off, |own| unheard.iter().any(|other| must_yield(own, other)));
            if !is_outranked {
                in_touch_at = Instant::now();
            }
            let cut_off =
                if was_cut_off { is_outranked || !local.has_nats() } else { in_touch_at.elapsed() > CUT_OFF_AFTER };
            let status = NodeStatus {
                hosts: local.is_host && !cut_off && !self.parts.stopping.is_cancelled(),
                has_nats: local.has_nats(),
                reachable_peers: heard.iter().filter(|node| node.id != local.id()).count() as i64,
                cut_off,
            };
            if cut_off && !was_cut_off {
                self.stop_hosting(status).await;
            } else {
                let _ = local.store.set_node_status(status).await;
                if was_cut_off && !cut_off {
                    let _ = network.refresh_members().await;
                    network.report_members_changed();
                }
            }
            sleep(SHORTEST_MEMBERS_GAP).await;
        }
    }

    /// Stops taking rooms, and gives up those that this node has.
    async fn stop_hosting(&self, status: NodeStatus) {
        let network = &self.network;
        let _ = network.local.store.set_node_status(NodeStatus { hosts: false, ..status }).await;
        let _ = network.refresh_members().await;
        network.report_members_changed();
        let reaches_others = status.has_nats && !status.cut_off;
        vacate_all(&self.parts.registry, reaches_others.then_some(&self.parts.rooms)).await;
        network.report_members_changed();
    }

    async fn repair(self: Arc<Self>) {
        let Supervised { sweeper, invalidator, .. } = &self.parts;
        loop {
            self.network.local.needs_repair.notified().await;
            // A match that can never be opened must not keep this going; the usual sweep still tries it.
            for _ in 0..10 {
                let (has_swept, checked) = tokio::join!(sweeper.sweep(), invalidator.check_every_connection());
                if has_swept && checked.is_ok() {
                    break;
                }
                let _ = timeout(REPAIR_EVERY, self.network.local.needs_repair.notified()).await;
            }
        }
    }
}
