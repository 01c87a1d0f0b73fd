//! What one player, one address and everyone together may use.

mod addresses;
mod connections;
mod costs;
mod players;
mod whole;

use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use reqwest::{Method, RequestBuilder};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Error;

use crate::harness::{Client, Socket, in_time};

const BEHIND_PROXY: &str = "--trusted-proxies=127.0.0.1";

/// Stops the server's clock, so that no rate refills however slow the machine is. A cluster cannot run on it, as
/// its leases would lapse in real time.
struct StoppedClock {
    _held: Sender<()>,
}

impl StoppedClock {
    fn new() -> Self {
        tokio::time::pause();
        // A paused clock skips ahead when idle, unless a blocking task is running. The timeout frees a test that hangs.
        let (held, released) = channel();
        tokio::task::spawn_blocking(move || released.recv_timeout(Duration::from_secs(120)));
        Self { _held: held }
    }

    async fn skip_seconds(&self, seconds: u64) {
        tokio::time::advance(Duration::from_secs(seconds)).await;
    }
}

/// A request that says it was forwarded from `address`.
fn from(client: &Client, address: &str, method: Method, path: &str) -> RequestBuilder {
    client.request(method, &format!("/api/v1{path}")).header("x-forwarded-for", address)
}

/// The HTTP status with which a socket's handshake is answered.
async fn handshake(server: &Client, token: Option<&str>) -> u16 {
    match Socket::connect(server.address(), token).await {
        Ok(_) => 101,
        Err(Error::Http(response)) => response.status().as_u16(),
        Err(error) => panic!("no answer to the handshake: {error}"),
    }
}

/// A connection on which just this much has been sent.
async fn send_raw(server: &Client, text: &str) -> TcpStream {
    let mut connection = TcpStream::connect(server.address()).await.unwrap();
    connection.write_all(text.as_bytes()).await.unwrap();
    connection
}

/// The status of the next response.
async fn status_on(connection: &mut TcpStream) -> u16 {
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        head.push(in_time("a response", connection.read_u8()).await.unwrap());
    }
    str::from_utf8(&head[9..12]).unwrap().parse().unwrap()
}

/// All that arrives until the server hangs up.
async fn rest_of(connection: &mut TcpStream) -> String {
    let mut text = String::new();
    in_time("the server to hang up", connection.read_to_string(&mut text)).await.unwrap();
    text
}
