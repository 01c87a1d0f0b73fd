//! What one server counts and times. No label comes from a client, so the set of series is fixed.

use std::fmt;
use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, EncodeLabelValue, LabelValueEncoder, prometheus_text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

use crate::domain::Code;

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
    pub nodes: usize,
    pub nodes_unheard: usize,
}

pub struct Metrics {
    registry: Registry,
    connections: Gauge,
    sockets: Gauge,
    rooms: Gauge,
    bot_games: Gauge,
    queue_depth: Gauge,
    database_up: Gauge,
    nodes: Gauge,
    nodes_unheard: Gauge,
    queue_wait: Histogram,
    move_latency: Histogram,
    commit_latency: Histogram,
    commit_size: Histogram,
    refusals: Family<Refusal, Counter>,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("boardhall");
        let mut gauge = |name, help| register(&mut registry, name, help, Gauge::default());
        let connections = gauge("connections", "Open connections, sockets included");
        let sockets = gauge("sockets", "Open WebSockets and Lichess streams");
        let rooms = gauge("rooms", "Matches held in memory");
        let bot_games = gauge("bot_games", "Matches that a built-in bot is playing");
        let queue_depth = gauge("queue_depth", "Tickets waiting for a partner");
        let database_up = gauge("database_up", "1 while the database takes writes, otherwise 0");
        let nodes = gauge("nodes", "Nodes in the cluster; 1 for a single server");
        let nodes_unheard = gauge("nodes_unheard", "Nodes that this one does not hear");

        let mut histogram = |name, help, buckets| register(&mut registry, name, help, buckets);
        let latency = || Histogram::new(LATENCY_SECONDS);
        let queue_wait =
            histogram("queue_wait_seconds", "From joining the queue to being paired", Histogram::new(WAIT_SECONDS));
        let move_latency = histogram("move_latency_seconds", "From a move's arrival to its being durable", latency());
        let commit_latency = histogram("commit_latency_seconds", "How long a successful commit took", latency());
        let commit_size =
            histogram("commit_writes", "Writes in one commit", Histogram::new(exponential_buckets(1.0, 2.0, 11)));

        let refusals = register(&mut registry, "refusals", "Requests and frames refused", refusals_at_zero());
        Self {
            registry,
            connections,
            sockets,
            rooms,
            bot_games,
            queue_depth,
            database_up,
            nodes,
            nodes_unheard,
            queue_wait,
            move_latency,
            commit_latency,
            commit_size,
            refusals,
        }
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

    /// Everything, in Prometheus's text format.
    pub fn render(&self, gauges: &Gauges) -> Result<String, fmt::Error> {
        self.connections.set(gauges.connections as i64);
        self.sockets.set(gauges.sockets as i64);
        self.rooms.set(gauges.rooms as i64);
        self.bot_games.set(gauges.bot_games as i64);
        self.queue_depth.set(gauges.queue_depth as i64);
        self.database_up.set(gauges.database_up.into());
        self.nodes.set(gauges.nodes as i64);
        self.nodes_unheard.set(gauges.nodes_unheard as i64);
        let mut text = String::new();
        prometheus_text::encode(&mut text, &self.registry)?;
        Ok(text)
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
