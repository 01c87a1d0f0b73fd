//! Which other sites' pages may use the API.

use std::time::Duration;

use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, Uri, header};
use clap::Args;
use tower_http::cors::{AllowHeaders, AllowMethods, AllowOrigin, CorsLayer};

use crate::error::{Code, Result};

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Network")]
pub struct Origins {
    /// Sites whose pages may call the API, such as https://club.example; * is any, which is safe as there are no cookies
    #[arg(long, env = "BOARDHALL_ALLOWED_ORIGINS", value_name = "ORIGINS", value_delimiter = ',', default_value = "*", value_parser = origin)]
    allowed_origins: Vec<String>,
}

impl Origins {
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
        self.allowed_origins.iter().any(|allowed| allowed == "*") || self.allowed_origins.iter().all(String::is_empty)
    }

    fn lists(&self, origin: &HeaderValue) -> bool {
        self.allowed_origins.iter().any(|allowed| origin == allowed)
    }
}

/// As a browser would send it.
fn origin(text: &str) -> Result<String, &'static str> {
    let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
    let usual_port = if text.starts_with("https:") { ":443" } else { ":80" };
    let text = text.strip_suffix(usual_port).unwrap_or(&text).to_owned();
    let is_origin = text.parse::<Uri>().is_ok_and(|uri| uri.scheme().is_some() && uri.path() == "/");
    if is_origin || text == "*" || text.is_empty() {
        return Ok(text);
    }
    Err("expected a scheme and a host, such as https://club.example")
}
