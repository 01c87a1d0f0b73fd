//! The flags that turn HTTPS on.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueHint};
use reqwest::Url;
use rustls::ClientConfig;
use rustls_acme::acme::LETS_ENCRYPT_PRODUCTION_DIRECTORY;

use super::parsers::parse_address;
use crate::services::{AcmeSettings, CertificateFiles};
use crate::support::{crypto_provider, read_certificates, root_store, system_certificates};

pub const DEFAULT_HTTPS_LISTEN: &str = "0.0.0.0:443";

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "HTTPS")]
pub struct HttpsFlags {
    /// Serve HTTPS for this name, such as club.example, with a certificate from Let's Encrypt, whose terms you accept.
    /// Separate several with commas
    #[arg(long, env = "BOARDHALL_DOMAIN", value_name = "NAME", value_delimiter = ',', value_parser = parse_domain, conflicts_with = "tls_cert")]
    domain: Vec<String>,

    /// An address at which the authority can reach you
    #[arg(long, env = "BOARDHALL_ACME_EMAIL", value_name = "ADDRESS", requires = "domain")]
    acme_email: Option<String>,

    /// The directory of another ACME authority
    #[arg(long, env = "BOARDHALL_ACME_DIRECTORY", value_name = "URL", requires = "domain", value_parser = directory)]
    acme_directory: Option<String>,

    /// The certificate (PEM) of a private authority that signed the directory's
    #[arg(long, env = "BOARDHALL_ACME_CA", value_name = "FILE", value_hint = ValueHint::FilePath, requires = "acme_directory")]
    acme_ca: Option<PathBuf>,

    /// Serve HTTPS with this certificate and its chain (PEM). It is read again when it changes
    #[arg(long, env = "BOARDHALL_TLS_CERT", value_name = "FILE", value_hint = ValueHint::FilePath, requires = "tls_key")]
    tls_cert: Option<PathBuf>,

    /// That certificate's private key (PEM)
    #[arg(long, env = "BOARDHALL_TLS_KEY", value_name = "FILE", value_hint = ValueHint::FilePath, requires = "tls_cert")]
    tls_key: Option<PathBuf>,

    /// A second address, from which plain HTTP is redirected [default: port 80, if --listen has port 443]
    #[arg(long, env = "BOARDHALL_HTTP_LISTEN", value_name = "ADDRESS", value_parser = parse_address)]
    http_listen: Option<SocketAddr>,
}

impl HttpsFlags {
    pub fn is_on(&self) -> bool {
        !self.domain.is_empty() || self.tls_cert.is_some()
    }

    pub fn public_url(&self) -> Option<String> {
        self.domain.first().map(|domain| format!("https://{domain}"))
    }

    pub fn http_listen(&self, listen: SocketAddr) -> Result<Option<SocketAddr>, &'static str> {
        match self.http_listen {
            Some(_) if !self.is_on() => Err("--http-listen needs --domain or --tls-cert; without HTTPS, use --listen"),
            None if self.is_on() && listen.port() == 443 => Ok(Some(SocketAddr::new(listen.ip(), 80))),
            given => Ok(given),
        }
    }

    pub fn files(&self) -> Option<CertificateFiles> {
        Some(CertificateFiles { chain: self.tls_cert.clone()?, key: self.tls_key.clone()? })
    }

    pub fn acme(&self) -> Result<Option<AcmeSettings>, String> {
        if self.domain.is_empty() {
            return Ok(None);
        }
        let authorities = match &self.acme_ca {
            Some(file) => read_certificates(file).map_err(|error| format!("--acme-ca: {error}"))?,
            None => system_certificates(),
        };
        let client = ClientConfig::builder_with_provider(crypto_provider()).with_safe_default_protocol_versions();
        let client = client.map_err(|error| error.to_string())?.with_root_certificates(root_store(authorities));
        Ok(Some(AcmeSettings {
            domains: self.domain.clone(),
            directory: self.acme_directory.as_deref().unwrap_or(LETS_ENCRYPT_PRODUCTION_DIRECTORY).to_owned(),
            email: self.acme_email.as_ref().map(|email| email.trim().trim_start_matches("mailto:").to_owned()),
            client: Arc::new(client.with_no_client_auth()),
        }))
    }
}

/// As DNS has it. It may be typed as a browser shows it.
pub fn parse_domain(text: &str) -> Result<String, &'static str> {
    let name = text.trim().split_once("://").map_or(text.trim(), |(_, rest)| rest);
    let url = Url::parse(&format!("https://{name}")).ok();
    let url = url.filter(|url| url.path() == "/" && url.port().is_none() && url.username().is_empty());
    let domain = url.as_ref().and_then(Url::domain).map(|domain| domain.trim_end_matches('.').to_owned());
    let is_plain = |domain: &String| domain.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
    domain.filter(is_plain).ok_or("expected a name such as club.example; a port or a path goes in --public-url")
}

fn directory(text: &str) -> Result<String, &'static str> {
    let url = Url::parse(text.trim()).ok().filter(|url| url.scheme() == "https");
    url.map(String::from).ok_or("expected a URL that starts with https://")
}
