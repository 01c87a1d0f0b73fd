//! What every request from this server to another has in common.

use std::error::Error;
use std::time::Duration;

use reqwest::ClientBuilder;
use reqwest::redirect::Policy;

/// A client that goes straight to the address it is given, and nowhere else.
pub fn http_client(timeout: Duration) -> ClientBuilder {
    let agent = concat!("Boardhall/", env!("CARGO_PKG_VERSION"));
    reqwest::Client::builder().redirect(Policy::none()).no_proxy().timeout(timeout).user_agent(agent)
}

/// The innermost cause, which says what went wrong and, unlike the outer ones, holds no URL.
pub fn root_cause(error: &(dyn Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| (*error).source()).last().unwrap_or(error).to_string()
}
