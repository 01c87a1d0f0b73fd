//! A bad network between the server and its [`Postgres`]. It follows the protocol just far enough to know a commit.

use std::collections::HashMap;
use std::future::pending;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader, copy};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{oneshot, watch};
use tokio::task::JoinSet;
use tokio_util::task::AbortOnDropHandle;

use super::postgres::url_at;
use super::{Postgres, in_time};

// The types of the client's messages in PostgreSQL's protocol.
const BIND: u8 = b'B';
const CLOSE: u8 = b'C';
const DESCRIBE: u8 = b'D';
const EXECUTE: u8 = b'E';
const PARSE: u8 = b'P';
const QUERY: u8 = b'Q';

/// Where a connection breaks. To the server, all three look the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// The database never gets the commit.
    BeforeCommit,
    /// The database commits, and its answer is lost.
    AfterCommit,
    /// The commit is held up, and the database's end stays open, until [`Severed::deliver`].
    Delayed,
}

impl Cut {
    pub const ALL: [Self; 3] = [Self::BeforeCommit, Self::AfterCommit, Self::Delayed];
}

pub struct Proxy {
    address: SocketAddr,
    controls: Arc<Controls>,
    _accepting: AbortOnDropHandle<()>,
}

#[derive(Default)]
struct Controls {
    next_cut: Mutex<Option<(Cut, oneshot::Sender<Severed>)>>,
    silent: watch::Sender<bool>,
}

/// What a cut leaves behind: the database's end of the connection, if a commit is still on its way there.
pub struct Severed(Option<(TcpStream, Vec<u8>)>);

impl Severed {
    /// Lets a delayed commit arrive, and waits until the database has dealt with it or hung up.
    pub async fn deliver(self) {
        if let Some((mut database, commit)) = self.0
            && database.write_all(&commit).await.is_ok()
        {
            let _ = in_time("the late commit's outcome", database.read_u8()).await;
        }
    }
}

impl Proxy {
    pub async fn before(postgres: &Postgres) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let controls = Arc::<Controls>::default();
        let accepting = tokio::spawn(accept(listener, postgres.address(), controls.clone()));
        Self { address, controls, _accepting: AbortOnDropHandle::new(accepting) }
    }

    /// The value for `--database-url`.
    pub fn url(&self) -> String {
        url_at(self.address)
    }

    /// Breaks the next connection to commit, from this call on. The future ends once it has.
    pub fn cut(&self, cut: Cut) -> impl Future<Output = Severed> + use<> {
        let (done, severed) = oneshot::channel();
        *self.controls.next_cut.lock().unwrap() = Some((cut, done));
        async { in_time("a commit to cut", severed).await.unwrap() }
    }

    /// Passes nothing on and closes nothing. No connection that meets the silence ever works again.
    pub fn go_silent(&self) {
        self.controls.silent.send_replace(true);
    }

    /// Lets new connections work.
    pub fn resume(&self) {
        self.controls.silent.send_replace(false);
    }
}

async fn accept(listener: TcpListener, database: SocketAddr, controls: Arc<Controls>) {
    let mut connections = JoinSet::new();
    loop {
        let (client, _) = listener.accept().await.unwrap();
        connections.spawn(carry(client, database, controls.clone()));
    }
}

async fn carry(mut client: TcpStream, database: SocketAddr, controls: Arc<Controls>) -> io::Result<()> {
    let mut database = TcpStream::connect(database).await?;
    client.set_nodelay(true)?;
    database.set_nodelay(true)?;
    let mut silent = controls.silent.subscribe();
    let (cut, done, commit) = tokio::select! {
        biased;
        () = async { drop(silent.wait_for(|&silent| silent).await) } => return pending().await,
        interrupted = relay(&mut client, &mut database, &controls) => interrupted?,
    };
    if cut == Cut::AfterCommit {
        database.write_all(&commit).await?;
        database.read_u8().await?;
    }
    let _ = done.send(Severed((cut == Cut::Delayed).then_some((database, commit))));
    Ok(())
}

/// Passes everything on, up to a commit that is to be cut.
async fn relay(
    client: &mut TcpStream,
    database: &mut TcpStream,
    controls: &Controls,
) -> io::Result<(Cut, oneshot::Sender<Severed>, Vec<u8>)> {
    let (from_client, mut to_client) = client.split();
    let (mut from_database, mut to_database) = database.split();
    let requests = async {
        let mut from_client = BufReader::new(from_client);
        let mut session = Session::default();
        // The greeting alone has no type byte.
        to_database.write_all(&read_sized(&mut from_client).await?).await?;
        loop {
            let (request, commits) = session.read_request(&mut from_client).await?;
            if let Some((cut, done)) = controls.next_cut.lock().unwrap().take_if(|_| commits) {
                return Ok((cut, done, request));
            }
            to_database.write_all(&request).await?;
        }
    };
    tokio::select! {
        interrupted = requests => interrupted,
        _ = copy(&mut from_database, &mut to_client) => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}

#[derive(Default)]
struct Session {
    /// SQL by the name it was prepared under.
    statements: HashMap<String, String>,
    in_transaction: bool,
}

impl Session {
    /// Reads messages up to one that wants an answer, and says whether they commit.
    async fn read_request(&mut self, client: &mut (impl AsyncRead + Unpin)) -> io::Result<(Vec<u8>, bool)> {
        let (mut request, mut commits) = (Vec::new(), false);
        loop {
            let kind = client.read_u8().await?;
            let message = read_sized(client).await?;
            let mut strings = message[4..].split(|&byte| byte == 0).map(String::from_utf8_lossy);
            let mut next = || strings.next().unwrap_or_default().into_owned();
            let (first, second) = (next(), next());
            match kind {
                PARSE => _ = self.statements.insert(first, second),
                BIND => commits |= self.run(&self.statements[&second].clone()),
                QUERY => commits |= self.run(&first),
                _ => {}
            }
            request.push(kind);
            request.extend(message);
            if ![PARSE, BIND, DESCRIBE, EXECUTE, CLOSE].contains(&kind) {
                return Ok((request, commits));
            }
        }
    }

    /// Whether this statement commits. An insert outside a transaction does so by itself.
    fn run(&mut self, sql: &str) -> bool {
        match sql.split_whitespace().next() {
            Some("BEGIN") => self.in_transaction = true,
            Some("COMMIT") => return std::mem::take(&mut self.in_transaction),
            Some("INSERT") => return !self.in_transaction,
            _ => {}
        }
        false
    }
}

/// Reads a length, which counts itself, and what it measures.
async fn read_sized(client: &mut (impl AsyncRead + Unpin)) -> io::Result<Vec<u8>> {
    let length = client.read_u32().await?;
    let mut message = length.to_be_bytes().to_vec();
    message.resize(length as usize, 0);
    client.read_exact(&mut message[4..]).await?;
    Ok(message)
}
