//! `boardhall health`: a readiness probe for where there is no curl.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use clap::Args;

use super::output::{CommandResult, print};
use crate::app::{DEFAULT_LISTEN, parse_address};

/// For connecting, and again for the reply.
const TIMEOUT: Duration = Duration::from_secs(4);
const MAX_STATUS_LINE: u64 = 256;

#[derive(Args)]
pub(super) struct Health {
    /// Address and port that the server listens on
    #[arg(long, env = "BOARDHALL_LISTEN", value_name = "ADDRESS", default_value = DEFAULT_LISTEN, value_parser = parse_address)]
    listen: SocketAddr,
}

impl Health {
    pub fn run(self) -> CommandResult {
        let server = reachable(self.listen);
        let line = status_line(server).map_err(|error| match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => format!("no answer from {server} in {TIMEOUT:?}"),
            _ => format!("no answer from {server}: {error}"),
        })?;
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["HTTP/1.0" | "HTTP/1.1", "200", ..] => print("ready\n"),
            ["HTTP/1.0" | "HTTP/1.1", status, ..] => {
                Err(format!("{server} is not ready: /readyz answered {status}").into())
            }
            _ => Err(format!("{server} did not answer in HTTP").into()),
        }
    }
}

/// A server on all addresses is asked on loopback.
fn reachable(mut listen: SocketAddr) -> SocketAddr {
    match listen.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => listen.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => listen.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    listen
}

fn status_line(server: SocketAddr) -> io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&server, TIMEOUT)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(format!("GET /readyz HTTP/1.1\r\nHost: {server}\r\nConnection: close\r\n\r\n").as_bytes())?;
    let mut line = String::new();
    BufReader::new(stream).take(MAX_STATUS_LINE).read_line(&mut line)?;
    Ok(line)
}
