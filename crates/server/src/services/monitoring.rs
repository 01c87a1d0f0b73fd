//! How the server is doing, for probes and for Prometheus.

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

use super::certificates::CurrentCertificate;
use super::limiter::Limiter;
use super::queue::Matchmaker;
use crate::domain::{Code, Error, Result};
use crate::rooms::{ConnectionRegistry, RoomRegistry};
use crate::store::Store;
use crate::support::{Gauges, Metrics, TimeSource};

/// What this node knows of its cluster.
pub trait ClusterStatus: Send + Sync {
    /// The names of the other nodes that the database lists, each with whether it is heard.
    fn peers(&self) -> Vec<(Arc<str>, bool)>;
    fn has_nats(&self) -> bool;
    /// Whether the others are playing on without this node.
    fn is_cut_off(&self) -> bool;
}

pub struct Monitoring {
    pub metrics: Arc<Metrics>,
    pub store: Store,
    pub time: Arc<TimeSource>,
    pub certificate: Option<Arc<CurrentCertificate>>,
    pub limiter: Arc<Limiter>,
    pub connections: Arc<ConnectionRegistry>,
    pub registry: Arc<RoomRegistry>,
    pub matchmaker: Arc<Matchmaker>,
    pub cluster: Option<Arc<dyn ClusterStatus>>,
    pub stopping: CancellationToken,
}

impl Monitoring {
    /// Succeeds if the server can take moves.
    pub async fn check_ready(&self) -> Result<()> {
        if self.stopping.is_cancelled() {
            return Err(Error::shutting_down());
        }
        if let Some(cluster) = self.cluster.as_ref().filter(|cluster| cluster.is_cut_off()) {
            let missing = if cluster.has_nats() { "the others" } else { "NATS" };
            return Err(Code::Unavailable.because(format!("this node cannot reach {missing}")));
        }
        self.store.check().await
    }

    /// In Prometheus's text format.
    pub fn render_metrics(&self) -> Result<String> {
        let gauges = Gauges {
            connections: self.limiter.connections.held(()) as usize,
            sockets: self.connections.count(),
            rooms: self.registry.count(),
            bot_games: self.registry.bot_games() as usize,
            queue_depth: self.matchmaker.depth(),
            most_connections: self.limiter.connections.most() as usize,
            clocks_running: !self.time.read().status.is_stopped,
            is_cut_off: self.cluster.as_ref().is_some_and(|cluster| cluster.is_cut_off()),
            nats_up: self.cluster.as_ref().map(|cluster| cluster.has_nats()),
            peers: self.cluster.iter().flat_map(|cluster| cluster.peers()).collect(),
            certificate_expiry: self.certificate.as_ref().map(|certificate| certificate.expiry().unwrap_or(0)),
            database_up: self.store.is_up(),
        };
        self.metrics.render(&gauges).map_err(|_| Error::interrupted())
    }
}
