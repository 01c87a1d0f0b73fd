//! A PostgreSQL of one test's own, which it is free to crash.

use std::fs;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

const PROGRAMS: &str = "BOARDHALL_TEST_POSTGRES_BIN";

/// A running PostgreSQL, stopped and removed when dropped.
pub struct Postgres {
    directory: TempDir,
    address: SocketAddr,
    /// The user and group to run as, since PostgreSQL refuses to run as root.
    owner: Option<(u32, u32)>,
}

impl Postgres {
    pub async fn start() -> Self {
        let postgres = Self::initialise().await;
        postgres.restart().await;
        postgres
    }

    /// Accepts only TLS, with a certificate for `localhost` from [`Self::authority`] `"trusted"`.
    pub async fn with_tls() -> Self {
        let postgres = Self::initialise().await;
        postgres.authority("trusted").await;
        let signed = "-CA trusted.crt -CAkey trusted.key -addext subjectAltName=DNS:localhost";
        postgres.certify("data/server", "localhost", &format!("{signed} -addext basicConstraints=CA:FALSE")).await;
        postgres.configure("ssl = on");
        fs::write(
            postgres.file("data/pg_hba.conf"),
            "hostssl all guarded 127.0.0.1/32 scram-sha-256\nhostssl all all 127.0.0.1/32 trust\n",
        )
        .unwrap();
        postgres.restart().await;
        postgres
    }

    /// Offers TLS with a version 1 certificate, as older guides make it, and takes connections without TLS too.
    pub async fn with_old_certificate() -> Self {
        let postgres = Self::initialise().await;
        let request = "req -new -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout data/server.key";
        postgres.run(postgres.command("openssl".into(), &format!("{request} -subj /CN=localhost -out request"))).await;
        let signing = "x509 -req -in request -signkey data/server.key -days 2 -out data/server.crt";
        postgres.run(postgres.command("openssl".into(), signing)).await;
        postgres.configure("ssl = on");
        postgres.restart().await;
        postgres
    }

    /// What `psql` prints for a statement, or `None` if it fails.
    pub async fn psql(&self, url: &str, sql: &str) -> Option<String> {
        let mut command = tokio::process::Command::from(self.command(program("psql"), "-X -w -t -A"));
        let output = command.args(["-c", sql, url]).env("HOME", self.directory.path()).output().await.unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Makes a certificate authority, and returns the file of its certificate.
    pub async fn authority(&self, name: &str) -> PathBuf {
        let certificate = self.file(&format!("{name}.crt"));
        if !certificate.exists() {
            self.certify(name, name, "").await;
        }
        certificate
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The value for `--database-url`.
    pub fn url(&self) -> String {
        url_at(self.address)
    }

    /// Adds a role that can be held to a number of connections, and returns a superuser's connection to do that with.
    pub async fn add_limited_role(&self) -> PgConnection {
        let mut admin = PgConnection::connect(&self.url().replace("/boardhall?", "/postgres?")).await.unwrap();
        sqlx::raw_sql("CREATE ROLE limited LOGIN CREATEDB").execute(&mut admin).await.unwrap();
        admin
    }

    pub fn limited_url(&self) -> String {
        self.url().replace("boardhall@", "limited@")
    }

    /// Ends that role's readers, and refuses it new connections. The writer is the one with an advisory lock.
    pub async fn leave_only_the_writer(&self, admin: &mut PgConnection) {
        let sql = "ALTER ROLE limited CONNECTION LIMIT 1;
            SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE usename = 'limited' AND pid NOT IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory')";
        sqlx::raw_sql(sql).execute(admin).await.unwrap();
    }

    /// Ends every process at once, with no checkpoint: what is not yet in the log on disk is gone.
    pub async fn crash(&self) {
        self.run(self.immediate_stop()).await;
    }

    /// Starts after [`Self::crash`], and waits for recovery to finish.
    pub async fn restart(&self) {
        self.run(self.command(program("pg_ctl"), "start --wait --pgdata data --log log")).await;
    }

    async fn initialise() -> Self {
        let owner = (id("-u") == 0).then(|| (id("-u nobody"), id("-g nobody")));
        let postgres = Self { directory: TempDir::new().unwrap(), address: lasting_address(), owner };
        if let Some((user, group)) = owner {
            chown(&postgres.directory, Some(user), Some(group)).unwrap();
        }
        let arguments = "--pgdata data --username boardhall --auth trust --encoding UTF8 --no-locale --no-sync";
        postgres.run(postgres.command(program("initdb"), arguments)).await;
        postgres.configure(&format!("listen_addresses = '127.0.0.1'\nport = {}", postgres.address.port()));
        postgres.configure("unix_socket_directories = ''\nshared_buffers = 16MB");
        // A careless operator's setting: a crash loses commits unless the server overrides it.
        postgres.configure("synchronous_commit = off");
        postgres
    }

    fn configure(&self, settings: &str) {
        let file = self.file("data/postgresql.conf");
        fs::write(&file, format!("{}{settings}\n", fs::read_to_string(&file).unwrap())).unwrap();
    }

    async fn certify(&self, file: &str, name: &str, extra: &str) {
        let key = format!("-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout {file}.key");
        let arguments = format!("req -x509 -days 2 {key} -subj /CN={name} -out {file}.crt {extra}");
        self.run(self.command("openssl".into(), &arguments)).await;
    }

    fn immediate_stop(&self) -> Command {
        self.command(program("pg_ctl"), "stop --wait --pgdata data --mode immediate")
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub(super) fn command(&self, program: PathBuf, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.directory).stdin(Stdio::null());
        if let Some((user, group)) = self.owner {
            command.uid(user).gid(group);
        }
        command
    }

    async fn run(&self, command: Command) {
        let description = format!("{command:?}");
        let output = tokio::process::Command::from(command).output().await.expect(&description);
        assert!(
            output.status.success(),
            "{description} failed: {}\n{}",
            String::from_utf8_lossy(&output.stderr),
            fs::read_to_string(self.file("log")).unwrap_or_default()
        );
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        if self.file("data/postmaster.pid").exists() {
            let _ = self.immediate_stop().output();
        }
    }
}

/// In the clear, so that a proxy can follow the conversation.
pub fn url_at(address: SocketAddr) -> String {
    format!("postgres://boardhall@{address}/boardhall?sslmode=disable")
}

fn program(name: &str) -> PathBuf {
    let folder = std::env::var_os(PROGRAMS).unwrap_or_else(|| panic!("set {PROGRAMS} to the folder that holds initdb"));
    Path::new(&folder).join(name)
}

fn id(arguments: &str) -> u32 {
    let output = Command::new("id").args(arguments.split(' ')).output().unwrap();
    String::from_utf8_lossy(&output.stdout).trim().parse().unwrap()
}

/// A free port below those that the system hands out, so that no other test is given it during a crash.
pub(super) fn lasting_address() -> SocketAddr {
    (0..100)
        .find_map(|_| TcpListener::bind((Ipv4Addr::LOCALHOST, rand::random_range(20_000..32_000))).ok())
        .expect("no free port")
        .local_addr()
        .unwrap()
}
