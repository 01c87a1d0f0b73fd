//! Accepts connections.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::oneshot;
use tokio::task::yield_now;
use tokio::time::{sleep, timeout};

use super::connection::{ClientConnection, HttpService, server_full};
use super::problem::raw_refusal;
use super::shutdown::Shutdown;
use crate::domain::Error;
use crate::support::{LogThrottle, Transport};

/// Enough for every client to reconnect at once.
const BACKLOG: u32 = 4_096;
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);

/// A full server keeps this many more connections for a moment, in case they are probes. They use the spare files.
const MOST_SURPLUS: usize = 12;
const TIME_TO_BEGIN: Duration = Duration::from_millis(500);
const TIME_TO_PROBE: Duration = Duration::from_secs(5);

pub fn bind_listener(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let two servers share a port; elsewhere it only allows a quick restart.
    socket.set_reuseaddr(cfg!(not(windows)))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub async fn accept_connections(listener: TcpListener, service: Arc<HttpService>) {
    let Shutdown { stopping, connections } = &*service.state.0.shutdown;
    // Dropping one of these ends its connection. The oldest goes first, so idle ones cannot keep a probe out.
    let mut surplus = VecDeque::<oneshot::Sender<()>>::new();
    while let Some(accepted) = stopping.run_until_cancelled(listener.accept()).await {
        match accepted.map(|(stream, from)| (stream, ClientConnection::admit(&service.state.0, from.ip()))) {
            Ok((stream, Ok(client))) if client.is_surplus() => {
                let (place, displaced) = oneshot::channel();
                surplus.retain(|place| !place.is_closed());
                surplus.push_front(place);
                surplus.truncate(MOST_SURPLUS);
                connections.spawn(serve_surplus(service.clone(), stream, client, displaced));
                // So that the one which was displaced is closed before another is opened.
                yield_now().await;
            }
            Ok((stream, Ok(client))) => _ = connections.spawn(service.clone().serve(stream, client)),
            Ok((stream, Err(error))) => refuse(&service, stream, &error),
            Err(error) => {
                // Most likely out of file descriptors, which trying again at once would not fix.
                static FAILURES: LogThrottle = LogThrottle::new();
                if let Some(skipped) = FAILURES.admit() {
                    tracing::warn!(%error, skipped, "could not accept a connection");
                }
                sleep(PAUSE_AFTER_FAILURE).await;
            }
        }
    }
}

async fn serve_surplus(
    service: Arc<HttpService>,
    stream: TcpStream,
    client: ClientConnection,
    mut displaced: oneshot::Receiver<()>,
) {
    let mut first = [0];
    let has_begun = tokio::select! {
        begun = timeout(TIME_TO_BEGIN, stream.peek(&mut first)) => begun.is_ok(),
        _ = &mut displaced => false,
    };
    if !has_begun {
        return refuse(&service, stream, &server_full());
    }
    tokio::select! {
        biased;
        _ = timeout(TIME_TO_PROBE, service.serve(stream, client)) => {}
        _ = displaced => {}
    }
}

/// Without waiting for the request, which would hold the very thing that has run out.
fn refuse(service: &HttpService, stream: TcpStream, error: &Error) {
    service.state.0.metrics.refused(Transport::Connection, error.code);
    let _ = stream.into_std().and_then(|mut stream| stream.write(raw_refusal(error).as_bytes()));
}
