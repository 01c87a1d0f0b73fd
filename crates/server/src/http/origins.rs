//! Which other sites' pages may use the API.

use std::time::Duration;

use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, header};
use tower_http::cors::{AllowHeaders, AllowMethods, AllowOrigin, CorsLayer};

use crate::domain::{Code, Result};

/// Each as a browser would send it. `*`, or none, allows any.
#[derive(Clone)]
pub struct AllowedOrigins(pub Vec<String>);

impl AllowedOrigins {
    pub fn layer(&self) -> CorsLayer {
        let origins = self.clone();
        let listed = || AllowOrigin::predicate(move |origin, _| origins.lists(origin));
        CorsLayer::new()
            .allow_origin(if self.allows_any() { AllowOrigin::any() } else { listed() })
            .allow_methods(AllowMethods::list([Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE]))
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers([
                header::RETRY_AFTER,
                header::LOCATION,
                HeaderName::from_static("x-request-id"),
                HeaderName::from_static("idempotent-replayed"),
            ])
            .max_age(Duration::from_secs(7_200))
    }

    /// Browsers leave this check to the server for sockets. The server's own pages always pass.
    pub fn check_socket(&self, request: &HeaderMap) -> Result<()> {
        let Some(origin) = request.get(header::ORIGIN) else { return Ok(()) };
        let is_own = origin.to_str().is_ok_and(|origin| {
            let (scheme, authority) = origin.split_once("://").unwrap_or_default();
            let host = request.get(header::HOST).and_then(|host| host.to_str().ok());
            host.is_some_and(|host| {
                without_default_port(scheme, host).eq_ignore_ascii_case(without_default_port(scheme, authority))
            })
        });
        if is_own || self.allows_any() || self.lists(origin) {
            return Ok(());
        }
        Err(Code::Forbidden.because("this site is not among the server's allowed origins"))
    }

    fn allows_any(&self) -> bool {
        self.0.iter().any(|allowed| allowed == "*") || self.0.iter().all(String::is_empty)
    }

    fn lists(&self, origin: &HeaderValue) -> bool {
        self.0.iter().any(|allowed| origin == allowed)
    }
}

fn without_default_port<'a>(scheme: &str, authority: &'a str) -> &'a str {
    authority.strip_suffix(if scheme == "https" { ":443" } else { ":80" }).unwrap_or(authority)
}
