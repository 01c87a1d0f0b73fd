//! A client's connection, which fails once headers have been on their way, or a write has made no progress, for too long.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::time::{Sleep, sleep};
use tokio_rustls::server::TlsStream;
use tokio_util::either::Either;

use super::limits::{READ_TIMEOUT, WRITE_TIMEOUT};

type Tls = Box<TlsStream<TcpStream>>;

/// On the left, each is plain.
pub type Socket = Either<TcpStream, Tls>;
pub type ReadHalf = Either<OwnedReadHalf, tokio::io::ReadHalf<Tls>>;
pub type WriteHalf = Either<OwnedWriteHalf, tokio::io::WriteHalf<Tls>>;

pub struct ClientStream {
    socket: Socket,
    requests: RequestProgress,
    /// The connection is new, or part of a request's head has come.
    awaits_head: bool,
    /// Each runs from when it first had to wait.
    head_timeout: Option<Pin<Box<Sleep>>>,
    write_timeout: Option<Pin<Box<Sleep>>>,
}

/// Whether a request has been read up to its body, and not yet answered.
#[derive(Clone, Default)]
pub struct RequestProgress(Arc<AtomicBool>);

impl RequestProgress {
    pub fn note_head(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl ClientStream {
    pub fn new(socket: Socket) -> Self {
        Self {
            socket,
            requests: RequestProgress::default(),
            awaits_head: true,
            head_timeout: None,
            write_timeout: None,
        }
    }

    pub fn requests(&self) -> RequestProgress {
        self.requests.clone()
    }

    /// For a WebSocket, which has a heartbeat instead of timeouts.
    pub fn into_split(self) -> (ReadHalf, WriteHalf) {
        match self.socket {
            Either::Left(tcp) => {
                let (read, write) = tcp.into_split();
                (Either::Left(read), Either::Left(write))
            }
            Either::Right(tls) => {
                let (read, write) = tokio::io::split(tls);
                (Either::Right(read), Either::Right(write))
            }
        }
    }

    fn time_write<T>(&mut self, context: &mut Context<'_>, progress: Poll<io::Result<T>>) -> Poll<io::Result<T>> {
        if progress.is_ready() {
            return progress;
        }
        ready!(self.write_timeout.get_or_insert_with(|| Box::pin(sleep(WRITE_TIMEOUT))).as_mut().poll(context));
        // Or the kernel would go on holding what the client has not read.
        let _ = match &self.socket {
            Either::Left(tcp) => tcp.set_zero_linger(),
            Either::Right(tls) => tls.get_ref().0.set_zero_linger(),
        };
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for ClientStream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let progress = Pin::new(&mut self.socket).poll_read(context, buffer);
        self.awaits_head = !self.requests.0.load(Ordering::Relaxed) && (self.awaits_head || progress.is_ready());
        if progress.is_ready() || !self.awaits_head {
            return progress;
        }
        ready!(self.head_timeout.get_or_insert_with(|| Box::pin(sleep(READ_TIMEOUT))).as_mut().poll(context));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncWrite for ClientStream {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        self.requests.0.store(false, Ordering::Relaxed);
        (self.awaits_head, self.head_timeout) = (false, None);
        let progress = Pin::new(&mut self.socket).poll_write_vectored(context, parts);
        self.write_timeout.take_if(|_| progress.is_ready());
        self.time_write(context, progress)
    }

    /// So hyper keeps a reply, with its reservation, rather than copy it.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let progress = Pin::new(&mut self.socket).poll_flush(context);
        self.time_write(context, progress)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let progress = Pin::new(&mut self.socket).poll_shutdown(context);
        self.time_write(context, progress)
    }
}
