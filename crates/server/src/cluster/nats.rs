//! A node's connection to NATS.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use async_nats::{Client, ConnectOptions, Event, ServerAddr, Subscriber};
use parking_lot::Mutex;
use percent_encoding::percent_decode_str;

use super::node::new_lease;
use super::protocol::subject;
use crate::store::Lease;

const RECONNECT_EVERY: Duration = Duration::from_millis(250);
/// A connection that has gone silent is given up after three of these.
const PING_EVERY: Duration = Duration::from_secs(1);

pub struct NatsSettings {
    /// One URL, or several with commas between them.
    pub urls: String,
    pub credentials_file: Option<OsString>,
    pub ca_file: Option<OsString>,
    /// Whether this node holds rooms, rather than only serving clients.
    pub hosts: bool,
}

/// A node that can hear the others, and has yet to join them in the database.
pub struct NatsConnection {
    pub lease: Arc<Lease>,
    pub(super) client: Client,
    pub(super) incoming: Subscriber,
}

impl NatsSettings {
    pub async fn connect(&self) -> Result<NatsConnection, String> {
        let servers = self.urls.split(',').map(server).collect::<Result<Vec<_>, _>>()?;
        let places: Vec<_> = servers.iter().map(|server| format!("{}:{}", server.host(), server.port())).collect();
        let failed =
            |cause: &dyn std::fmt::Display| format!("cannot connect to NATS at {}: {cause}", places.join(", "));
        let lease = Arc::new(new_lease(self.hosts));
        let options = self.options(&servers).await?.name(format!("boardhall {}", lease.node));
        let client = options.connect(servers).await.map_err(|error| failed(&error))?;
        let incoming = client.subscribe(subject(lease.node)).await.map_err(|error| failed(&error))?;
        Ok(NatsConnection { lease, client, incoming })
    }

    async fn options(&self, servers: &[ServerAddr]) -> Result<ConnectOptions, String> {
        let log = Mutex::new(ConnectionLog::default());
        let mut options = ConnectOptions::new()
            .max_reconnects(None)
            .reconnect_delay_callback(|attempt| if attempt > 1 { RECONNECT_EVERY } else { Duration::ZERO })
            .ping_interval(PING_EVERY)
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
#[derive(Default)]
struct ConnectionLog {
    has_connected: bool,
    last_trouble: String,
}

impl ConnectionLog {
    fn record(&mut self, event: &Event) {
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

fn server(url: &str) -> Result<ServerAddr, String> {
    let server =
        url.trim().parse::<ServerAddr>().ok().filter(|server| !server.is_websocket() && !server.host().is_empty());
    server.ok_or_else(|| "--nats-url: expected nats://HOST:PORT or tls://HOST:PORT".to_owned())
}
