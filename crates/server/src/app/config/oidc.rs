//! The flags for signing in through an OpenID Connect issuer.

use std::ffi::OsString;
use std::net::IpAddr;

use clap::{Args, ValueHint};
use openidconnect::{ClientId, ClientSecret, IssuerUrl, RedirectUrl};

use super::secret::{Secret, fill_secret, non_empty};
use crate::services::{OidcSettings, RequiredClaim};

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "OpenID Connect")]
pub struct OidcFlags {
    /// The issuer, exactly as its tokens name it, such as https://accounts.google.com
    #[arg(long, env = "BOARDHALL_OIDC_ISSUER", value_name = "URL", value_parser = issuer)]
    oidc_issuer: Option<IssuerUrl>,

    /// This server's client id at the issuer
    #[arg(long, env = "BOARDHALL_OIDC_CLIENT_ID", value_name = "ID")]
    oidc_client_id: Option<String>,

    /// This server's client secret, unless it is a public client
    #[arg(long, env = "BOARDHALL_OIDC_CLIENT_SECRET", value_name = "SECRET", hide_env_values = true)]
    oidc_client_secret: Option<Secret>,

    /// A file that holds the client secret
    #[arg(long, env = "BOARDHALL_OIDC_CLIENT_SECRET_FILE", value_name = "FILE", value_hint = ValueHint::FilePath)]
    oidc_client_secret_file: Option<OsString>,

    /// Admit only those who have this claim, such as hd=school.example; repeat it to require several
    #[arg(long, env = "BOARDHALL_OIDC_REQUIRE", value_name = "CLAIM=VALUE")]
    oidc_require: Vec<RequiredClaim>,

    /// The scopes to ask for besides openid, with commas between
    #[arg(long, env = "BOARDHALL_OIDC_SCOPES", value_name = "SCOPES", default_value = "profile,email")]
    oidc_scopes: String,

    /// What the sign-in button calls the issuer [default: its host]
    #[arg(long, env = "BOARDHALL_OIDC_NAME", value_name = "NAME")]
    oidc_name: Option<String>,
}

impl OidcFlags {
    pub fn read_secret_file(&mut self) -> Result<(), String> {
        fill_secret("oidc-client-secret", &mut self.oidc_client_secret, &self.oidc_client_secret_file)
    }

    pub fn name(&self) -> Option<String> {
        let host = self.oidc_issuer.as_ref()?.url().host_str()?;
        Some(self.oidc_name.as_deref().unwrap_or(host).to_owned())
    }

    /// `None` for a server that has no issuer.
    pub fn settings(&self, public_url: Option<&str>) -> Result<Option<OidcSettings>, &'static str> {
        let client_secret = non_empty(&self.oidc_client_secret).map(|secret| ClientSecret::new(secret.to_owned()));
        let (issuer, client_id) = match (&self.oidc_issuer, &self.oidc_client_id) {
            (Some(issuer), Some(id)) => (issuer.clone(), ClientId::new(id.trim().to_owned())),
            (None, None) if client_secret.is_none() && self.oidc_require.is_empty() => return Ok(None),
            _ => return Err("OpenID Connect needs both --oidc-issuer and --oidc-client-id"),
        };
        if public_url.is_none() {
            tracing::warn!("the browser client offers no OpenID Connect sign-in without --public-url");
        }
        let scopes = self.oidc_scopes.split([',', ' ']).filter(|scope| !["", "openid"].contains(scope));
        Ok(Some(OidcSettings {
            issuer,
            client_id,
            client_secret,
            redirect_url: public_url.and_then(|url| RedirectUrl::new(format!("{url}/oidc/callback")).ok()),
            scopes: scopes.map(str::to_owned).collect(),
            required: self.oidc_require.clone(),
        }))
    }
}

/// Whoever could change the issuer's keys on their way here could sign in as anyone.
fn issuer(text: &str) -> Result<IssuerUrl, &'static str> {
    let is_loopback = |host: &str| {
        host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback())
    };
    let is_safe = |issuer: &IssuerUrl| match issuer.url().scheme() {
        "https" => true,
        scheme => scheme == "http" && issuer.url().host_str().is_some_and(is_loopback),
    };
    let text = text.trim().trim_end_matches("/.well-known/openid-configuration");
    IssuerUrl::new(text.to_owned()).ok().filter(is_safe).ok_or("expected an https:// URL, or http:// on this machine")
}
