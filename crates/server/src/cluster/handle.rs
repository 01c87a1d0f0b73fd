//! Joining and leaving the cluster, and the parts of it that the wiring hands to the layers below.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::handler::MessageHandler;
use super::inbox::run_inbox;
use super::nats::NatsConnection;
use super::network::Network;
use super::node::LocalNode;
use super::peers::Peers;
use super::queue_client::QueueClient;
use super::room_proxies::RoomProxies;
use super::supervisor::{Supervised, Supervisor};
use crate::store::{Connector, Store};
use crate::support::TimeSource;

/// How long a new node waits to hear from the others before it serves anyway.
const JOIN_TIMEOUT: Duration = Duration::from_secs(1);
const LEAVE_TIMEOUT: Duration = Duration::from_millis(500);

pub struct Cluster {
    network: Arc<Network>,
    pub peers: Arc<Peers>,
    pub proxies: RoomProxies,
    /// Taken by [`Self::start`].
    startup: Mutex<Option<(async_nats::Subscriber, Option<Connector>)>>,
    supervisor: OnceLock<Arc<Supervisor>>,
}

impl Cluster {
    pub fn new(nats: NatsConnection, store: Store, connector: Option<Connector>, time: Arc<TimeSource>) -> Self {
        let network = Network::new(LocalNode::new(nats.lease, nats.is_host, store, nats.client));
        Self {
            peers: Arc::new(Peers(network.clone())),
            proxies: RoomProxies::new(network.clone(), time),
            network,
            startup: Mutex::new(Some((nats.incoming, connector))),
            supervisor: OnceLock::new(),
        }
    }

    pub fn queue(&self, stopping: CancellationToken) -> QueueClient {
        QueueClient { network: self.network.clone(), stopping }
    }

    /// Starts serving the other nodes, once there is something to serve them with.
    pub async fn start(&self, handler: MessageHandler, supervised: Supervised) {
        let network = &self.network;
        let Some((incoming, connector)) = self.startup.lock().take() else { return };
        network.spawn(run_inbox(network.clone(), incoming, handler));
        if network.refresh_members().await.is_ok() {
            network.local.finish_upgrade().await;
        }
        self.supervisor.get_or_init(|| Supervisor::start(network.clone(), supervised, connector));
        let linked = async {
            while !network.reaches_everyone() && !network.is_cut_off() {
                sleep(Duration::from_millis(5)).await;
            }
        };
        let _ = timeout(JOIN_TIMEOUT, linked).await;
        let (lease, nodes) = (&network.local.lease, network.local.members().len());
        tracing::info!(node = %lease.node, name = %lease.name, nodes, "joined the cluster");
    }

    /// Has the other nodes hold the clocks of this one's players, once it sends them away.
    pub fn report_stopping(&self) {
        self.network.report_stopping();
    }

    /// Moves this node's rooms to the others, if there are any.
    pub async fn hand_over(&self) {
        if let Some(supervisor) = self.supervisor.get() {
            supervisor.hand_over().await;
        }
    }

    /// Forwards the requests that are under way, and refuses later ones.
    pub async fn close_proxies(&self) {
        self.proxies.close().await;
    }

    /// Once the database no longer lists this node, tells the others to look.
    pub async fn leave(&self) {
        let telling = async {
            self.network.report_members_changed();
            // The links' own tasks do the sending.
            sleep(Duration::from_millis(20)).await;
            let _ = self.network.local.nats.flush().await;
        };
        let _ = timeout(LEAVE_TIMEOUT, telling).await;
        self.network.end();
    }
}
