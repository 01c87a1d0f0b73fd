//! The route that opens a WebSocket.

use std::collections::BTreeMap;

use axum::body::Body;
use axum::extract::{Extension, Request, State};
use axum::response::Response;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use serde::Deserialize;
use tungstenite::handshake::server::create_response;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::handler::SocketHandler;
use crate::domain::{Code, Result};
use crate::http::{API_PREFIX, Access, ApiState, ClientConnection, ClientStream, Params, Rate, Route, bearer_token};
use crate::support::Meter;
use crate::wire::LeanFields;

/// A socket checks its own token, since it may also sign in later with a frame.
pub fn socket_route() -> Route {
    Route::new(routes!(open_socket), Access::Open, Rate::Read).under(API_PREFIX)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct SocketQuery {
    /// Asks for a `LeanFrame` in place of each `moved` and `updated`, and for watches to follow rematches.
    lean: Option<bool>,
    /// With `lean`, the optional fields that are wanted, with commas between: any of `notation`, `captured`,
    /// `position`, `legal_moves` and `in_check`. None by default.
    #[param(value_type = Option<String>)]
    fields: Option<LeanFields>,
    /// Release 0.1.0 ignored the query, so only a lean socket can be told of a misspelt name.
    #[serde(flatten)]
    #[param(ignore = true)]
    unknown: BTreeMap<String, String>,
}

impl SocketQuery {
    fn lean_fields(self) -> Result<Option<LeanFields>> {
        match (self.lean, self.fields, self.unknown.keys().next()) {
            (Some(true), fields, None) => Ok(Some(fields.unwrap_or_default())),
            (Some(true), _, Some(name)) => {
                Err(Code::InvalidRequest.because(format!("unknown field `{name}`, expected `lean` or `fields`")))
            }
            (_, None, _) => Ok(None),
            (_, Some(_), _) => Err(Code::InvalidRequest.because("fields: this needs lean=true")),
        }
    }
}

/// Open a WebSocket
///
/// One socket carries any number of matches, one JSON object a text frame: see the `ClientFrame`
/// and `ServerFrame` schemas. Sign in with the `Authorization` header or an `auth` frame; without
/// either, a socket can watch, unless the server is private. A frame with an `id` gets exactly one
/// `ok` or `error`. When its token is revoked, a socket closes with 1008.
#[utoipa::path(get, path = "/ws", tag = "Socket", params(SocketQuery),
    responses((status = 101, description = "The socket is open")))]
async fn open_socket(
    State(api): State<ApiState>,
    Extension(meter): Extension<Meter>,
    Extension(connection): Extension<ClientConnection>,
    Params(query): Params<SocketQuery>,
    mut request: Request,
) -> Result<Response> {
    let lean = query.lean_fields()?;
    let upgrade = hyper::upgrade::on(&mut request);
    let request = request.map(drop);
    let token = bearer_token(request.headers())?;
    api.0.origins.check_socket(request.headers())?;
    let permit = api.0.limiter.admit_wait(meter.address())?;
    // Signed in before the handshake ends, so the client misses nothing that follows it.
    let handler = SocketHandler::open(api.clone(), meter, token, lean).await?;
    let response = create_response(&request)
        .map_err(|cause| Code::InvalidRequest.because(format!("this route is a WebSocket: {cause}")))?;
    let counted = (api.0.shutdown.connections.token(), permit, connection);
    tokio::spawn(async move {
        if let Some(running) = take_stream(upgrade).await.map(|(stream, unread)| handler.run(stream, unread)) {
            running.await;
        }
        drop(counted);
    });
    Ok(response.map(|()| Body::empty()))
}

/// The connection, and what has been read from it behind the handshake.
async fn take_stream(upgrade: OnUpgrade) -> Option<(ClientStream, Vec<u8>)> {
    let parts = upgrade.await.ok()?.downcast::<TokioIo<ClientStream>>().ok()?;
    Some((parts.io.into_inner(), parts.read_buf.to_vec()))
}
