//! Charges each request to its address, by the size of its reply, and reserves the memory in which that waits.

use axum::body::{Body, Bytes, to_bytes};
use axum::extract::Request;
use axum::http::header;
use axum::middleware::Next;
use axum::response::Response;
use futures_util::TryStreamExt;

use super::connection::ClientConnection;
use super::extract::bearer_token;
use super::state::ApiServices;
use crate::domain::{Error, Result, Viewer};
use crate::support::{BYTES_PER_REQUEST, LARGE_BYTES, Meter, Reservation};

/// Compressing a file costs about as much as sending this many times the result.
const COMPRESSION_PRICE: usize = 4;

/// Marks a response whose request has had its turn.
#[derive(Clone, Copy)]
pub struct Metered;

/// Some of a reply, which keeps its reservation until it has been written.
struct Reserved {
    bytes: Bytes,
    _reservation: Reservation,
}

impl AsRef<[u8]> for Reserved {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Gives a request its [`ClientAddress`] and its [`Meter`]. One that never reaches the gate takes its turn afterwards.
pub async fn attach_meter(services: &ApiServices, mut request: Request, next: Next) -> Result<Response> {
    let ApiServices { auth, limiter, proxies, .. } = services;
    let connection = request.extensions().get::<ClientConnection>().ok_or_else(Error::interrupted)?;
    let forwarded_for = request.headers().get_all("x-forwarded-for").iter().map(|line| line.as_bytes());
    let address = proxies.client(connection.ip, forwarded_for);
    let viewer = bearer_token(request.headers()).ok().flatten().map_or(Viewer::Anonymous, |token| auth.presume(token));
    let meter = limiter.throttle.meter(address).for_viewer(viewer);
    request.extensions_mut().insert(address);
    request.extensions_mut().insert(meter.clone());
    let response = next.run(request).await;
    if response.extensions().get::<Metered>().is_none() {
        meter.turn().await;
    }
    Ok(response)
}

/// Charges for a reply that is whole, or is a file. It fails if its memory cannot be had.
pub async fn meter_reply(response: Response, meter: &Meter) -> Result<Response> {
    let (parts, body) = response.into_parts();
    let bytes = to_bytes(body, usize::MAX).await.map_err(|_| Error::interrupted())?;
    let is_compressed = parts.headers.contains_key(header::CONTENT_ENCODING);
    meter.charge_bytes(bytes.len() * if is_compressed { COMPRESSION_PRICE } else { 1 });
    Ok(Response::from_parts(parts, reserve(bytes, meter)?.into()))
}

/// Charges for a stream piece by piece, and keeps `permit` for as long as it lasts. If a piece's memory cannot be had,
/// the stream is broken off.
pub fn meter_stream(body: Body, meter: Meter, permit: impl Send + 'static) -> Body {
    Body::from_stream(body.into_data_stream().map_err(|_| Error::interrupted()).and_then(move |bytes| {
        let (meter, _kept) = (meter.clone(), &permit);
        async move {
            let bytes = reserve(bytes, &meter)?;
            meter.charge_bytes(bytes.len());
            if bytes.len() > BYTES_PER_REQUEST {
                meter.turn().await;
            }
            Ok(bytes)
        }
    }))
}

fn reserve(bytes: Bytes, meter: &Meter) -> Result<Bytes> {
    if bytes.len() <= LARGE_BYTES {
        return Ok(bytes);
    }
    Ok(Bytes::from_owner(Reserved { _reservation: meter.reserve(bytes.len())?, bytes }))
}
