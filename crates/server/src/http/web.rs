//! The browser client, embedded in the binary. A debug build reads it from disk, so an edit needs no rebuild.

use axum::Router;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use boardhall_client_files::ClientFiles;
use rust_embed::Embed;
use tower_http::compression::CompressionLayer;

use super::server_info::Addresses;
use super::state::{ApiState, Use};
use crate::domain::{Code, Result};

/// The client's router knows the same list.
const PAGES: [&str; 12] = [
    "/",
    "/m/{id}",
    "/p/{player}",
    "/tournaments",
    "/t/{id}",
    "/leaderboards",
    "/replay",
    "/analysis",
    "/account",
    "/admin",
    "/setup",
    "/oidc/callback",
];

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

#[derive(Embed)]
#[folder = "web/static"]
struct Files;

pub fn web_pages() -> Router<ApiState> {
    let asset = async |Path(path): Path<String>, request: HeaderMap| serve(&path, "", &request);
    let page =
        async |State(addresses): Use<Addresses>, request: HeaderMap| serve("index.html", &addresses.prefix, &request);
    (PAGES.into_iter().fold(Router::new(), |router, path| router.route(path, get(page))))
        .route("/assets/{*path}", get(asset))
        .route("/embed.js", get(async |request: HeaderMap| serve("embed.js", "", &request)))
        .layer(CompressionLayer::new())
}

/// `prefix` goes before the paths of the assets that the file names.
fn serve(path: &str, prefix: &str, request: &HeaderMap) -> Result<Response> {
    let file = Files::get(path)
        .or_else(|| ClientFiles::get(path))
        .ok_or_else(|| Code::NotFound.because("the browser client has no such file"))?;
    let tag = format!("\"{}{prefix}\"", hex::encode(&file.metadata.sha256_hash()[..12]));
    let is_cached = request
        .get_all(header::IF_NONE_MATCH)
        .iter()
        .any(|known| known.to_str().is_ok_and(|known| known.contains(&tag)));
    let headers = [
        (header::CONTENT_TYPE, media_type(path)),
        // Weak, since the same file may be sent compressed or not.
        (header::ETAG, &format!("W/{tag}")),
        (header::CACHE_CONTROL, "no-cache"),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    Ok(if is_cached {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else if prefix.is_empty() {
        (headers, file.data).into_response()
    } else {
        (headers, String::from_utf8_lossy(&file.data).replace("\"/assets/", &format!("\"{prefix}/assets/")))
            .into_response()
    })
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}
