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
            .expose_headers([header::RETRY_AFTER, header::LOCATION, HeaderName::from_static("x-request-id")])
            .max_age(Duration::from_secs(7_200))
    }

    /// Browsers leave this check to the server for sockets. The server's own pages always pass.
    pub fn check_socket(&self, request: &HeaderMap) -> Result<()> {
        let Some(origin) = request.get(header::ORIGIN) else { return Ok(()) };
        let host = origin.to_str().ok().and_then(|origin| Some(origin.split_once("://")?.1));
        let is_own = host.is_some_and(|host| request.get(header::HOST).is_some_and(|own| own == host));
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
