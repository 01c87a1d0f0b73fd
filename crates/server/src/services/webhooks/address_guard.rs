//! Keeps webhooks off the server's own network.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::LazyLock;

use ipnet::IpNet;
use reqwest::Url;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use tokio::net::lookup_host;

/// The ranges that IANA's special-purpose registries do not call globally reachable, and the tunnels that could lead
/// into one. IPv6 outside 2000::/3 needs no entry.
#[rustfmt::skip]
static NOT_PUBLIC: LazyLock<[IpNet; 18]> = LazyLock::new(|| [
    "0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12", "192.0.0.0/24",
    "192.0.2.0/24", "192.88.99.0/24", "192.168.0.0/16", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24",
    "224.0.0.0/3", "2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20",
].map(|range| range.parse().expect("each is a range")));

#[derive(Debug, thiserror::Error)]
#[error("{0} is a loopback, private or link-local address, which needs --webhook-private-addresses")]
pub struct PrivateAddress(IpAddr);

fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        // NAT64 carries an IPv4 address in the last 32 bits.
        IpAddr::V6(v6) if v6.segments()[..6] == [0x64, 0xff9b, 0, 0, 0, 0] => {
            is_public(Ipv4Addr::from(v6.to_bits() as u32).into())
        }
        IpAddr::V6(v6) if v6.segments()[0] >> 13 != 1 => false,
        address => !NOT_PUBLIC.iter().any(|range| range.contains(&address)),
    }
}

fn check(mut addresses: impl Iterator<Item = IpAddr>) -> Result<(), PrivateAddress> {
    addresses.find(|&address| !is_public(address)).map_or(Ok(()), |address| Err(PrivateAddress(address)))
}

/// For a URL whose host is an address, which no resolver sees. Parsing has put any spelling of one in its usual form.
pub fn check_literal(url: &Url) -> Result<(), PrivateAddress> {
    check(url.host_str().and_then(|host| host.trim_matches(['[', ']']).parse().ok()).into_iter())
}

/// A name that cannot be resolved just now passes, since each connection checks again.
pub async fn check_name(url: &Url) -> Result<(), PrivateAddress> {
    let Some(name) = url.domain() else { return Ok(()) };
    check(lookup_host((name, 0)).await.into_iter().flatten().map(|found| found.ip()))
}

/// Checks the very addresses that are then connected to, so that a name cannot change in between.
pub struct PublicResolver;

impl Resolve for PublicResolver {
    fn resolve(&self, name: Name) -> Resolving {
        Box::pin(async move {
            let found: Vec<_> = lookup_host((name.as_str(), 0)).await?.collect();
            check(found.iter().map(SocketAddr::ip))?;
            Ok(Box::new(found.into_iter()) as Addrs)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(host: &str) -> bool {
        check_literal(&format!("http://{host}/hook").parse().unwrap()).is_ok()
    }

    #[test]
    fn no_spelling_of_an_inner_address_passes() {
        let hosts =
            "127.0.0.1 127.1 2130706433 0x7f.0.0.1 0177.0.0.1 127.0.0.1. 0 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255
            192.168.1.1 169.254.0.7 100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255 [::] [::1] [::ffff:127.0.0.1]
            [::ffff:a00:1] [::10.0.0.1] [64:ff9b::10.0.0.1] [64:ff9b:1::1] [2002:a00:1::] [2001::1] [fc00::1] [fd12::1]
            [fe80::1] [fec0::1] [ff02::1] club.example@127.0.0.1";
        assert_eq!(hosts.split_whitespace().filter(|host| passes(host)).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn the_neighbours_of_those_ranges_pass() {
        let hosts = "9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255
            [::ffff:11.0.0.0] [64:ff9b::11.0.0.0] [2001:200::] [2400::]";
        assert_eq!(hosts.split_whitespace().filter(|host| !passes(host)).collect::<Vec<_>>(), [""; 0]);
    }
}
