//! The flags that make a server a node, and its connection to NATS.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use async_nats::{Client, ConnectOptions, Event, ServerAddr, Subscriber};
use clap::{Args, ValueEnum, ValueHint};
use parking_lot::Mutex;
use percent_encoding::percent_decode_str;

use super::protocol::subject;
use crate::config::Secret;
use crate::secret_file;
use crate::store::{Lease, is_sqlite};

const RECONNECT_EVERY: Duration = Duration::from_millis(250);
/// A connection that has gone silent is given up after three of these.
const PING_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Cluster")]
pub struct ClusterFlags {
    /// Run as one node of a cluster: nats://HOST:PORT or tls://HOST:PORT, with USER:PASSWORD@ or TOKEN@ if needed.
    /// Separate several servers with commas. Needs PostgreSQL
    #[arg(long, env = "BOARDHALL_NATS_URL", value_name = "URL", hide_env_values = true)]
    nats_url: Option<Secret>,

    /// A file that holds the NATS URL
    #[arg(long, env = "BOARDHALL_NATS_URL_FILE", value_name = "FILE", value_hint = ValueHint::FilePath)]
    nats_url_file: Option<OsString>,

    /// A NATS credentials file, with a user's JWT and seed
    #[arg(long, env = "BOARDHALL_NATS_CREDENTIALS", value_name = "FILE", value_hint = ValueHint::FilePath)]
    nats_credentials: Option<OsString>,

    /// The certificate (PEM) of a private authority that signed NATS's; TLS is then required
    #[arg(long, env = "BOARDHALL_NATS_CA", value_name = "FILE", value_hint = ValueHint::FilePath)]
    nats_ca: Option<OsString>,

    /// What this node does in its cluster
    #[arg(long, env = "BOARDHALL_NODE_ROLE", value_name = "ROLE", ignore_case = true, default_value = "host")]
    node_role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Role {
    /// Serves clients, and holds its share of the rooms
    Host,
    /// Only serves clients
    Gateway,
}

/// A node that can hear the others, and has yet to join them in the database.
pub struct Applicant {
    pub lease: Arc<Lease>,
    pub(super) client: Client,
    pub(super) incoming: Subscriber,
}

impl ClusterFlags {
    pub fn read_secret_file(&mut self) -> Result<(), String> {
        secret_file::fill("nats-url", &mut self.nats_url, &self.nats_url_file)
    }

    /// `None` for a server that runs alone.
    pub async fn connect(&self, database_url: &str) -> Result<Option<Applicant>, String> {
        let Some(urls) = self.nats_url.as_ref().map(Secret::expose).filter(|urls| !urls.is_empty()) else {
            let needs_url =
                self.node_role == Role::Gateway || given(&self.nats_credentials).or(given(&self.nats_ca)).is_some();
            let cause = "--node-role, --nats-credentials and --nats-ca need --nats-url";
            return if needs_url { Err(cause.to_owned()) } else { Ok(None) };
        };
        if is_sqlite(database_url) {
            return Err(
                "--nats-url needs --database-url postgres://…, since nodes cannot share a SQLite file".to_owned()
            );
        }
        let servers = urls.split(',').map(server).collect::<Result<Vec<_>, _>>()?;
        let places: Vec<_> = servers.iter().map(|server| format!("{}:{}", server.host(), server.port())).collect();
        let failed =
            |cause: &dyn std::fmt::Display| format!("cannot connect to NATS at {}: {cause}", places.join(", "));
        let lease = Arc::new(Lease::new(self.node_role == Role::Host));
        let options = self.options(&servers).await?.name(format!("boardhall {}", lease.node));
        let client = options.connect(servers).await.map_err(|error| failed(&error))?;
        let incoming = client.subscribe(subject(lease.node)).await.map_err(|error| failed(&error))?;
        Ok(Some(Applicant { lease, client, incoming }))
    }

    async fn options(&self, servers: &[ServerAddr]) -> Result<ConnectOptions, String> {
        let connectivity = Mutex::new(Connectivity::default());
        let mut options = ConnectOptions::new()
            .max_reconnects(None)
            .reconnect_delay_callback(|attempt| if attempt > 1 { RECONNECT_EVERY } else { Duration::ZERO })
            .ping_interval(PING_EVERY)
            .event_callback(move |event| {
                connectivity.lock().note(&event);
                async {}
            });
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        match servers.iter().find_map(|server| Some((server.username()?, server.password()))) {
            Some((user, Some(password))) => options = options.user_and_password(decoded(user), decoded(password)),
            Some((token, None)) => options = options.token(decoded(token)),
            None => {}
        }
        if let Some(file) = given(&self.nats_credentials) {
            options = (options.credentials_file(file).await)
                .map_err(|error| format!("--nats-credentials {file:?}: {error}"))?;
        }
        if let Some(file) = given(&self.nats_ca) {
            std::fs::File::open(file).map_err(|error| format!("--nats-ca {file:?}: {error}"))?;
            options = options.add_root_certificates(file.into()).require_tls(true);
        }
        Ok(options)
    }
}

/// Logs each change once. It is quiet about the first connection, whose failure is reported as one line.
#[derive(Default)]
struct Connectivity {
    has_connected: bool,
    last_trouble: String,
}

impl Connectivity {
    fn note(&mut self, event: &Event) {
        match event {
            Event::Connected if self.has_connected => tracing::info!("NATS is back"),
            Event::Connected => self.has_connected = true,
            Event::Disconnected => tracing::warn!("lost the connection to NATS"),
            Event::ClientError(_) | Event::ServerError(_) | Event::SlowConsumer(_) if self.has_connected => {
                let trouble = event.to_string();
                if trouble != self.last_trouble {
                    tracing::warn!(trouble, "NATS reports trouble");
                    self.last_trouble = trouble;
                }
            }
            _ => {}
        }
    }
}

/// An empty variable, as Compose leaves an unset one, counts as not given.
fn given(file: &Option<OsString>) -> Option<&OsString> {
    file.as_ref().filter(|file| !file.is_empty())
}

fn server(url: &str) -> Result<ServerAddr, String> {
    let server =
        url.trim().parse::<ServerAddr>().ok().filter(|server| !server.is_websocket() && !server.host().is_empty());
    server.ok_or_else(|| "--nats-url: expected nats://HOST:PORT or tls://HOST:PORT".to_owned())
}
