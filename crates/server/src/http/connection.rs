//! Serves one connection. `axum::serve` is not used, because it has no timeout for headers.

use std::convert::Infallible;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::response::{IntoResponse, Response};
use futures_util::TryFutureExt;
use futures_util::future::{Either, ok};
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::client_stream::{ClientStream, Socket};
use super::https::{CHALLENGES, Https};
use super::limits::{HEADER_BYTES, READ_TIMEOUT};
use super::path_prefix::{add_prefix_to_location, strip_prefix};
use super::request_id::with_request_id;
use super::state::{ApiServices, ApiState};
use crate::domain::{Code, Error, Result};
use crate::support::{ClientAddress, Permit, Transport};

/// These are served in plain HTTP too, and by a server that is full.
const PROBES: [&str; 3] = ["/healthz", "/readyz", "/metrics"];

/// What every connection is served with.
pub struct HttpService {
    pub router: Router,
    pub state: ApiState,
    pub https: Option<Https>,
    pub idle_timeout: Duration,
}

/// A connection, as each of its requests carries it. It counts as open until the last clone is dropped.
#[derive(Clone)]
pub struct ClientConnection {
    pub ip: IpAddr,
    permits: Arc<Permits>,
}

struct Permits {
    /// Absent if the server is full.
    server: Option<Permit<()>>,
    _address: Option<Permit<ClientAddress>>,
}

impl ClientConnection {
    pub(super) fn admit(services: &ApiServices, ip: IpAddr) -> Result<Self> {
        let ApiServices { limiter, proxies, .. } = services;
        let own = (!proxies.trust(ip)).then(|| limiter.admit_connection_from(ip.into())).transpose()?;
        Ok(Self { ip, permits: Arc::new(Permits { server: limiter.connections.take((), 1), _address: own }) })
    }

    /// Whether it is one too many, and so may only be a probe.
    pub(super) fn is_surplus(&self) -> bool {
        self.permits.server.is_none()
    }
}

pub(super) fn server_full() -> Error {
    Code::Unavailable.because("the server has as many connections as it can hold")
}

impl HttpService {
    pub(super) async fn serve(self: Arc<Self>, tcp: TcpStream, client: ClientConnection) {
        let stopping = &self.state.0.shutdown.stopping;
        // Frames are small, and each is wanted now.
        let _ = tcp.set_nodelay(true);
        let (socket, plain_port) = match &self.https {
            None => (Socket::Left(tcp), None),
            Some(https) => {
                let ApiServices { limiter, proxies, .. } = &*self.state.0;
                let meter = (!proxies.trust(client.ip)).then(|| limiter.throttle.meter(client.ip.into()));
                let port = tcp.local_addr().map_or(0, |address| address.port());
                let accepting = Box::pin(timeout(READ_TIMEOUT, https.accept(tcp, meter)));
                let Some(Ok(Ok(socket))) = stopping.run_until_cancelled(accepting).await else { return };
                let is_plain = matches!(socket, Socket::Left(_));
                (socket, is_plain.then_some(port))
            }
        };
        let (stream, keeps_alive) = (ClientStream::new(socket), !client.is_surplus());
        let (router, requests) = (TowerToHyperService::new(self.router.clone()), stream.requests());
        let prefix = &self.state.0.addresses.prefix;
        let service = service_fn(|mut request: Request<Incoming>| {
            requests.note_head();
            strip_prefix(prefix, request.uri_mut());
            if let Some(response) = self.turn_away(&request, &client, plain_port) {
                return Either::Left(ok::<_, Infallible>(response));
            }
            request.extensions_mut().insert(client.clone());
            Either::Right(router.call(request).map_ok(|mut response| {
                if !prefix.is_empty() {
                    add_prefix_to_location(prefix, response.headers_mut());
                }
                response
            }))
        });
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                // This runs from the end of the last reply. The stream times the headers themselves.
                .header_read_timeout(self.idle_timeout)
                .keep_alive(keeps_alive)
                .max_buf_size(HEADER_BYTES)
                .serve_connection(TokioIo::new(stream), service)
                .with_upgrades()
        );
        if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
        }
    }

    /// `plain_port` is where a request came in that should have used HTTPS.
    fn turn_away(
        &self,
        request: &Request<Incoming>,
        client: &ClientConnection,
        plain_port: Option<u16>,
    ) -> Option<Response> {
        let (services, path) = (&self.state.0, request.uri().path());
        if PROBES.contains(&path) {
            return None;
        }
        if client.is_surplus() {
            services.metrics.refused(Transport::Connection, Code::Unavailable);
            return Some(with_request_id(server_full().into_response()));
        }
        let port = plain_port.filter(|_| !path.starts_with(CHALLENGES))?;
        Some(with_request_id(self.https.as_ref()?.redirect(request, &services.addresses, port)))
    }
}
