//! The real binary, for what only a process can show: crashes, logs and the command line.

use std::fs::{self, File};
use std::net::SocketAddr;
use std::ops::Deref;
use std::process::Stdio;

use tempfile::NamedTempFile;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use super::server::{TEST_FLAGS, flags_for};
use super::{Client, Database, in_time};

const GREETING: &str = "Boardhall is listening on http://";

/// A running `boardhall`, killed when dropped.
pub struct Process {
    child: Child,
    client: Client,
    log: Log,
    database: Database,
}

struct Log {
    file: NamedTempFile,
    filter: &'static str,
}

impl Process {
    /// A server with an admin token and no rate limits.
    pub async fn start() -> Self {
        Self::logging("info").await
    }

    /// As [`Self::start`], with this `BOARDHALL_LOG`.
    pub async fn logging(filter: &'static str) -> Self {
        let database = Database::create().await;
        let log = Log { file: NamedTempFile::new().unwrap(), filter };
        let (child, address) = spawn(&database, &log).await;
        Self { child, client: Client::new(address), log, database }
    }

    /// The binary, shielded from any settings in the developer's environment.
    pub fn command() -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boardhall"));
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with("BOARDHALL_") {
                command.env_remove(name);
            }
        }
        command.stdin(Stdio::null()).kill_on_drop(true);
        command
    }

    /// `kill -9`: no chance to flush or to say goodbye.
    pub async fn kill(&mut self) {
        self.child.kill().await.unwrap();
    }

    /// Starts again on the same database, after [`Self::kill`].
    pub async fn restart(&mut self) {
        let (child, address) = spawn(&self.database, &self.log).await;
        self.child = child;
        self.client.follow(address);
    }

    /// Everything written to stderr so far, across restarts.
    pub fn log(&self) -> String {
        self.log.read()
    }
}

impl Deref for Process {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Log {
    fn read(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.file).unwrap()).into_owned()
    }
}

async fn spawn(database: &Database, log: &Log) -> (Child, SocketAddr) {
    let mut child = Process::command()
        .args(flags_for(database, &TEST_FLAGS))
        .env("BOARDHALL_LOG", log.filter)
        .stdout(Stdio::piped())
        .stderr(File::options().append(true).open(&log.file).unwrap())
        .spawn()
        .unwrap();
    let mut greeting = String::new();
    let mut stdout = BufReader::new(child.stdout.as_mut().unwrap());
    in_time("the greeting", stdout.read_line(&mut greeting)).await.unwrap();
    let Some(address) = greeting.trim_end().strip_prefix(GREETING) else {
        panic!("the server printed {greeting:?} and logged:\n{}", log.read());
    };
    (child, address.parse().unwrap())
}
