//! Flags, wiring, and starting and stopping a whole server.

mod config;
mod https;
mod logging;
mod routes;
mod server;
mod wiring;

pub(crate) use config::parse_domain;
pub use config::{Config, DEFAULT_LISTEN, DatabaseUrl, Secret, fill_secret, parse_address};
pub use logging::start_logging;
pub use routes::openapi_yaml;
pub use server::{Server, StartError};
