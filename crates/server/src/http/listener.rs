//! Accepting connections. `axum::serve` is not used, because it has no timeout for headers.

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio_util::sync::CancellationToken;

use super::client_stream::ClientStream;
use super::limits::{HEADER_BYTES, READ_TIMEOUT};
use super::problem::raw_refusal;
use super::shutdown::Shutdown;
use super::state::{ApiServices, ApiState};
use crate::domain::{Code, Result};
use crate::support::{ClientAddress, LogThrottle, Permit, Transport};

/// Enough for every client to reconnect at once.
const BACKLOG: u32 = 4_096;
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

/// A connection, as each of its requests carries it. It counts as open until the last clone is dropped.
#[derive(Clone)]
pub struct ClientConnection {
    pub ip: IpAddr,
    _permits: Arc<(Permit<()>, Option<Permit<ClientAddress>>)>,
}

impl ClientConnection {
    fn admit(services: &ApiServices, ip: IpAddr) -> Result<Self> {
        let ApiServices { limiter, proxies, .. } = services;
        let own = (!proxies.trust(ip)).then(|| limiter.admit_connection_from(ip.into())).transpose()?;
        let full = || Code::Unavailable.because("the server has as many connections as it can hold");
        Ok(Self { ip, _permits: Arc::new((limiter.connections.take((), 1).ok_or_else(full)?, own)) })
    }
}

pub fn bind_listener(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let two servers share a port; elsewhere it only allows a quick restart.
    socket.set_reuseaddr(cfg!(not(windows)))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub async fn accept_connections(listener: TcpListener, router: Router, state: ApiState) {
    let Shutdown { stopping, connections } = &*state.0.shutdown;
    while let Some(accepted) = stopping.run_until_cancelled(listener.accept()).await {
        match accepted.map(|(stream, from)| (stream, ClientConnection::admit(&state.0, from.ip()))) {
            Ok((stream, Ok(client))) => {
                connections.spawn(serve_connection(stream, client, router.clone(), stopping.clone()));
            }
            // Without waiting for the request, which would hold the very thing that has run out.
            Ok((stream, Err(error))) => {
                state.0.metrics.refused(Transport::Connection, error.code);
                let _ = stream.into_std().and_then(|mut stream| stream.write(raw_refusal(&error).as_bytes()));
            }
            Err(error) => {
                // Most likely out of file descriptors, which trying again at once would not fix.
                static FAILURES: LogThrottle = LogThrottle::new();
                if let Some(skipped) = FAILURES.admit() {
                    tracing::warn!(%error, skipped, "could not accept a connection");
                }
                tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            }
        }
    }
}

async fn serve_connection(stream: TcpStream, client: ClientConnection, router: Router, stopping: CancellationToken) {
    // Frames are small, and each is wanted now.
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(client.clone());
        router.call(request)
    });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(READ_TIMEOUT)
            .max_buf_size(HEADER_BYTES)
            .serve_connection(TokioIo::new(ClientStream::new(stream)), service)
            .with_upgrades()
    );
    if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}
