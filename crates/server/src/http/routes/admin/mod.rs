//! Routes for the holder of the admin token.

mod chat;
mod matches;
mod players;
mod ratings;

use crate::http::route::Route;

pub(super) fn routes() -> Vec<Route> {
    [chat::routes(), matches::routes(), players::routes(), ratings::routes()].into_iter().flatten().collect()
}
