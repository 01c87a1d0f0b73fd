//! The server's flags, each with a `BOARDHALL_*` variable.

mod cluster;
mod database;
mod events;
mod flags;
mod https;
mod limits;
mod members;
mod network;
mod oidc;
mod parsers;
mod ratings;
mod reviews;
mod secret;
mod settings;

pub use database::DatabaseUrl;
pub use flags::{Config, DEFAULT_LISTEN};
pub use https::parse_domain;
pub(super) use members::warn_if_open_by_mistake;
pub use parsers::parse_address;
pub use secret::{Secret, fill_secret};
