//! Routes for the holder of the admin token.

mod chat;
mod events;
mod matches;
mod players;
mod ratings;
mod webhooks;

use crate::http::route::Route;

pub(super) fn routes() -> Vec<Route> {
    [chat::routes(), matches::routes(), players::routes(), ratings::routes(), events::routes(), webhooks::routes()]
        .into_iter()
        .flatten()
        .collect()
}
