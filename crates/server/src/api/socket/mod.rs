//! The WebSocket: `transport` moves frames, `frames` reads them, and `session` acts on them.

mod frames;
mod lag;
mod session;
mod transport;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Extension, State, WebSocketUpgrade};
use axum::http::HeaderMap;
use axum::response::Response;
use utoipa_axum::routes;

pub use frames::ClientFrame;

use super::extract::Bearer;
use super::{AppState, Routes};
use crate::error::{Code, Result};
use crate::limits::{Address, FRAME_BYTES};
use crate::listener::Peer;
use session::Session;

/// The default of 128 KiB is zeroed before every read, which costs more than the move does.
const READ_BUFFER: usize = 512;
/// Frames gather up to this size before a write, and past it the outbox holds them.
const WRITE_BUFFER: usize = 4_096;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(open_socket))
}

/// Open a WebSocket
///
/// One socket carries any number of matches, one JSON object a text frame: see the `ClientFrame`
/// and `ServerFrame` schemas. Sign in with the `Authorization` header or an `auth` frame; without
/// either, a socket can watch, unless the server is private. A frame with an `id` gets exactly one
/// `ok` or `error`. When its token is revoked, a socket closes with 1008.
#[utoipa::path(get, path = "/ws", tag = "Socket", responses((status = 101, description = "The socket is open")))]
async fn open_socket(
    State(app): AppState,
    Extension(address): Extension<Address>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    Bearer(token): Bearer,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    app.config.origins.check_socket(&headers)?;
    let waiting = app.guard.hold_wait(address)?;
    // Signed in before the handshake ends, so the client misses nothing that follows it.
    let session = Session::open(app.clone(), token.as_deref()).await?;
    let upgrade = upgrade
        .map_err(|cause| Code::InvalidRequest.because(format!("this route is a WebSocket: {}", cause.body_text())))?;
    let counted = (app.connections.token(), waiting, peer);
    Ok(upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(WRITE_BUFFER)
        .max_frame_size(FRAME_BYTES)
        .max_message_size(FRAME_BYTES)
        .on_upgrade(move |socket| {
            let running = session.run(socket);
            async move {
                running.await;
                drop(counted);
            }
        }))
}
