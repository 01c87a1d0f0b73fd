//! Readers for values that several flags take.

use std::net::{SocketAddr, ToSocketAddrs};

/// Reads an on-or-off flag's value.
pub fn parse_boolean(text: &str) -> Result<bool, &'static str> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" | "on" => Ok(true),
        "false" | "0" | "no" | "off" | "" => Ok(false),
        _ => Err("expected true or false"),
    }
}

pub fn parse_address(text: &str) -> Result<SocketAddr, String> {
    let found: Vec<_> = text.trim().to_socket_addrs().into_iter().flatten().collect();
    (found.iter().find(|address| address.is_ipv4()).or(found.first()).copied())
        .ok_or_else(|| "expected a host and a port, such as 127.0.0.1:8080".to_owned())
}
