//! PgBouncer in front of a test's own PostgreSQL, with its settings as they come but for the mode.

use std::fs;
use std::net::SocketAddr;
use std::process::Stdio;

use tokio::net::TcpStream;
use tokio::process::{Child, Command};

use super::postgres::{lasting_address, url_at};
use super::{Postgres, eventually};

/// Killed when dropped.
pub struct PgBouncer {
    address: SocketAddr,
    _child: Child,
}

impl PgBouncer {
    pub async fn before(postgres: &Postgres, mode: &str) -> Self {
        let address = lasting_address();
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {}\n\
             unix_socket_dir =\nauth_type = trust\nauth_file = users.txt\npool_mode = {mode}\n",
            postgres.address().port(),
            address.port()
        );
        fs::write(postgres.file("users.txt"), "\"boardhall\" \"\"\n").unwrap();
        fs::write(postgres.file(&format!("{mode}.ini")), settings).unwrap();
        let program =
            std::env::var_os("BOARDHALL_TEST_PGBOUNCER").expect("this test needs PgBouncer; run scripts/test-all.sh");
        let mut command = Command::from(postgres.command(program.into(), &format!("{mode}.ini")));
        let child = command.stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();
        eventually("PgBouncer to listen", async || TcpStream::connect(address).await.is_ok()).await;
        Self { address, _child: child }
    }

    pub fn url(&self) -> String {
        url_at(self.address)
    }
}
