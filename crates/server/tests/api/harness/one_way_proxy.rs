//! A network between two programs on loopback, which can stop carrying anything in one direction.

use std::io;
use std::net::SocketAddr;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio_util::task::AbortOnDropHandle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    ToService,
    FromService,
}

pub struct OneWayProxy {
    pub address: SocketAddr,
    cut: watch::Sender<Option<Direction>>,
    _accepting: AbortOnDropHandle<()>,
}

impl OneWayProxy {
    pub async fn before(service: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (address, (cut, is_cut)) = (listener.local_addr().unwrap(), watch::channel(None));
        let accepting = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            loop {
                connections.spawn(carry(listener.accept().await.unwrap().0, service, is_cut.clone()));
            }
        });
        Self { address, cut, _accepting: AbortOnDropHandle::new(accepting) }
    }

    /// As with TCP over a broken route, what is sent meanwhile arrives once it has healed.
    pub fn cut(&self, direction: Direction) {
        self.cut.send_replace(Some(direction));
    }

    pub fn heal(&self) {
        self.cut.send_replace(None);
    }
}

async fn carry(mut client: TcpStream, service: SocketAddr, cut: watch::Receiver<Option<Direction>>) -> io::Result<()> {
    let mut service = TcpStream::connect(service).await?;
    client.set_nodelay(true)?;
    service.set_nodelay(true)?;
    let ((from_client, to_client), (from_service, to_service)) = (client.split(), service.split());
    let _ = tokio::join!(
        relay(from_client, to_service, Direction::ToService, cut.clone()),
        relay(from_service, to_client, Direction::FromService, cut)
    );
    Ok(())
}

async fn relay(
    mut from: ReadHalf<'_>,
    mut to: WriteHalf<'_>,
    direction: Direction,
    mut cut: watch::Receiver<Option<Direction>>,
) -> io::Result<()> {
    let mut buffer = vec![0; 16 * 1024];
    loop {
        let count = from.read(&mut buffer).await.unwrap_or(0);
        drop(cut.wait_for(|&cut| cut != Some(direction)).await);
        if count == 0 {
            return to.shutdown().await;
        }
        to.write_all(&buffer[..count]).await?;
    }
}
