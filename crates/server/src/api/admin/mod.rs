//! Routes for the holder of the admin token.

mod chat;
mod matches;
mod players;
mod ratings;

use super::Routes;

pub fn routes() -> Routes {
    chat::routes().merge(matches::routes()).merge(players::routes()).merge(ratings::routes())
}
