//! Routes for organisers and admins.

mod chat;
mod class_lists;
mod club;
mod events;
mod matches;
mod players;
mod ratings;
mod reports;
mod results;
mod webhooks;

use crate::http::route::Route;

pub(super) fn routes() -> Vec<Route> {
    [
        chat::routes(),
        class_lists::routes(),
        club::routes(),
        reports::routes(),
        results::routes(),
        matches::routes(),
        players::routes(),
        ratings::routes(),
        events::routes(),
        webhooks::routes(),
    ]
    .into_iter()
    .flatten()
    .collect()
}
