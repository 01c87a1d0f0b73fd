//! A node's connection to NATS.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use async_nats::{Client, ConnectError, ConnectErrorKind, ConnectOptions, Event, ServerAddr, Subscriber};
use parking_lot::Mutex;
use percent_encoding::percent_decode_str;

use super::protocol::subject;
use crate::store::{Lease, NodeStatus};
use crate::support::tls_error_in;

const RECONNECT_EVERY: Duration = Duration::from_millis(250);
/// A connection that has gone silent is given up after three of these. With one try at the same frozen server, that
/// must stay well under the time after which a node takes itself to be cut off.
const PING_EVERY: Duration = Duration::from_millis(500);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);

pub struct NatsSettings {
    /// One URL, or several with commas between them.
    pub urls: String,
    pub credentials_file: Option<OsString>,
    pub ca_file: Option<OsString>,
    /// Whether this node holds rooms, rather than only serving clients.
    pub hosts: bool,
}

/// A node that has yet to join the others in the database.
pub struct NatsConnection {
    pub lease: Arc<Lease>,
    pub(super) is_host: bool,
    pub(super) client: Client,
    pub(super) incoming: Subscriber,
}

impl NatsSettings {
    /// A NATS that turns this node down is an error. For one that is not there yet, the node stands aside and waits.
    pub async fn connect(&self, name: Arc<str>) -> Result<NatsConnection, String> {
        let servers = self.urls.split(',').map(server).collect::<Result<Vec<_>, _>>()?;
        let places: Vec<_> = servers.iter().map(|server| format!("{}:{}", server.host(), server.port())).collect();
        let failed =
            |cause: &dyn std::fmt::Display| format!("cannot connect to NATS at {}: {cause}", places.join(", "));
        let options = async |has_started| {
            Ok::<_, String>(self.options(&servers, has_started).await?.name(format!("boardhall {name}")))
        };
        let (client, has_nats) = match options(false).await?.connect(&servers).await {
            Err(error) if is_absence(&error) => {
                tracing::warn!("{}; this node is not ready until it can", failed(&error));
                (options(true).await?.retry_on_initial_connect().connect(&servers).await, false)
            }
            connected => (connected, true),
        };
        let client = client.map_err(|error| failed(&error))?;
        let status = NodeStatus { hosts: self.hosts && has_nats, has_nats, reachable_peers: 0, cut_off: !has_nats };
        let lease = Arc::new(Lease::new(name, status));
        let incoming = client.subscribe(subject(lease.node)).await.map_err(|error| failed(&error))?;
        Ok(NatsConnection { lease, is_host: self.hosts, client, incoming })
    }

    async fn options(&self, servers: &[ServerAddr], has_started: bool) -> Result<ConnectOptions, String> {
        let log = Mutex::new(ConnectionLog { has_started, last_trouble: String::new() });
        let mut options = ConnectOptions::new()
            .max_reconnects(None)
            .reconnect_delay_callback(|attempt| if attempt > 1 { RECONNECT_EVERY } else { Duration::ZERO })
            .ping_interval(PING_EVERY)
            .connection_timeout(CONNECT_TIMEOUT)
            .event_callback(move |event| {
                log.lock().record(&event);
                async {}
            });
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        match servers.iter().find_map(|server| Some((server.username()?, server.password()))) {
            Some((user, Some(password))) => options = options.user_and_password(decoded(user), decoded(password)),
            Some((token, None)) => options = options.token(decoded(token)),
            None => {}
        }
        if let Some(file) = &self.credentials_file {
            options = (options.credentials_file(file).await)
                .map_err(|error| format!("--nats-credentials {file:?}: {error}"))?;
        }
        if let Some(file) = &self.ca_file {
            std::fs::File::open(file).map_err(|error| format!("--nats-ca {file:?}: {error}"))?;
            options = options.add_root_certificates(file.into()).require_tls(true);
        }
        Ok(options)
    }
}

/// Logs each change once. It is quiet about the first connection, whose failure is reported as one line.
struct ConnectionLog {
    has_started: bool,
    last_trouble: String,
}

impl ConnectionLog {
    fn record(&mut self, event: &Event) {
        match event {
            Event::Connected if self.has_started => tracing::info!("connected to NATS"),
            Event::Connected => self.has_started = true,
            Event::Disconnected => tracing::warn!("lost the connection to NATS"),
            Event::ClientError(_) | Event::ServerError(_) | Event::SlowConsumer(_) if self.has_started => {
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

fn is_absence(error: &ConnectError) -> bool {
    matches!(error.kind(), ConnectErrorKind::Dns | ConnectErrorKind::TimedOut | ConnectErrorKind::Io)
        && tls_error_in(error).is_none()
}

fn server(url: &str) -> Result<ServerAddr, String> {
    let server =
        url.trim().parse::<ServerAddr>().ok().filter(|server| !server.is_websocket() && !server.host().is_empty());
    server.ok_or_else(|| "--nats-url: expected nats://HOST:PORT or tls://HOST:PORT".to_owned())
}
