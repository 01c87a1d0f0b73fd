//! A client's WebSocket.

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use reqwest::Url;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Bytes, Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use crate::http::{connect_error, status_error};

/// The library clears its whole buffer before each read, and the default is 128 KiB.
const READ_BUFFER_BYTES: usize = 4096;

/// One connection, which replies to protocol pings whenever it is read.
pub struct Socket(WebSocketStream<TcpStream>);

impl Socket {
    /// Connects to `path` on `server`, signed in if there is a `token`.
    pub async fn open(server: &Url, path: &str, token: Option<&str>) -> Result<Self> {
        let address = format!("{}:{}", server.host_str().unwrap_or_default(), server.port().unwrap_or(80));
        let mut request = format!("ws://{address}{path}").into_client_request()?;
        if let Some(token) = token {
            request.headers_mut().insert("authorization", format!("Bearer {token}").parse()?);
        }
        let stream = TcpStream::connect(&address).await.map_err(|error| connect_error(server, error.into()))?;
        stream.set_nodelay(true)?;
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
        match client_async_with_config(request, stream, Some(config)).await {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(Error::Http(reply)) => {
                Err(status_error("a socket", reply.status(), reply.body().as_deref().unwrap_or_default()))
            }
            Err(error) => Err(error).context("cannot open a socket; the server may be at its limit on open files"),
        }
    }

    /// Sends a frame at once, after any queued ones. A string makes a text frame, and bytes a binary one.
    pub async fn send(&mut self, frame: impl Into<Message>) -> Result<()> {
        self.0.send(frame.into()).await.context("lost a socket")
    }

    /// Keeps a frame for the next [`Socket::send`], so that both share a packet.
    pub async fn queue(&mut self, frame: impl Into<Message>) -> Result<()> {
        self.0.feed(frame.into()).await.context("lost a socket")
    }

    /// Returns the next text or binary frame. Dropping the future loses nothing.
    pub async fn receive(&mut self) -> Result<Bytes> {
        loop {
            match self.0.next().await.transpose().map_err(|error| anyhow::anyhow!("lost a socket: {error}"))? {
                Some(Message::Text(text)) => return Ok(text.into()),
                Some(Message::Binary(bytes)) => return Ok(bytes),
                Some(Message::Close(Some(close))) => {
                    bail!("the server closed a socket with {}: {}", close.code, close.reason)
                }
                Some(Message::Close(None)) | None => bail!("the server closed a socket"),
                Some(_) => {}
            }
        }
    }

    /// Sends a close frame, and waits for the server to close the connection.
    pub async fn close(&mut self) -> Result<()> {
        self.0.close(None).await.context("lost a socket")?;
        while let Some(Ok(_)) = self.0.next().await {}
        Ok(())
    }
}
