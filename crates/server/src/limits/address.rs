//! Whom a request is counted against.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use clap::Args;
use ipnet::IpNet;

/// An IPv4 address, or an IPv6 /64, since one subscriber has a whole one of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Network")]
pub struct Proxies {
    /// Addresses or ranges, such as 127.0.0.1,10.0.0.0/8, whose X-Forwarded-For is believed
    #[arg(long, env = "BOARDHALL_TRUSTED_PROXIES", value_name = "RANGES", value_delimiter = ',', value_parser = ranges)]
    trusted_proxies: Vec<Ranges>,
}

/// Possibly none, as when a variable is empty.
#[derive(Clone, Debug)]
struct Ranges(Vec<IpNet>);

impl Proxies {
    pub fn trust(&self, ip: IpAddr) -> bool {
        self.trusted_proxies.iter().flat_map(|ranges| &ranges.0).any(|range| range.contains(&ip.to_canonical()))
    }

    pub fn trust_everyone(&self) -> bool {
        self.trusted_proxies.iter().flat_map(|ranges| &ranges.0).any(|range| range.prefix_len() == 0)
    }

    /// The nearest hop that is not a trusted proxy. Whatever lies beyond it is only the client's word.
    pub fn client<'a>(&self, peer: IpAddr, forwarded_for: impl DoubleEndedIterator<Item = &'a [u8]>) -> Address {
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

fn ranges(text: &str) -> Result<Ranges, &'static str> {
    let range = |word: &str| word.parse().ok().or_else(|| Some(word.parse::<IpAddr>().ok()?.into()));
    let ranges = text.split_whitespace().map(range).collect::<Option<_>>();
    ranges.map(Ranges).ok_or("expected an address or a range, such as 10.0.0.0/8")
}
