//! How the server is doing, for probes and for Prometheus.

use std::sync::Arc;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::limiter::Limiter;
use super::queue::Matchmaker;
use crate::domain::{Code, Error, Result};
use crate::rooms::{ConnectionRegistry, RoomRegistry};
use crate::store::Store;
use crate::support::{Gauges, Metrics};

/// What this node knows of its cluster.
pub trait ClusterStatus: Send + Sync {
    /// How many nodes the database lists, this one included.
    fn nodes(&self) -> usize;
    /// How many of those are silent.
    fn unheard(&self) -> usize;
    /// Whether the others are playing on without this node.
    fn is_cut_off(&self) -> bool;
    /// The longest time since a node that may have players on it was heard to have its database.
    fn longest_silence(&self) -> Duration;
}

pub struct Monitoring {
    pub metrics: Arc<Metrics>,
    pub store: Store,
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
        if self.cluster.as_ref().is_some_and(|cluster| cluster.is_cut_off()) {
            return Err(Code::Unavailable.because("this node cannot reach the others"));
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
            nodes: self.cluster.as_ref().map_or(1, |cluster| cluster.nodes()),
            nodes_unheard: self.cluster.as_ref().map_or(0, |cluster| cluster.unheard()),
            database_up: self.store.is_up(),
        };
        self.metrics.render(&gauges).map_err(|_| Error::interrupted())
    }
}
