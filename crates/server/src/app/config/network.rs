//! The flags that say where the server is, and whom to believe about where a request came from.

use std::net::IpAddr;

use axum::http::Uri;
use clap::Args;
use ipnet::IpNet;
use reqwest::Url;

use crate::http::AllowedOrigins;
use crate::support::TrustedProxies;

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Network")]
pub struct NetworkFlags {
    /// Where people reach this server, such as https://chess.school.example or https://school.example/chess
    #[arg(long, env = "BOARDHALL_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    pub public_url: Option<String>,

    /// Addresses or ranges, such as 127.0.0.1,10.0.0.0/8, whose X-Forwarded-For is believed
    #[arg(long, env = "BOARDHALL_TRUSTED_PROXIES", value_name = "RANGES", value_delimiter = ',', value_parser = ranges)]
    trusted_proxies: Vec<Ranges>,

    /// Sites whose pages may call the API, such as https://club.example; * is any, which is safe as there are no cookies
    #[arg(long, env = "BOARDHALL_ALLOWED_ORIGINS", value_name = "ORIGINS", value_delimiter = ',', default_value = "*", value_parser = origin)]
    allowed_origins: Vec<String>,

    /// How long a connection may stay open between requests. Keep it above your load balancer's own limit
    #[arg(long, env = "BOARDHALL_IDLE_SECONDS", value_name = "SECONDS", default_value_t = 620, value_parser = clap::value_parser!(u32).range(1..=86_400))]
    pub idle_seconds: u32,
}

/// Possibly none, as when the value is empty.
#[derive(Clone, Debug)]
struct Ranges(Vec<IpNet>);

impl NetworkFlags {
    pub fn proxies(&self) -> TrustedProxies {
        TrustedProxies(self.trusted_proxies.iter().flat_map(|ranges| ranges.0.clone()).collect())
    }

    pub fn origins(&self) -> AllowedOrigins {
        AllowedOrigins(self.allowed_origins.clone())
    }
}

fn ranges(text: &str) -> Result<Ranges, &'static str> {
    let range = |word: &str| word.parse().ok().or_else(|| Some(word.parse::<IpAddr>().ok()?.into()));
    let ranges = text.split_whitespace().map(range).collect::<Option<_>>();
    ranges.map(Ranges).ok_or("expected an address or a range, such as 10.0.0.0/8")
}

/// As a browser would send it.
fn origin(text: &str) -> Result<String, &'static str> {
    let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let usual_port = if text.starts_with("https:") { ":443" } else { ":80" };
    let text = text.strip_suffix(usual_port).unwrap_or(&text).to_owned();
    let is_origin = text.parse::<Uri>().is_ok_and(|uri| uri.scheme().is_some() && uri.path() == "/");
    if is_origin || text == "*" || text.is_empty() {
        return Ok(text);
    }
    Err("expected a scheme and a host, such as https://club.example")
}

/// In its usual form, with no slash at the end.
fn public_url(text: &str) -> Result<String, &'static str> {
    let is_plain = |url: &Url| matches!(url.scheme(), "http" | "https") && url.query().or(url.fragment()).is_none();
    let url = Url::parse(text).ok().filter(is_plain).ok_or("expected a whole URL, such as https://club.example")?;
    // Behind a proxy that takes the path off, the server would take it off again.
    if url
        .path_segments()
        .and_then(|mut path| path.next())
        .is_some_and(|first| ["api", "assets", "docs"].contains(&first))
    {
        return Err("its path cannot begin with /api, /assets or /docs, which the server uses itself");
    }
    Ok(url.as_str().trim_end_matches('/').to_owned())
}
