//! The routes, at Lichess's own paths.

use axum::Router;
use axum::http::Method;
use axum::response::IntoResponse;
use axum::routing::{get, post};

use super::reply::reshape_refusal;
use super::{account, answers, challenges, events, export, game_stream, play, seeks};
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
        ("/api/challenge", get(challenges::list), Access::Player, Rate::Read),
        ("/api/challenge/ai", post(challenges::against_bot), Access::Player, Rate::Command),
        ("/api/challenge/open", post(challenges::open), Access::Player, Rate::Command),
        ("/api/challenge/{id}", post(challenges::create), Access::Player, Rate::Command),
        ("/api/challenge/{id}/accept", post(answers::accept), Access::Player, Rate::Command),
        ("/api/challenge/{id}/decline", post(answers::decline), Access::Player, Rate::Command),
        ("/api/challenge/{id}/cancel", post(answers::cancel), Access::Player, Rate::Command),
        ("/api/board/seek", post(seeks::seek), Access::Player, Rate::Stream),
        ("/game/export/{id}", get(export::one_game), Access::Reader, Rate::Read),
        ("/api/games/user/{name}", get(export::players_games), Access::Reader, Rate::Stream),
    ];
    let in_a_game = [
        ("/game/stream/{id}", get(game_stream::stream), Access::Player, Rate::Stream),
        ("/game/{id}/move/{move}", post(play::make_move), Access::Player, Rate::Move),
        ("/game/{id}/chat", post(play::say), Access::Player, Rate::Command),
        ("/game/{id}/chat", get(play::read_chat), Access::Player, Rate::Read),
        ("/game/{id}/abort", post(play::abort), Access::Player, Rate::Command),
        ("/game/{id}/resign", post(play::resign), Access::Player, Rate::Command),
        ("/game/{id}/draw/{answer}", post(play::draw), Access::Player, Rate::Command),
        ("/game/{id}/takeback/{answer}", post(play::takeback), Access::Player, Rate::Command),
        ("/game/{id}/claim-victory", post(play::claim_victory), Access::Player, Rate::Command),
        ("/game/{id}/claim-draw", post(play::claim_draw), Access::Player, Rate::Command),
    ];
    let route = |(path, handler, access, rate)| {
        Route::undescribed(path, handler, access, rate).reshaping_refusals(reshape_refusal)
    };
    let in_both_apis =
        ["/api/bot", "/api/board"].map(|api| in_a_game.clone().map(|entry| route(entry).under(api))).into_iter();
    let routes = table.map(route).into_iter().chain(in_both_apis.flatten());
    let wrong_method = async |method: Method| reshape_refusal(no_such_method(method).await.into_response());
    mount(routes.collect(), state).method_not_allowed_fallback(wrong_method)
}
