//! The Lichess routes, which the OpenAPI description leaves out.

use crate::harness::{Client, Reply, Table, TestServer};

/// The path names a real match and player, so a 404 can only mean that the route is gone. Most routes refuse
/// the request for want of a token, which shows that they exist and leaves the match as it was.
async fn is_routed(server: &Client, table: &Table, route: &str) -> bool {
    let (method, template) = route.split_once(' ').unwrap();
    let values = [("{id}", table.id.as_str()), ("{name}", "alice"), ("{move}", "e2e4"), ("{answer}", "yes")];
    let path = values.iter().fold(template.to_owned(), |path, (name, value)| path.replace(name, value));
    let reply = Reply::to(server.request(method.parse().unwrap(), &path)).await;
    !matches!(reply.status, 404 | 405)
}

#[tokio::test]
async fn every_released_route_is_still_routed() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;

    for (version, routes) in super::snapshots("lichess_routes.txt") {
        for route in routes.lines() {
            assert!(is_routed(&server, &table, route).await, "lost since {version}: {route}");
        }
    }
}

/// If a fallback ever asked for a token first, the test above would pass whatever was lost.
#[tokio::test]
async fn a_missing_route_or_method_is_noticed() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;

    for route in [
        "POST /api/bot/game/{id}/invented",
        "POST /api/challenge/{id}/invented",
        "GET /api/invented",
        "GET /game/invented/{id}",
        "GET /api/bot/game/{id}/resign",
        "POST /api/account",
    ] {
        assert!(!is_routed(&server, &table, route).await, "{route}");
    }
}
