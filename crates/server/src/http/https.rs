//! HTTPS, on the same port as the plain HTTP that it redirects.

use std::io;
use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::uri::Authority;
use axum::http::{Request, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use rustls::ServerConfig;
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;

use super::client_stream::Socket;
use super::route::{Access, Rate, Route};
use super::server_info::Addresses;
use super::state::Use;
use crate::domain::{Code, Result};
use crate::services::{Challenges, CurrentCertificate};
use crate::support::{Meter, crypto_provider};

pub const CHALLENGES: &str = "/.well-known/acme-challenge/";
/// The first byte of a TLS handshake, with which no HTTP request begins.
const HANDSHAKE: u8 = 0x16;
/// What a handshake costs its address, in requests.
const HANDSHAKE_PRICE: usize = 4;
/// For a client that reads slowly, beyond what the socket's own queue holds.
const BUFFERED_BYTES: usize = 16 * 1024;

pub struct Https {
    acceptor: TlsAcceptor,
    certificate: Arc<CurrentCertificate>,
}

impl Https {
    pub fn new(certificate: Arc<CurrentCertificate>) -> Self {
        let builder = ServerConfig::builder_with_provider(crypto_provider()).with_safe_default_protocol_versions();
        let builder = builder.expect("ring has ciphers for every version");
        let mut config = builder.with_no_client_auth().with_cert_resolver(certificate.clone());
        config.alpn_protocols = vec![b"http/1.1".to_vec(), b"http/1.0".to_vec()];
        Self { acceptor: Arc::new(config).into(), certificate }
    }

    /// Shakes hands, if that is how the client begins.
    pub(super) async fn accept(&self, tcp: TcpStream, meter: Option<Meter>) -> io::Result<Socket> {
        let mut first = [0];
        tcp.peek(&mut first).await?;
        if first != [HANDSHAKE] {
            return Ok(Socket::Left(tcp));
        }
        if let Some(meter) = meter {
            meter.turn().await;
            meter.charge(HANDSHAKE_PRICE);
        }
        let accepting = self.acceptor.accept_with(tcp, |tls| tls.set_buffer_limit(Some(BUFFERED_BYTES)));
        Ok(Socket::Right(Box::new(accepting.await?)))
    }

    /// The reply to a request in plain HTTP. `port` is where it came in.
    pub(super) fn redirect<B>(&self, request: &Request<B>, addresses: &Addresses, port: u16) -> Response {
        if self.certificate.is_missing() {
            return Code::Unavailable.because("this server has no certificate yet; its log says why").into_response();
        }
        let from_host = || {
            let host: Authority = request.headers().get(header::HOST)?.to_str().ok()?.parse().ok()?;
            Some(match addresses.listening_on.port() {
                same if same == port => format!("https://{host}"),
                443 => format!("https://{}", host.host()),
                other => format!("https://{}:{other}", host.host()),
            })
        };
        let public = addresses.public_url.clone().filter(|url| url.starts_with("https:"));
        let site = public.or_else(from_host).unwrap_or_else(|| addresses.local());
        let path = request.uri().path_and_query().map(|path| path.as_str()).filter(|path| path.starts_with('/'));
        Redirect::permanent(&format!("{site}{}", path.unwrap_or("/"))).into_response()
    }
}

pub fn challenge_route() -> Route {
    Route::undescribed(&format!("{CHALLENGES}{{token}}"), get(answer_challenge), Access::Open, Rate::Read)
}

async fn answer_challenge(State(challenges): Use<Challenges>, Path(token): Path<String>) -> Result<String> {
    challenges.answer(&token).await.ok_or_else(|| Code::NotFound.because("no such challenge is under way"))
}
