//! Ladders, void results, and exports of a period.

use serde_json::json;

use crate::harness::{FOOLS_MATE, Player, Table, TestServer, array, assert_has, text};

async fn game(first: &Player, second: &Player, is_rated: bool) -> Table {
    let table = Table::seat(first, second, json!({"game": "chess", "rated": is_rated})).await;
    table.play(&FOOLS_MATE).await;
    table
}

async fn ladder(server: &TestServer, query: &str) -> Vec<String> {
    let lines = server.pages(&format!("/ladders/chess?limit=2&{query}")).await.concat();
    lines.iter().map(|line| format!("{} {} {}", line["rank"], text(&line["player"]["name"]), line["points"])).collect()
}

#[tokio::test]
async fn a_ladder_counts_points_by_dates_and_group_from_the_first_game() {
    let server = TestServer::start().await;
    let (ada, ben, cy) = (server.player("ada").await, server.player("=ben").await, server.player("cy").await);
    server.admin().patch("/admin/players/cy", json!({"group": "7B"})).await.ok();
    let first = game(&ada, &ben, true).await.state().await;
    assert_eq!(ladder(&server, "").await, ["1 =ben 1.0", "2 ada 0.0"]);
    server.skip_seconds(10).await;
    let drawn = Table::seat(&ada, &cy, json!({"game": "chess"})).await;
    for player in [&ada, &cy] {
        player.post(&drawn.path("/offers/draw"), json!({})).await.ok();
    }
    ada.resign(&ada.create_match(json!({"game": "chess", "bot_level": 1})).await).await.ok();

    let later = text(&drawn.state().await["ended_at"]).to_owned();
    assert_eq!(ladder(&server, "").await, ["1 =ben 1.0", "2 cy 0.5", "2 ada 0.5"]);
    assert_eq!(ladder(&server, "group=7b").await, ["1 cy 0.5"]);
    assert_eq!(ladder(&server, &format!("since={}", later.replace('Z', "+00:00"))).await, ["1 ada 0.5", "1 cy 0.5"]);
    assert_eq!(ladder(&server, &format!("until={later}")).await, ladder(&server, "rated=true").await);
    assert_eq!(ladder(&server, &format!("until={}&rated=true", &text(&first["ended_at"])[..10])).await.len(), 2);
    assert!(ladder(&server, "until=2020-01-01").await.is_empty());
    server.get("/ladders/chess?since=01/09/2026").await.refused("invalid_request").naming("since");
    assert_eq!(server.get("/leaderboards/chess?provisional=true&group=7B").await.ok()["items"], json!([]));
    assert!(server.get("/ladders/chess/standings.csv").await.body.contains("\r\n1,'=ben,1,1,1,0,0\r\n"));
    let results = server.admin().get("/admin/matches.csv").await.body;
    assert!(results.lines().count() == 3 && results.contains(" UTC,ada,'=ben,,'=ben,true,"), "{results}");
    assert_eq!(server.admin().get("/admin/matches.pgn?group=7B").await.body.matches("[Event ").count(), 1);
}

#[tokio::test]
async fn voiding_takes_back_one_games_change_and_counts_once() {
    let server = TestServer::with_flags(&["--rating-system", "points"]).await;
    let (ada, ben) = (server.player("ada").await, server.player("ben").await);
    let (first, second) = (game(&ada, &ben, true).await, game(&ben, &ada, true).await);
    game(&ada, &ben, true).await;
    let (admin, mut watcher) = (server.admin(), server.socket().await);
    watcher.watch(&first.id).await;
    let void = async |table: &Table| admin.post(&format!("/admin{}", table.path("/void")), json!({})).await;

    let (one, again) = tokio::join!(void(&first), void(&first));

    assert_has(
        &one.ok(),
        json!({"void": true, "status": "completed", "result": {"winner": 1, "rating_changes": null}}),
    );
    again.ok();
    assert_eq!(watcher.expect("updated").await["cause"], "voided");
    assert_has(&ben.record("chess").await, json!({"rating": 1020, "wins": 1, "losses": 1}));
    game(&ada, &ben, true).await;
    let history = ben.get("/players/ben/ratings/chess").await.ok();
    assert_has(&history["items"], json!([{"rating": 1070}, {"rating": 1020}, {"rating": 970, "match_id": second.id}]));
    assert_eq!(ben.get("/players/ben/ratings/chess/span").await.ok()["start"], 1000);
    assert_eq!(ladder(&server, "").await, ["1 ben 2.0", "2 ada 1.0"]);
    assert_eq!(array(&admin.get("/admin/events?types=match.voided").await.ok()["items"]).len(), 1);
    void(&Table::seat(&ada, &ben, json!({"game": "chess"})).await).await.refused("not_allowed");
}

#[tokio::test]
async fn voiding_a_first_game_leaves_two_newcomers() {
    let server = TestServer::start().await;
    let (ada, ben) = (server.player("ada").await, server.player("ben").await);
    let before = ada.record("chess").await;
    let table = game(&ada, &ben, true).await;

    server.admin().post(&format!("/admin{}", table.path("/void")), json!({})).await.ok();

    let server = server.restart().await;
    assert_eq!(ada.record("chess").await, before);
    assert_eq!(server.get("/leaderboards/chess?provisional=true").await.ok()["items"], json!([]));
    assert_eq!(table.state().await["void"], true);
}

#[tokio::test]
async fn voiding_a_forfeit_that_was_never_rated_changes_no_count() {
    let server = TestServer::start().await;
    let (ada, ben) = (server.player("ada").await, server.player("ben").await);
    game(&ada, &ben, true).await;
    let before = ben.record("chess").await;
    let fixture = json!({"game": "chess", "players": ["ada", "ben"], "rated": true, "clock": {"initial_ms": 600_000}});
    let id = server.admin().post("/admin/matches", fixture).await.created()["id"].take();
    server.skip_seconds(61).await;
    server.get(&format!("/matches/{}", text(&id))).await.ok();
    assert_eq!(ladder(&server, "").await, ["1 ben 1.0", "2 ada 0.0"]);

    server.admin().post(&format!("/admin/matches/{}/void", text(&id)), json!({})).await.ok();

    assert_eq!(ben.record("chess").await, before);
}
