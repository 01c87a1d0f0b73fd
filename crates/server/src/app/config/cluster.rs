//! The flags that make a server a node.

use std::ffi::OsString;
use std::sync::Arc;

use clap::{Args, ValueEnum, ValueHint};

use super::secret::{Secret, fill_secret, non_empty};
use crate::cluster::NatsSettings;
use crate::store::is_sqlite;

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Cluster")]
pub struct ClusterFlags {
    /// Run as one node of a cluster: nats://HOST:PORT or tls://HOST:PORT, with USER:PASSWORD@ or TOKEN@ if needed.
    /// Separate several servers with commas. Needs PostgreSQL
    #[arg(long, env = "BOARDHALL_NATS_URL", value_name = "URL", hide_env_values = true)]
    nats_url: Option<Secret>,

    /// A file that holds the NATS URL
    #[arg(long, env = "BOARDHALL_NATS_URL_FILE", value_name = "FILE", value_hint = ValueHint::FilePath)]
    nats_url_file: Option<OsString>,

    /// A NATS credentials file, with a user's JWT and seed
    #[arg(long, env = "BOARDHALL_NATS_CREDENTIALS", value_name = "FILE", value_hint = ValueHint::FilePath)]
    nats_credentials: Option<OsString>,

    /// The certificate (PEM) of a private authority that signed NATS's; TLS is then required
    #[arg(long, env = "BOARDHALL_NATS_CA", value_name = "FILE", value_hint = ValueHint::FilePath)]
    nats_ca: Option<OsString>,

    /// What this node does in its cluster
    #[arg(long, env = "BOARDHALL_NODE_ROLE", value_name = "ROLE", ignore_case = true, default_value = "host")]
    node_role: Role,

    /// What logs and metrics call this node [default: its host's name and its port]
    #[arg(long, env = "BOARDHALL_NODE_NAME", value_name = "NAME", value_parser = node_name)]
    node_name: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Role {
    /// Serves clients, and holds its share of the rooms
    Host,
    /// Only serves clients
    Gateway,
}

impl ClusterFlags {
    pub fn read_secret_file(&mut self) -> Result<(), String> {
        fill_secret("nats-url", &mut self.nats_url, &self.nats_url_file)
    }

    pub fn name(&self, port: u16) -> Arc<str> {
        let host = || whoami::hostname().unwrap_or_default().replace(|letter| !is_allowed_in_name(letter), "-");
        self.node_name.clone().unwrap_or_else(|| format!("{}:{port}", host())).into()
    }

    /// `None` for a server that runs alone.
    pub fn settings(&self, database_url: &str) -> Result<Option<NatsSettings>, &'static str> {
        let given = |file: &Option<OsString>| file.clone().filter(|file| !file.is_empty());
        let (credentials_file, ca_file) = (given(&self.nats_credentials), given(&self.nats_ca));
        let hosts = self.node_role == Role::Host;
        match non_empty(&self.nats_url) {
            Some(_) if is_sqlite(database_url) => {
                Err("--nats-url needs --database-url postgres://…, since nodes cannot share a SQLite file")
            }
            Some(urls) => Ok(Some(NatsSettings { urls: urls.to_owned(), credentials_file, ca_file, hosts })),
            None if hosts && credentials_file.is_none() && ca_file.is_none() => Ok(None),
            None => Err("--node-role, --nats-credentials and --nats-ca need --nats-url"),
        }
    }
}

fn node_name(text: &str) -> Result<String, &'static str> {
    let name = Some(text.trim()).filter(|name| (1..=64).contains(&name.len()) && name.chars().all(is_allowed_in_name));
    name.map(str::to_owned).ok_or("expected up to 64 letters, digits, and any of . - _ :")
}

/// So that no log or metric has to escape it.
fn is_allowed_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || ".-_:".contains(letter)
}
