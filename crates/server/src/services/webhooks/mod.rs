//! Webhooks: each event is posted, at least once, to every URL that has asked for its type.

mod address_guard;
mod dispatcher;
mod sender;
mod service;

pub use service::Webhooks;
