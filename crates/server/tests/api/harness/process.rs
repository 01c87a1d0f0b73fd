//! The real binary, for what only a process can show: crashes, logs and the command line.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::net::SocketAddr;
use std::ops::Deref;
use std::process::{ExitStatus, Stdio};

use tempfile::NamedTempFile;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use super::server::{TEST_FLAGS, flags_for};
use super::{Client, Database, eventually, in_time};

const GREETING: &str = "Boardhall is listening on ";
/// Another binary to test than the one that Cargo has built, such as a release build.
const PROGRAM: &str = "BOARDHALL_TEST_BINARY";

/// A running `boardhall`, killed when dropped.
pub struct Process {
    child: Child,
    client: Client,
    /// What it printed when it started.
    pub greeting: String,
    log: Log,
    program: OsString,
    flags: Vec<String>,
    /// Absent when the test brought its own.
    _database: Option<Database>,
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
        let server = Self::launch(program(), &database.url(), &[], filter).await;
        Self { _database: Some(database), ..server }
    }

    /// A server as it comes, with no admin token.
    pub async fn unclaimed(url: &str) -> Self {
        let (flags, log) = (flags_for(url, &[]), Log { file: NamedTempFile::new().unwrap(), filter: "info" });
        let program = program();
        let (child, address, greeting) = spawn(&program, &flags, &log).await;
        Self { child, client: Client::new(address), greeting, log, program, flags, _database: None }
    }

    /// As [`Self::start`], on this database and with more flags.
    pub async fn on(url: &str, flags: &[&str]) -> Self {
        Self::launch(program(), url, flags, "info").await
    }

    /// As [`Self::on`], with another release's binary.
    pub async fn of_release(program: &OsStr, url: &str, flags: &[&str]) -> Self {
        Self::launch(program.to_owned(), url, flags, "info").await
    }

    /// From the next restart on, it is this release.
    pub fn upgrade(&mut self) {
        self.program = program();
    }

    async fn launch(program: OsString, url: &str, extra: &[&str], filter: &'static str) -> Self {
        let flags = flags_for(url, &[&TEST_FLAGS, extra].concat());
        let log = Log { file: NamedTempFile::new().unwrap(), filter };
        let (child, address, greeting) = spawn(&program, &flags, &log).await;
        Self { child, client: Client::new(address), greeting, log, program, flags, _database: None }
    }

    /// Runs a command that must succeed, and returns its stderr.
    pub async fn succeeds(arguments: &[&str]) -> String {
        let output = in_time("the command", Self::command().args(arguments).output()).await.unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// Runs a command that must fail, printing nothing but one line that holds `cause`; returns that line.
    pub async fn refuses(arguments: &[&str], cause: &str) -> String {
        let output = in_time("the refusal", Self::command().args(arguments).output()).await.unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(), "{output:?}");
        let line = String::from_utf8(output.stderr).unwrap();
        assert!(line.starts_with("error: ") && line.lines().count() == 1, "not one line of error: {line:?}");
        assert!(line.contains(cause), "{line:?} does not name {cause:?}");
        line
    }

    /// The binary, shielded from any settings in the developer's environment.
    pub fn command() -> Command {
        shielded(&program())
    }

    /// `kill -9`: no chance to flush or to say goodbye.
    pub async fn kill(&mut self) {
        self.child.kill().await.unwrap();
    }

    pub fn id(&self) -> u32 {
        self.child.id().unwrap()
    }

    /// Sends the signal with this name, such as `TERM`.
    #[cfg(unix)]
    pub async fn signal(&self, name: &str) {
        let sent = Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.id())]).status().await;
        assert!(sent.unwrap().success());
    }

    /// Other threads run on until one has taken the signal, so this waits for that where `/proc` shows it.
    #[cfg(unix)]
    pub async fn freeze(&self) {
        self.signal("STOP").await;
        let status = format!("/proc/{}/status", self.id());
        let is_running = || fs::read_to_string(&status).is_ok_and(|status| !status.contains("(stopped)"));
        eventually("the server to freeze", async || !is_running()).await;
    }

    /// Waits for the server to end by itself.
    pub async fn exited(&mut self) -> ExitStatus {
        in_time("the server to exit", self.child.wait()).await.unwrap()
    }

    /// Starts again on the same database, after [`Self::kill`].
    pub async fn restart(&mut self) {
        let (child, address, greeting) = spawn(&self.program, &self.flags, &self.log).await;
        (self.child, self.greeting) = (child, greeting);
        self.client.follow(address);
    }

    /// As [`Self::restart`], on the port that it had, for a client that is another process.
    pub async fn restart_in_place(&mut self) {
        let listen = self.flags.iter().position(|flag| flag == "--listen").unwrap();
        self.flags[listen + 1] = self.address().to_string();
        self.restart().await;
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

fn program() -> OsString {
    std::env::var_os(PROGRAM).unwrap_or_else(|| env!("CARGO_BIN_EXE_boardhall").into())
}

fn shielded(program: &OsStr) -> Command {
    let mut command = Command::new(program);
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("BOARDHALL_") {
            command.env_remove(name);
        }
    }
    command.stdin(Stdio::null()).kill_on_drop(true);
    command
}

async fn spawn(program: &OsStr, flags: &[String], log: &Log) -> (Child, SocketAddr, String) {
    let mut child = shielded(program)
        .args(flags)
        .env("BOARDHALL_LOG", log.filter)
        .stdout(Stdio::piped())
        .stderr(File::options().append(true).open(&log.file).unwrap())
        .spawn()
        .unwrap();
    let mut greeting = String::new();
    let mut stdout = BufReader::new(child.stdout.as_mut().unwrap());
    in_time("the greeting", stdout.read_line(&mut greeting)).await.unwrap();
    let Some((_, address)) = greeting.trim_end().strip_prefix(GREETING).and_then(|url| url.split_once("://")) else {
        panic!("the server printed {greeting:?} and logged:\n{}", log.read());
    };
    let address = address.parse().unwrap();
    // Its lines are printed at once.
    greeting += &String::from_utf8_lossy(stdout.buffer());
    (child, address, greeting)
}

/// Whether the process with this id is running. One that has only to be reaped is not.
#[cfg(unix)]
pub fn is_alive(pid: &str) -> bool {
    let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    state.trim_ascii().first().is_some_and(|&letter| letter != b'Z')
}
