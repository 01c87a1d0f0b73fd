//! The Lichess Bot API, at Lichess's own paths. It reads the same views and frames as any other
//! client and sends the same commands, so rooms know nothing of it.

mod account;
mod challenges;
mod events;
mod export;
mod feed;
mod fields;
mod game;
mod game_stream;
mod listeners;
mod play;
mod reply;
mod shapes;
mod variant;

use std::sync::Arc;

use axum::routing::{any, get, post};
use axum::{Router, middleware};

pub use listeners::{Listeners, Notice};
pub use variant::check_invitation;

use crate::app::App;
use crate::error::{Code, Error};

type AppState = axum::extract::State<Arc<App>>;

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/api/token/test", post(account::test_tokens))
        .route("/api/account", get(account::own_profile))
        .route("/api/account/playing", get(account::playing))
        .route("/api/bot/account/upgrade", post(account::upgrade))
        .route("/api/bot/online", get(account::online_bots))
        .route("/api/user/{name}", get(account::profile))
        .route("/api/users/status", get(account::statuses))
        .route("/api/stream/event", get(events::stream))
        .route("/api/challenge/{id}", post(challenges::create))
        .route("/api/challenge/{id}/accept", post(challenges::accept))
        .route("/api/challenge/{id}/decline", post(challenges::decline))
        .route("/api/challenge/{id}/cancel", post(challenges::cancel))
        .route("/api/bot/game/stream/{id}", get(game_stream::stream))
        .route("/api/bot/game/{id}/move/{move}", post(play::make_move))
        .route("/api/bot/game/{id}/chat", post(play::say).get(play::read_chat))
        .route("/api/bot/game/{id}/abort", post(play::abort))
        .route("/api/bot/game/{id}/resign", post(play::resign))
        .route("/api/bot/game/{id}/draw/{answer}", post(play::draw))
        .route("/api/bot/game/{id}/takeback/{answer}", post(play::takeback))
        .route("/api/bot/game/{id}/claim-victory", post(play::claim_victory))
        .route("/api/bot/game/{id}/claim-draw", post(play::claim_draw))
        .route("/game/export/{id}", get(export::export))
        .route("/api/bot/{*rest}", any(unsupported))
        .route("/api/board/{*rest}", any(unsupported))
        .method_not_allowed_fallback(crate::api::no_such_method)
        .layer(middleware::map_response(reply::reshape_error))
}

async fn unsupported() -> Error {
    Code::NotFound.because("this server has only the Bot API of Lichess, and this call is not in it")
}
