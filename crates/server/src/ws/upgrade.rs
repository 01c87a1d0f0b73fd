//! The route that opens a WebSocket.

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Extension, State, WebSocketUpgrade};
use axum::http::HeaderMap;
use axum::response::Response;
use utoipa_axum::routes;

use super::handler::SocketHandler;
use crate::domain::{Code, Result};
use crate::http::{API_PREFIX, Access, ApiState, ClientConnection, FRAME_BYTES, Rate, Route, bearer_token};
use crate::support::ClientAddress;

/// The default of 128 KiB is zeroed before every read, which costs more than the move does.
const READ_BUFFER: usize = 512;
/// Frames gather up to this size before a write, and past it the outbox holds them.
const WRITE_BUFFER: usize = 4_096;

/// A socket checks its own token, since it may also sign in later with a frame.
pub fn socket_route() -> Route {
    Route::new(routes!(open_socket), Access::Open, Rate::Read).under(API_PREFIX)
}

/// Open a WebSocket
///
/// One socket carries any number of matches, one JSON object a text frame: see the `ClientFrame`
/// and `ServerFrame` schemas. Sign in with the `Authorization` header or an `auth` frame; without
/// either, a socket can watch, unless the server is private. A frame with an `id` gets exactly one
/// `ok` or `error`. When its token is revoked, a socket closes with 1008.
#[utoipa::path(get, path = "/ws", tag = "Socket", responses((status = 101, description = "The socket is open")))]
async fn open_socket(
    State(api): State<ApiState>,
    Extension(address): Extension<ClientAddress>,
    Extension(connection): Extension<ClientConnection>,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let token = bearer_token(&headers)?;
    api.0.origins.check_socket(&headers)?;
    let permit = api.0.limiter.admit_wait(address)?;
    // Signed in before the handshake ends, so the client misses nothing that follows it.
    let handler = SocketHandler::open(api.clone(), token).await?;
    let upgrade = upgrade
        .map_err(|cause| Code::InvalidRequest.because(format!("this route is a WebSocket: {}", cause.body_text())))?;
    let counted = (api.0.shutdown.connections.token(), permit, connection);
    Ok(upgrade
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(WRITE_BUFFER)
        .max_frame_size(FRAME_BYTES)
        .max_message_size(FRAME_BYTES)
        .on_upgrade(move |socket| {
            let running = handler.run(socket);
            async move {
                running.await;
                drop(counted);
            }
        }))
}
