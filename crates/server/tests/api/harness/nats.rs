//! A NATS server of one test's own, which it is free to stop.

use std::fs;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::Stdio;

use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio::process::{Child, Command};

use super::eventually;
use super::postgres::lasting_address;

const PROGRAM: &str = "BOARDHALL_TEST_NATS_SERVER";

/// Killed when dropped.
pub struct Nats {
    child: Option<Child>,
    address: SocketAddr,
    folder: TempDir,
}

impl Nats {
    pub async fn start() -> Self {
        Self::configured("").await
    }

    /// With these lines in its configuration file.
    pub async fn configured(settings: &str) -> Self {
        Self::launch(TempDir::new().unwrap(), settings).await
    }

    /// Two servers that pass messages to each other, and do not tell their clients of that.
    pub async fn pair() -> [Self; 2] {
        let ports = [lasting_address(), lasting_address()];
        let settings = |own, other| {
            format!("cluster {{ name: pair, listen: {own}, routes: [\"nats://{other}\"], no_advertise: true }}")
        };
        [Self::configured(&settings(ports[0], ports[1])).await, Self::configured(&settings(ports[1], ports[0])).await]
    }

    /// Accepts only TLS, with a certificate for `localhost` that [`Self::authority`] signed.
    pub async fn with_tls(settings: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let signed = "-CA ca.crt -CAkey ca.key -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE";
        for (name, extra) in [("ca", ""), ("localhost", signed)] {
            let key = format!("-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout {name}.key");
            let arguments = format!("req -x509 -days 2 {key} -subj /CN={name} -out {name}.crt {extra}");
            let made = Command::new("openssl").args(arguments.split_whitespace()).current_dir(&folder).output().await;
            assert!(made.unwrap().status.success());
        }
        Self::launch(folder, &format!("tls {{ cert_file: localhost.crt, key_file: localhost.key }}\n{settings}")).await
    }

    pub fn authority(&self) -> PathBuf {
        self.folder.path().join("ca.crt")
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn port(&self) -> u16 {
        self.address.port()
    }

    /// The value for `--nats-url`.
    pub fn url(&self) -> String {
        format!("nats://{}", self.address)
    }

    pub async fn kill(&mut self) {
        self.child.take().unwrap().kill().await.unwrap();
    }

    /// It keeps its connections, and answers none.
    pub async fn freeze(&self) {
        let id = self.child.as_ref().unwrap().id().unwrap();
        assert!(Command::new("sh").args(["-c", &format!("kill -s STOP {id}")]).status().await.unwrap().success());
    }

    /// Starts after [`Self::kill`], on the same port.
    pub async fn restart(&mut self) {
        let program = std::env::var_os(PROGRAM).expect("this test needs NATS; run scripts/test-all.sh");
        let mut command = Command::new(program);
        command.args(["--config", "nats.conf"]).current_dir(&self.folder).stderr(Stdio::null()).kill_on_drop(true);
        self.child = Some(command.spawn().unwrap());
        eventually("NATS to listen", async || TcpStream::connect(self.address).await.is_ok()).await;
    }

    async fn launch(folder: TempDir, settings: &str) -> Self {
        let address = lasting_address();
        fs::write(folder.path().join("nats.conf"), format!("listen: {address}\n{settings}\n")).unwrap();
        let mut nats = Self { child: None, address, folder };
        nats.restart().await;
        nats
    }
}
