//! The least that a game server can do: no rules, no accounts and no storage.
//!
//! Each text frame sent to `/tables/{id}` goes to every socket at that table, its sender included.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Weak};

use axum::Router;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use clap::Parser;
use parking_lot::Mutex;
use tokio::net::TcpListener;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

const READ_BUFFER_BYTES: usize = 1024;

type Senders = Mutex<Vec<UnboundedSender<Utf8Bytes>>>;
type Tables = Arc<Mutex<HashMap<String, Weak<Senders>>>>;

/// Forwards each text frame to both seats of its table.
#[derive(Parser)]
struct Arguments {
    /// The address to serve on
    #[arg(long, default_value = "127.0.0.1:0")]
    listen: SocketAddr,
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let listener = TcpListener::bind(Arguments::parse().listen).await?;
    println!("listening on http://{}", listener.local_addr()?);
    let listener = listener.tap_io(|stream| {
        if let Err(error) = stream.set_nodelay(true) {
            eprintln!("cannot set TCP_NODELAY: {error}");
        }
    });
    let router = Router::new().route("/tables/{id}", get(join_table)).with_state(Tables::default());
    Ok(axum::serve(listener, router.into_make_service()).await?)
}

async fn join_table(State(tables): State<Tables>, Path(id): Path<String>, upgrade: WebSocketUpgrade) -> Response {
    let senders = {
        let mut tables = tables.lock();
        let senders = tables.get(&id).and_then(Weak::upgrade).unwrap_or_default();
        tables.insert(id.clone(), Arc::downgrade(&senders));
        senders
    };
    // Registered before the handshake ends, so that a connected client misses nothing.
    let (sender, receiver) = mpsc::unbounded_channel();
    senders.lock().push(sender);
    upgrade.read_buffer_size(READ_BUFFER_BYTES).on_upgrade(async move |mut socket| {
        relay(&mut socket, receiver, &senders).await;
        if Arc::into_inner(senders).is_some() {
            tables.lock().remove(&id);
        }
    })
}

async fn relay(socket: &mut WebSocket, mut receiver: UnboundedReceiver<Utf8Bytes>, senders: &Senders) {
    loop {
        tokio::select! {
            biased;
            Some(text) = receiver.recv() => {
                if socket.send(Message::Text(text)).await.is_err() {
                    return;
                }
            }
            frame = socket.recv() => match frame {
                Some(Ok(Message::Text(text))) => senders.lock().retain(|sender| sender.send(text.clone()).is_ok()),
                Some(Ok(_)) => {}
                Some(Err(_)) | None => return,
            },
        }
    }
}
