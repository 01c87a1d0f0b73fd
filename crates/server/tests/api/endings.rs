//! Resigning and aborting.

use serde_json::json;

use crate::harness::{Table, TestServer, assert_has};

#[tokio::test]
async fn resigning_is_a_loss_even_out_of_turn_and_before_the_first_move() {
    let server = TestServer::start().await;
    let Table { id, alice, bob } = server.table("chess").await;

    let end = bob.resign(&id).await.ok();

    let result = json!({"winner": 0, "reason": "resignation", "scores": [1, -1], "rating_changes": null});
    assert_has(&end, json!({"status": "completed", "turn": null, "legal_moves": [], "result": result}));
    alice.resign(&id).await.refused("not_in_progress");
    alice.play(&id, "e4").await.refused("not_in_progress");
}

#[tokio::test]
async fn there_is_nothing_to_resign_before_the_start() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let id = alice.create_match(json!({"game": "chess"})).await;

    alice.resign(&id).await.refused("not_in_progress");
}

#[tokio::test]
async fn a_match_may_be_aborted_until_every_seat_has_moved() {
    let server = TestServer::start().await;
    let early = server.table("chess").await;
    let late = Table::seat(&early.alice, &early.bob, json!({"game": "chess"})).await;
    early.play(&["e4"]).await;
    late.play(&["e4", "e5"]).await;

    assert_has(
        &early.bob.abort(&early.id).await.ok(),
        json!({
            "status": "aborted", "aborted": {"reason": "player", "seat": 1},
            "result": null, "turn": null, "legal_moves": [],
        }),
    );
    early.bob.play(&early.id, "e5").await.refused("not_in_progress");

    late.bob.abort(&late.id).await.refused("not_allowed");
    assert_eq!(late.state().await["status"], "in_progress");
}

#[tokio::test]
async fn a_waiting_match_once_aborted_cannot_be_joined() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let id = alice.create_match(json!({"game": "chess"})).await;

    assert_eq!(alice.abort(&id).await.ok()["status"], "aborted");

    server.player("bob").await.join(&id).await.refused("not_in_progress");
}

#[tokio::test]
async fn only_its_players_end_a_match() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let charlie = server.player("charlie").await;

    charlie.resign(&table.id).await.refused("forbidden");
    charlie.abort(&table.id).await.refused("forbidden");

    assert_eq!(table.state().await["status"], "in_progress");
}
