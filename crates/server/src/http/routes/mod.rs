//! The routes of the HTTP API. Each handler reads its request, calls a service and shapes the reply.

mod admin;
mod chat;
mod games;
mod health;
mod ladders;
mod matches;
mod metrics;
mod pgn_export;
mod pgn_import;
mod play;
mod player_views;
mod players;
mod queue;
mod ratings;
mod reviews;
mod safeguarding;
mod server_info;
mod sessions;
mod setup;
mod tokens;
mod tournaments;

use super::route::Route;

/// The prefix of every route but the probes.
pub const API_PREFIX: &str = "/api/v1";

pub fn api_routes() -> Vec<Route> {
    let versioned = [
        games::routes(),
        pgn_import::routes(),
        server_info::routes(),
        sessions::routes(),
        players::routes(),
        tokens::routes(),
        ratings::routes(),
        ladders::routes(),
        safeguarding::routes(),
        setup::routes(),
        matches::routes(),
        play::routes(),
        pgn_export::routes(),
        reviews::routes(),
        chat::routes(),
        queue::routes(),
        tournaments::routes(),
        admin::routes(),
    ];
    let versioned = versioned.into_iter().flatten().map(|route| route.under(API_PREFIX));
    versioned.chain(health::routes()).chain(metrics::routes()).collect()
}
