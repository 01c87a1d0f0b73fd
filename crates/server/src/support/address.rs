//! Whom a request is counted against.

use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

/// An IPv4 address, or an IPv6 /64, since one subscriber has a whole one of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ClientAddress(IpAddr);

impl From<IpAddr> for ClientAddress {
    fn from(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

/// The reverse proxies whose `X-Forwarded-For` is believed.
#[derive(Clone, Debug)]
pub struct TrustedProxies(pub Vec<IpNet>);

impl TrustedProxies {
    pub fn trust(&self, ip: IpAddr) -> bool {
        self.0.iter().any(|range| range.contains(&ip.to_canonical()))
    }

    pub fn trust_everyone(&self) -> bool {
        self.0.iter().any(|range| range.prefix_len() == 0)
    }

    /// The nearest hop that is not a trusted proxy. Whatever lies beyond it is only the client's word.
    pub fn client<'a>(&self, peer: IpAddr, forwarded_for: impl DoubleEndedIterator<Item = &'a [u8]>) -> ClientAddress {
        let mut hops = forwarded_for.flat_map(|line| line.split(|&byte| byte == b',')).rev();
        let mut client = peer;
        while self.trust(client)
            && let Some(hop) = hops.next().and_then(read_hop)
        {
            client = hop;
        }
        client.into()
    }
}

/// Some proxies add the port.
fn read_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().ok().or_else(|| Some(hop.parse::<SocketAddr>().ok()?.ip()))
}
