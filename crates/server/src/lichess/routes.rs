//! The routes, at Lichess's own paths.

use axum::Router;
use axum::http::Method;
use axum::response::IntoResponse;
use axum::routing::{any, get, post};

use super::reply::reshape_refusal;
use super::{account, challenges, events, export, game_stream, play};
use crate::domain::{Code, Error};
use crate::http::{Access, ApiState, Rate, Route, mount, no_such_method};

pub fn lichess_router(state: &ApiState) -> Router<ApiState> {
    let table = [
        ("/api/token/test", post(account::test_tokens), Access::Open, Rate::Command),
        ("/api/account", get(account::own_profile), Access::Player, Rate::Read),
        ("/api/account/playing", get(account::playing), Access::Player, Rate::Read),
        ("/api/bot/account/upgrade", post(account::upgrade), Access::Player, Rate::Command),
        ("/api/bot/online", get(account::online_bots), Access::Reader, Rate::Read),
        ("/api/user/{name}", get(account::profile), Access::Reader, Rate::Read),
        ("/api/users/status", get(account::statuses), Access::Reader, Rate::Read),
        ("/api/stream/event", get(events::stream), Access::Player, Rate::Stream),
        ("/api/challenge/{id}", post(challenges::create), Access::Player, Rate::Command),
        ("/api/challenge/{id}/accept", post(challenges::accept), Access::Player, Rate::Command),
        ("/api/challenge/{id}/decline", post(challenges::decline), Access::Player, Rate::Command),
        ("/api/challenge/{id}/cancel", post(challenges::cancel), Access::Player, Rate::Command),
        ("/api/bot/game/stream/{id}", get(game_stream::stream), Access::Player, Rate::Stream),
        ("/api/bot/game/{id}/move/{move}", post(play::make_move), Access::Player, Rate::Move),
        ("/api/bot/game/{id}/chat", post(play::say), Access::Player, Rate::Command),
        ("/api/bot/game/{id}/chat", get(play::read_chat), Access::Player, Rate::Read),
        ("/api/bot/game/{id}/abort", post(play::abort), Access::Player, Rate::Command),
        ("/api/bot/game/{id}/resign", post(play::resign), Access::Player, Rate::Command),
        ("/api/bot/game/{id}/draw/{answer}", post(play::draw), Access::Player, Rate::Command),
        ("/api/bot/game/{id}/takeback/{answer}", post(play::takeback), Access::Player, Rate::Command),
        ("/api/bot/game/{id}/claim-victory", post(play::claim_victory), Access::Player, Rate::Command),
        ("/api/bot/game/{id}/claim-draw", post(play::claim_draw), Access::Player, Rate::Command),
        ("/game/export/{id}", get(export::export), Access::Reader, Rate::Read),
        ("/api/bot/{*rest}", any(unsupported), Access::Open, Rate::Command),
        ("/api/board/{*rest}", any(unsupported), Access::Open, Rate::Command),
    ];
    let routes = table.map(|(path, handler, access, rate)| {
        Route::undescribed(path, handler, access, rate).reshaping_refusals(reshape_refusal)
    });
    let wrong_method = async |method: Method| reshape_refusal(no_such_method(method).await.into_response());
    mount(routes.into(), state).method_not_allowed_fallback(wrong_method)
}

async fn unsupported() -> Error {
    Code::NotFound.because("this server has only the Bot API of Lichess, and this call is not in it")
}
