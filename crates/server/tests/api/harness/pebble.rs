//! Pebble, an ACME authority for tests. It is the only directory that a test may name.

use std::fs;
use std::net::SocketAddr;
use std::process::Stdio;

use serde_json::json;
use tokio::net::TcpStream;
use tokio::process::{Child, Command};

use super::postgres::lasting_address;
use super::{Certified, client_trusting, eventually};

/// Killed when dropped.
pub struct Pebble {
    /// Where it looks for the answers to its challenges.
    pub checks_at: SocketAddr,
    directory: SocketAddr,
    management: SocketAddr,
    own: Certified,
    _child: Child,
}

impl Pebble {
    pub async fn start(certificate_seconds: u32) -> Self {
        let ([checks_at, directory, management], own) = ([(); 3].map(|()| lasting_address()), Certified::new());
        let settings = json!({"pebble": {
            "listenAddress": directory, "managementListenAddress": management,
            "certificate": own.certificate(), "privateKey": own.key(),
            "httpPort": checks_at.port(), "tlsPort": checks_at.port(), "certificateValidityPeriod": certificate_seconds,
        }});
        fs::write(own.file("pebble.json"), settings.to_string()).unwrap();
        let program =
            std::env::var_os("BOARDHALL_TEST_PEBBLE").expect("this test needs Pebble; run scripts/test-all.sh");
        let mut command = Command::new(program);
        command.arg("-config").arg(own.file("pebble.json")).stdout(Stdio::null()).stderr(Stdio::null());
        command.env("PEBBLE_VA_NOSLEEP", "1").kill_on_drop(true);
        let child = command.spawn().unwrap();
        eventually("Pebble to listen", async || TcpStream::connect(directory).await.is_ok()).await;
        Self { checks_at, directory, management, own, _child: child }
    }

    /// The flags that have a server get its certificate here.
    pub fn flags(&self) -> [String; 3] {
        [
            "--domain=localhost".to_owned(),
            format!("--acme-directory=https://localhost:{}/dir", self.directory.port()),
            format!("--acme-ca={}", self.own.certificate()),
        ]
    }

    /// It trusts what Pebble has issued.
    pub async fn client(&self) -> reqwest::Client {
        let root = self.own.client().get(format!("https://localhost:{}/roots/0", self.management.port())).send().await;
        client_trusting(&root.unwrap().bytes().await.unwrap())
    }
}
