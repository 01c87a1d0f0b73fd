//! After a fault of the server's, a clock waits for its seat to be back.

use std::time::Duration;

use serde_json::{Value, json};

use crate::clocks::{Stopwatch, remaining, timed, under_way};
use crate::harness::{Client, Process, Table, TestServer, assert_has, eventually, number};

/// As a stranger sees it, whose looking brings nobody back.
async fn seen_by_nobody(server: &Client, table: &Table) -> Value {
    server.get(&table.path("")).await.ok()
}

#[track_caller]
fn assert_held(state: &Value) {
    assert!(state["clock"]["running"].is_null() && number(&state["clock"]["held_ms"]) > 0, "not held: {state}");
}

#[tokio::test]
async fn a_restored_clock_waits_for_its_seat_and_watchers_are_told_when_it_runs() {
    let server = TestServer::start().await;
    let stopwatch = Stopwatch::start();
    let table = under_way(&server, 10, 0).await;

    let server = server.restart().await;
    let mut bob = table.bob.socket().await;
    assert_held(&bob.watch(&table.id).await["match"]);
    server.skip_seconds(15).await;
    assert_held(&seen_by_nobody(&server, &table).await);
    let _alice = table.alice.socket().await.watch(&table.id).await;

    let shown = bob.expect("snapshot").await;
    assert_has(&shown["match"]["clock"], json!({"running": 0, "held_ms": null}));
    stopwatch.assert_charge(10_000 - remaining(&shown["match"], 0), 0, 15_000);
}

#[tokio::test]
async fn the_next_seat_waits_too_if_it_is_not_back_yet() {
    let server = TestServer::start().await;
    let table = under_way(&server, 10, 0).await;
    let server = server.restart().await;

    assert_held(&table.alice.play(&table.id, "Nf3").await.ok());
    server.skip_seconds(15).await;

    let state = table.bob.get(&table.path("")).await.ok();
    assert_has(&state, json!({"result": null, "clock": {"running": 1, "held_ms": null}}));
}

#[tokio::test]
async fn the_grace_is_bounded_by_its_flag() {
    let server = TestServer::with_flags(&["--grace-seconds", "50"]).await;
    let table = under_way(&server, 10, 0).await;
    let server = server.restart().await;
    assert_held(&seen_by_nobody(&server, &table).await);

    server.skip_seconds(45).await;
    assert_held(&seen_by_nobody(&server, &table).await);
    server.skip_seconds(6).await;
    assert_has(&seen_by_nobody(&server, &table).await, json!({"result": null, "clock": {"running": 0}}));
    server.skip_seconds(10).await;
    assert_eq!(seen_by_nobody(&server, &table).await["result"]["reason"], "timeout");
}

#[tokio::test]
async fn disconnecting_earns_no_grace_and_neither_does_leaving_again_after_a_restart() {
    let server = TestServer::start().await;
    let table = under_way(&server, 10, 0).await;
    let server = server.restart().await;

    table.alice.socket().await.watch(&table.id).await;
    server.skip_seconds(12).await;

    assert_eq!(seen_by_nobody(&server, &table).await["result"]["reason"], "timeout");
}

#[tokio::test]
async fn nobody_can_be_claimed_against_while_they_are_awaited() {
    let server = TestServer::with_flags(&["--away-seconds", "5"]).await;
    let table = under_way(&server, 600, 0).await;
    let server = server.restart().await;
    seen_by_nobody(&server, &table).await;

    server.skip_seconds(10).await;
    table.bob.post_bytes(&table.path("/claims/win"), "").await.refused("not_allowed");
    server.skip_seconds(11).await;
    assert_eq!(table.bob.post_bytes(&table.path("/claims/win"), "").await.ok()["result"]["reason"], "abandoned");
}

#[cfg(unix)]
#[tokio::test]
async fn a_move_that_is_sent_to_a_paused_server_is_played() {
    let server = Process::start().await;
    let table = server.table_with(timed(3, 0)).await;
    let mut socket = table.alice.socket().await;
    socket.watch(&table.id).await;
    table.play(&["e4", "e5"]).await;
    let stopwatch = Stopwatch::start();

    server.freeze().await;
    let before_ms = stopwatch.elapsed_ms();
    socket.send(json!({"type": "move", "id": "move", "match_id": table.id, "move": "Nf3"})).await;
    // Another process's clock cannot be moved, so this pause is real.
    tokio::time::sleep(Duration::from_secs(4)).await;
    server.signal("CONT").await;

    while socket.any().await["id"] != "move" {}
    let state = table.state().await;
    assert_has(&state, json!({"ply": 3, "result": null}));
    assert!(3_000 - remaining(&state, 0) <= before_ms + 1_000, "{state}");
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_clock_stands_while_the_database_has_no_connection_for_reads() {
    let postgres = crate::harness::Postgres::start().await;
    let mut admin = postgres.add_limited_role().await;
    let mut server = Process::on(&postgres.limited_url(), &["--grace-seconds", "1"]).await;
    let table = server.table_with(timed(3, 0)).await;
    table.play(&["e4", "e5"]).await;
    // So that Alice's token has to be read before her move can be taken.
    server.kill().await;
    server.restart().await;
    table.bob.get(&table.path("")).await.ok();

    postgres.leave_only_the_writer(&mut admin).await;
    table.alice.play(&table.id, "Nf3").await.refused("unavailable");
    eventually("the clocks to stop", async || server.log().contains("clocks are stopped")).await;
    server.fetch("/readyz").await.expect_status(503);
    tokio::time::sleep(Duration::from_secs(4)).await;
    sqlx::raw_sql("ALTER ROLE limited CONNECTION LIMIT -1").execute(&mut admin).await.unwrap();

    eventually("the move to be taken", async || table.alice.play_at(&table.id, "Nf3", 2).await.status == 200).await;
    let state = table.state().await;
    assert!(state["result"].is_null() && remaining(&state, 0) > 2_000, "{state}");
}
