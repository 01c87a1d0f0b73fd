//! Matches that an admin makes, and stops.

use serde_json::{Value, json};

use crate::harness::{Client, Reply, TestServer, assert_has, each, text};

async fn organise(server: &Client, mut settings: Value) -> Reply {
    settings["game"] = "chess".into();
    server.admin().post("/admin/matches", settings).await
}

#[tokio::test]
async fn named_players_are_seated_and_told_and_results_are_collected_by_tag() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let mut socket = alice.socket().await;
    organise(&server, json!({"players": ["alice", "bob"], "tag": "other"})).await.created();
    socket.expect("match_started").await;
    let settings = json!({"players": ["Bob", alice.id], "tag": " round 1 ", "rated": true, "visibility": "unlisted"});

    let made = organise(&server, settings).await.created();

    let id = text(&made["id"]);
    assert_has(&made, json!({"status": "in_progress", "tag": "round 1", "seats": [{"player": {"name": "bob"}}, {}]}));
    assert_eq!(socket.expect("match_started").await["match_id"], id);
    bob.abort(id).await.refused("not_allowed");
    bob.resign(id).await.ok();
    let results = server.admin().get("/matches?tag=round+1&status=completed").await.ok();
    assert_has(&results["items"], json!([{"id": id, "result": {"winner": 1, "rating_changes": [-162, 162]}}]));
    assert!(each(&server.get("/matches?tag=round+1").await.ok()["items"], "id").is_empty());
}

#[tokio::test]
async fn a_missed_first_move_loses_by_forfeit() {
    let server = TestServer::start().await;
    let (alice, _bob) = (server.player("alice").await, server.player("bob").await);
    let made =
        organise(&server, json!({"players": ["alice", "bob"], "clock": {"initial_ms": 600_000}})).await.created();
    alice.play(text(&made["id"]), "e4").await.ok();

    server.skip_seconds(61).await;

    let state = server.get(&format!("/matches/{}", text(&made["id"]))).await.ok();
    assert_has(&state, json!({"status": "completed", "result": {"winner": 0, "reason": "forfeit"}}));
}

#[tokio::test]
async fn a_list_of_players_that_does_not_fill_the_seats_is_refused() {
    let server = TestServer::start().await;
    server.player("alice").await;

    organise(&server, json!({"players": ["alice"]})).await.refused("invalid_request").naming("2 seats");
    organise(&server, json!({"players": ["alice", "ALICE"]})).await.refused("invalid_request").naming("twice");
    organise(&server, json!({"players": ["alice", "nobody"]})).await.refused("not_found").naming("nobody");
    organise(&server, json!({"players": [], "tag": "a\nb"})).await.refused("invalid_request").naming("tag");

    assert_eq!(server.database().count("matches").await, 0);
}

#[tokio::test]
async fn an_admin_stops_any_unfinished_match_with_no_result() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "rated": true})).await;
    table.play(&["e4", "e5"]).await;
    let stop = async || server.admin().post(&format!("/admin{}", table.path("/abort")), json!({})).await;

    assert_has(&stop().await.ok(), json!({"result": null, "aborted": {"reason": "admin", "seat": null}}));

    stop().await.refused("not_allowed");
    assert_eq!(table.alice.record("chess").await["games"], 0);
}
