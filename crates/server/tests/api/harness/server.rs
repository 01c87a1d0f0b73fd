//! A server inside the test's own process and runtime, where the test controls time.
//!
//! With a NATS URL in `BOARDHALL_TEST_GATEWAY` it is two nodes, and clients use the one that holds no rooms.

use std::ops::Deref;
use std::pin::pin;
use std::time::Duration;

use boardhall::{Config, Server};
use boardhall_core::Catalogue;
use clap::Parser;
use tokio::time::{Instant, timeout};

use super::{ADMIN_TOKEN, Client, Database, in_time, time};

const GATEWAY: &str = "BOARDHALL_TEST_GATEWAY";

pub struct TestServer {
    nodes: Nodes,
    client: Client,
    flags: Vec<String>,
    catalogue: Catalogue,
    database: Database,
}

impl TestServer {
    /// A server with an admin token and no rate limits.
    pub async fn start() -> Self {
        Self::with_flags(&[]).await
    }

    /// As [`Self::start`], with more flags.
    pub async fn with_flags(extra: &[&str]) -> Self {
        Self::launch(&[&TEST_FLAGS, extra].concat()).await
    }

    /// A server as it comes: rate limits on, and no admin.
    pub async fn unconfigured() -> Self {
        Self::launch(&[]).await
    }

    /// A server with these flags and no others.
    pub async fn launch(flags: &[&str]) -> Self {
        match std::env::var(GATEWAY) {
            Ok(nats) if !nats.is_empty() => Self::launch_alone(&[flags, &["--nats-url", &nats]].concat()).await,
            _ => Self::launch_alone(flags).await,
        }
    }

    /// As [`Self::start`], but never a cluster: for what only a room's own node can show.
    pub async fn alone() -> Self {
        Self::launch_alone(&TEST_FLAGS).await
    }

    /// As [`Self::launch`], but never a cluster.
    pub async fn launch_alone(flags: &[&str]) -> Self {
        Self::launch_hosting(flags, Catalogue::standard()).await
    }

    /// As [`Self::alone`], with these games.
    pub async fn hosting(catalogue: Catalogue) -> Self {
        Self::launch_hosting(&TEST_FLAGS, catalogue).await
    }

    async fn launch_hosting(flags: &[&str], catalogue: Catalogue) -> Self {
        let database = Database::create().await;
        let flags = flags_for(&database.url(), flags);
        let nodes = Nodes::start(&flags, &catalogue).await;
        let client = Client::new(nodes.front.address());
        Self { nodes, client, flags, catalogue, database }
    }

    pub fn database(&self) -> &Database {
        &self.database
    }

    /// How many matches are in memory, on the node that holds them.
    pub async fn rooms(&self) -> usize {
        let host = self.nodes.host.as_ref().unwrap_or(&self.nodes.front);
        let metrics = Client::new(host.address()).with_token(ADMIN_TOKEN).fetch("/metrics").await.body;
        metrics.lines().find_map(|line| line.strip_prefix("boardhall_rooms ")).unwrap().parse().unwrap()
    }

    /// Stops, and starts again on the same database.
    pub async fn restart(self) -> Self {
        self.nodes.stop().await;
        let nodes = Nodes::start(&self.flags, &self.catalogue).await;
        self.client.follow(nodes.front.address());
        Self { nodes, ..self }
    }

    /// Stops, leaving the database to be examined.
    pub async fn stop(self) -> Database {
        self.nodes.stop().await;
        self.database
    }

    /// Moves the server's clock forward in one jump.
    pub async fn skip_seconds(&self, seconds: u64) {
        time::jump(Duration::from_secs(seconds)).await;
        // A round trip gives the tasks whose timers fired their turn to run.
        self.fetch("/healthz").await.expect_status(200);
    }

    /// Skips time until `request` is answered; also says how many seconds that took.
    pub async fn outwait<T>(&self, request: impl Future<Output = T>) -> (T, u64) {
        let started = Instant::now();
        let mut request = pin!(request);
        loop {
            if let Ok(answer) = timeout(Duration::from_millis(5), &mut request).await {
                return (answer, started.elapsed().as_secs());
            }
            assert!(started.elapsed().as_secs() < 300, "never answered");
            self.skip_seconds(1).await;
        }
    }
}

impl Deref for TestServer {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

struct Nodes {
    front: Server,
    host: Option<Server>,
}

impl Nodes {
    async fn start(flags: &[String], catalogue: &Catalogue) -> Self {
        let first = serve(flags, catalogue).await;
        if flags.iter().all(|flag| flag != "--nats-url") {
            return Self { front: first, host: None };
        }
        let gateway_flags = [flags, &["--node-role=gateway".to_owned()]].concat();
        Self { front: serve(&gateway_flags, catalogue).await, host: Some(first) }
    }

    async fn stop(self) {
        for server in [self.front].into_iter().chain(self.host) {
            in_time("the server to stop", server.stop()).await;
        }
    }
}

pub(super) const TEST_FLAGS: [&str; 4] = ["--admin-token", ADMIN_TOKEN, "--rate-limits", "off"];

/// `flags`, after those for a free loopback port and this database.
pub(super) fn flags_for(url: &str, flags: &[&str]) -> Vec<String> {
    let place = ["--listen", "127.0.0.1:0", "--database-url", url];
    place.iter().chain(flags).map(ToString::to_string).collect()
}

async fn serve(flags: &[String], catalogue: &Catalogue) -> Server {
    let arguments = ["boardhall"].into_iter().chain(flags.iter().map(String::as_str));
    let config = Config::try_parse_from(arguments).unwrap();
    in_time("the server to start", Server::start_with(config, catalogue.clone())).await.unwrap()
}
