//! A match that waits for its players, leaving one, and the countdowns of a real-time match.

use serde_json::{Value, json};

use crate::clocks::timed;
use crate::harness::{Player, Reply, Table, TestServer, array, assert_has, each, number};

fn when_present() -> Value {
    let mut settings = timed(180, 2);
    settings["wait_for_players"] = true.into();
    settings
}

async fn leave(player: &Player, id: &str) -> Reply {
    player.post_bytes(&format!("/matches/{id}/leave"), "").await
}

async fn lobby(server: &TestServer) -> Value {
    server.get("/matches?status=waiting").await.ok()["items"].clone()
}

#[tokio::test]
async fn a_full_match_waits_through_a_restart_until_both_are_at_the_board() {
    let server = TestServer::start().await;
    let table = server.table_with(when_present()).await;
    assert_eq!(lobby(&server).await, json!([]));
    let server = server.restart().await;
    let mut bob = table.bob.socket().await;
    bob.watch(&table.id).await;
    server.skip_seconds(20).await;
    assert_has(&table.state().await, json!({"status": "waiting", "wait_for_players": true}));
    table.alice.play(&table.id, "e4").await.refused("not_in_progress");

    let mut alice = table.alice.socket().await;
    alice.watch(&table.id).await;

    assert_has(&bob.expect("updated").await, json!({"cause": "started", "match": {"status": "in_progress"}}));
    alice.expect("match_started").await;
}

#[tokio::test]
async fn joining_starts_it_if_the_host_is_there_or_is_a_program() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let id = alice.create_match(when_present()).await;
    let mut socket = alice.socket().await;
    socket.watch(&id).await;
    assert_eq!(bob.join(&id).await.ok()["status"], "in_progress");

    let program = server.player("program").await;
    Reply::to(program.request(reqwest::Method::POST, "/api/bot/account/upgrade")).await.ok();
    assert_eq!(Table::seat(&program, &bob, when_present()).await.state().await["status"], "in_progress");
}

#[tokio::test]
async fn a_joiner_leaves_and_the_seat_is_as_it_was() {
    let server = TestServer::start().await;
    let [alice, bob, carol] = [server.player("alice").await, server.player("bob").await, server.player("carol").await];
    let id =
        alice.create_match(json!({"game": "tic_tac_toe", "options": {"size": 5, "players": 4}, "invite": "bob"})).await;
    bob.join(&id).await.ok();
    carol.join(&id).await.ok();

    leave(&alice, &id).await.refused("not_allowed").naming("aborted");
    leave(&carol, &id).await.ok();
    let left = leave(&bob, &id).await.ok();

    let free = json!({"player": null, "invited": null});
    assert_has(&left["seats"], json!([{"creator": true}, {"player": null, "invited": {"name": "bob"}}, free, free]));
    assert_eq!(lobby(&server).await, json!([]));
    assert_eq!(each(&bob.get("/me/matches").await.ok()["items"], "id"), [&id]);
    for path in ["/me/matches", "/matches?player=carol"] {
        assert!(array(&carol.get(path).await.ok()["items"]).is_empty(), "{path}");
    }
    leave(&carol, &id).await.refused("forbidden");
    bob.join(&id).await.ok();
}

#[tokio::test]
async fn a_seat_cannot_be_left_once_play_has_begun() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;

    leave(&table.bob, &table.id).await.refused("not_allowed").naming("in progress");
}

#[tokio::test]
async fn the_limits_on_a_first_move_and_on_being_away_count_down() {
    let server = TestServer::start().await;
    let table = server.table_with(timed(600, 0)).await;
    server.skip_seconds(20).await;

    let snapshot = table.alice.socket().await.watch(&table.id).await;

    assert!(snapshot["away_in_ms"][0].is_null());
    for left in [&snapshot["match"]["clock"]["first_move_in_ms"], &snapshot["away_in_ms"][1]] {
        assert!((20_000..=40_000).contains(&number(left)), "{snapshot}");
    }
    assert!(table.play(&["e4", "e5"]).await["clock"]["first_move_in_ms"].is_null());
}

#[tokio::test]
async fn the_computer_waits_an_hour_for_a_first_move() {
    let server = TestServer::start().await;
    let (alice, mut settings) = (server.player("alice").await, timed(180, 0));
    settings["bot_level"] = 1.into();
    let path = format!("/matches/{}", alice.create_match(settings).await);

    server.skip_seconds(120).await;
    assert_eq!(alice.get(&path).await.ok()["status"], "in_progress");
    server.skip_seconds(3_600).await;
    assert_eq!(alice.get(&path).await.ok()["aborted"]["reason"], "no_first_move");
}
