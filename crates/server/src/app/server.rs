//! Starting and stopping a whole server.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use boardhall_core::Catalogue;
use futures_util::future::{OptionFuture, join};
use tokio::net::TcpListener;
use tokio::time::timeout;

use super::config::Config;
use super::routes::router;
use super::wiring::App;
use crate::cluster::Cluster;
use crate::domain::Result;
use crate::http::{ApiServices, HttpService, Https, Shutdown, accept_connections, bind_listener};
use crate::store::FencingError;

/// Each stage of stopping gets this long, so that the three take under ten seconds.
const STAGE_TIMEOUT: Duration = Duration::from_secs(3);

/// Why a server could not start, as one line for its operator.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StartError(String);

/// A running server. It serves on the runtime that started it, until [`Server::stop`].
pub struct Server {
    app: App,
    address: SocketAddr,
}

impl Server {
    /// Starts a server that hosts the built-in games.
    pub async fn start(config: Config) -> Result<Self, StartError> {
        Self::start_with(config, Catalogue::standard()).await
    }

    /// Starts a server that hosts the games in `catalogue`.
    pub async fn start_with(mut config: Config, catalogue: Catalogue) -> Result<Self, StartError> {
        config.read_secret_files().map_err(StartError)?;
        // The port comes first: a server that cannot listen must not touch the database.
        let (listener, address) = listen(config.listen, "--listen")?;
        let http_listen = config.https.http_listen(config.listen).map_err(|error| StartError(error.to_owned()))?;
        let second = http_listen.map(|address| listen(address, "--http-listen")).transpose()?;
        let app = App::open(&config, catalogue, address).await.map_err(|error| StartError(error.to_string()))?;
        let service = Arc::new(HttpService {
            router: router(app.api.clone()),
            state: app.api.clone(),
            https: app.certificate.clone().map(Https::new),
            idle_timeout: Duration::from_secs(config.network.idle_seconds.into()),
        });
        for (listener, _) in [(listener, address)].into_iter().chain(second) {
            app.api.0.shutdown.connections.spawn(accept_connections(listener, service.clone()));
        }
        Ok(Self { app, address })
    }

    /// Where the server listens, with the port that it was given if it asked for 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Finishes the writes under way, closes every socket, and lets go of the database.
    pub async fn stop(self) {
        let app = &self.app;
        let Shutdown { stopping, connections } = &*app.api.0.shutdown;
        // Before any client is sent away, so that no clock runs for a player who cannot move.
        app.time.freeze_at(app.time.play());
        app.cluster.iter().for_each(Cluster::report_stopping);
        stopping.cancel();
        app.connections.close_all();
        connections.close();
        let handed_over = OptionFuture::from(app.cluster.as_ref().map(Cluster::hand_over));
        let rooms_closed = async {
            OptionFuture::from(app.cluster.as_ref().map(Cluster::close_proxies)).await;
            app.registry.close().await;
        };
        let stages = [
            ("connections", timeout(STAGE_TIMEOUT, join(connections.wait(), handed_over)).await.map(drop)),
            ("rooms", timeout(STAGE_TIMEOUT, rooms_closed).await),
            ("database", timeout(STAGE_TIMEOUT, app.store.close()).await),
        ];
        for (stage, _) in stages.iter().filter(|(_, outcome)| outcome.is_err()) {
            tracing::warn!(stage, "stopped without waiting any longer; nothing acknowledged is lost");
        }
        OptionFuture::from(app.cluster.as_ref().map(Cluster::leave)).await;
    }

    /// What to tell whoever started it: where it is, and how to become its first admin.
    pub(crate) async fn greeting(&self) -> Result<String> {
        let ApiServices { accounts, addresses, .. } = &*self.app.api.0;
        let listening = format!("Boardhall is listening on {}\n", addresses.local());
        let base = addresses.public_url.clone().unwrap_or_else(|| addresses.local());
        Ok(match accounts.first_setup_code().await? {
            Some(code) => format!("{listening}To become its admin, open this link within a day: {base}/setup#{code}\n"),
            None => listening,
        })
    }

    pub(crate) async fn fenced(&self) -> FencingError {
        *self.app.fenced.wait().await
    }
}

/// Also returns the address, with the port that was picked if 0 was asked for.
fn listen(address: SocketAddr, flag: &str) -> Result<(TcpListener, SocketAddr), StartError> {
    let bound = bind_listener(address).and_then(|listener| listener.local_addr().map(|local| (listener, local)));
    bound.map_err(|error| {
        let needs_privilege = error.kind() == io::ErrorKind::PermissionDenied && address.port() < 1_024;
        let cause = if needs_privilege { "a port below 1024 needs root or CAP_NET_BIND_SERVICE; " } else { "" };
        StartError(format!("cannot listen on {address}: {error}; {cause}{flag} takes another address"))
    })
}
