//! What one server counts and times. No label comes from a client, so the set of series is fixed.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, EncodeLabelValue, LabelValueEncoder, prometheus_text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

use crate::domain::Code;

const PREFIX: &str = "boardhall";
const LATENCY_SECONDS: [f64; 14] =
    [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0];
const WAIT_SECONDS: [f64; 10] = [0.1, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 900.0];

/// Where a refusal was given.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Transport {
    /// A connection, turned away before its request was read.
    Connection,
    Http,
    Socket,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug, EncodeLabelSet)]
struct Refusal {
    transport: Transport,
    code: Code,
}

/// The current value of each gauge. They are read at each scrape, so nothing has to keep one in step.
pub struct Gauges {
    pub connections: usize,
    pub sockets: usize,
    pub rooms: usize,
    pub bot_games: usize,
    pub queue_depth: usize,
    pub database_up: bool,
    pub most_connections: usize,
    pub clocks_running: bool,
    pub is_cut_off: bool,
    /// `None` on a single server.
    pub nats_up: Option<bool>,
    /// The other nodes' names, each with whether it is heard.
    pub peers: Vec<(Arc<str>, bool)>,
    /// In seconds since 1970: 0 while there is no certificate yet, and `None` without HTTPS.
    pub certificate_expiry: Option<u64>,
}

pub struct Metrics {
    registry: Registry,
    retirements: Counter,
    queue_wait: Histogram,
    move_latency: Histogram,
    commit_latency: Histogram,
    commit_size: Histogram,
    refusals: Family<Refusal, Counter>,
}

impl Metrics {
    /// `name` must need no escaping.
    pub fn new(name: &str) -> Self {
        let mut registry = Registry::with_prefix(PREFIX);
        let about = Family::<_, Gauge>::default();
        about.get_or_create(&[("name", name.to_owned()), ("version", env!("CARGO_PKG_VERSION").to_owned())]).set(1);
        registry.register("node_info", "Always 1, with this node's name and version", about);
        let retirements =
            register(&mut registry, "nodes_retired", "Dead nodes that this one has retired", Counter::default());

        let mut histogram = |name, help, buckets| register(&mut registry, name, help, buckets);
        let latency = || Histogram::new(LATENCY_SECONDS);
        let queue_wait =
            histogram("queue_wait_seconds", "From joining the queue to being paired", Histogram::new(WAIT_SECONDS));
        let move_latency = histogram("move_latency_seconds", "From a move's arrival to its being durable", latency());
        let commit_latency = histogram("commit_latency_seconds", "How long a successful commit took", latency());
        let commit_size =
            histogram("commit_writes", "Writes in one commit", Histogram::new(exponential_buckets(1.0, 2.0, 11)));

        let refusals = register(&mut registry, "refusals", "Requests and frames refused", refusals_at_zero());
        Self { registry, retirements, queue_wait, move_latency, commit_latency, commit_size, refusals }
    }

    pub fn paired_after(&self, wait: Duration) {
        self.queue_wait.observe(wait.as_secs_f64());
    }

    pub fn moved_in(&self, latency: Duration) {
        self.move_latency.observe(latency.as_secs_f64());
    }

    pub fn committed(&self, writes: usize, latency: Duration) {
        self.commit_size.observe(writes as f64);
        self.commit_latency.observe(latency.as_secs_f64());
    }

    pub fn refused(&self, transport: Transport, code: Code) {
        self.refusals.get_or_create(&Refusal { transport, code }).inc();
    }

    pub fn retired_node(&self) {
        self.retirements.inc();
    }

    /// Everything, in Prometheus's text format.
    pub fn render(&self, gauges: &Gauges) -> Result<String, fmt::Error> {
        let mut text = String::new();
        prometheus_text::encode(&mut text, &gauges.registry())?;
        prometheus_text::encode(&mut text, &self.registry)?;
        Ok(text)
    }
}

impl Gauges {
    fn registry(&self) -> Registry {
        let mut registry = Registry::with_prefix(PREFIX);
        let mut gauge =
            |name: &str, help: &str, value: usize| registry.register(name, help, ConstGauge::new(value as i64));
        gauge("connections", "Open connections, sockets included", self.connections);
        gauge("connections_limit", "The most connections that the server takes", self.most_connections);
        gauge("sockets", "Open WebSockets and Lichess streams", self.sockets);
        gauge("rooms", "Matches held in memory", self.rooms);
        gauge("bot_games", "Matches that a built-in bot is playing", self.bot_games);
        gauge("queue_depth", "Tickets waiting for a partner", self.queue_depth);
        gauge("database_up", "1 while the database takes writes, otherwise 0", self.database_up.into());
        gauge(
            "clocks_running",
            "0 while a fault has stopped this node's clocks, otherwise 1",
            self.clocks_running.into(),
        );
        gauge("nodes", "Nodes in the cluster; 1 for a single server", self.peers.len() + 1);
        gauge(
            "nodes_unheard",
            "Nodes that this one does not hear",
            self.peers.iter().filter(|(_, heard)| !heard).count(),
        );
        if let Some(expiry) = self.certificate_expiry {
            gauge(
                "certificate_expiry_timestamp_seconds",
                "When the HTTPS certificate expires; 0 if there is none yet",
                expiry as usize,
            );
        }
        if let Some(nats_up) = self.nats_up {
            gauge("nats_up", "1 while this node is connected to NATS, otherwise 0", nats_up.into());
            gauge("cut_off", "1 while this node stands aside from its cluster, otherwise 0", self.is_cut_off.into());
            let peers = Family::<_, Gauge>::default();
            // A node that has restarted may be listed twice, the newer one last.
            for (name, is_heard) in &self.peers {
                peers.get_or_create(&[("peer", name.to_string())]).set((*is_heard).into());
            }
            registry.register("peer_up", "1 while this node hears that one, otherwise 0", peers);
        }
        registry
    }
}

fn register<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

/// Prometheus sees no increase in a series' first sample, so those worth an alert exist from the start.
fn refusals_at_zero() -> Family<Refusal, Counter> {
    let refusals = Family::default();
    for transport in [Transport::Connection, Transport::Http, Transport::Socket] {
        for code in [Code::RateLimited, Code::Unavailable] {
            drop(refusals.get_or_create(&Refusal { transport, code }));
        }
    }
    refusals
}

impl EncodeLabelValue for Transport {
    fn encode(&self, encoder: &mut LabelValueEncoder<'_>) -> fmt::Result {
        let name = match self {
            Self::Connection => "connection",
            Self::Http => "http",
            Self::Socket => "socket",
        };
        EncodeLabelValue::encode(&name, encoder)
    }
}

impl EncodeLabelValue for Code {
    fn encode(&self, encoder: &mut LabelValueEncoder<'_>) -> fmt::Result {
        EncodeLabelValue::encode(&self.to_string(), encoder)
    }
}
