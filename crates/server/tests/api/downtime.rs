//! Nobody is charged for a restart, a crash, a slow disk or a database outage.

use std::time::Duration;

use serde_json::json;
use sqlx::{Connection, PgConnection};

use crate::clocks::{Stopwatch, ended_unasked, remaining, timed, under_way};
use crate::harness::{Process, Socket, Table, TestServer, assert_has, each, eventually};

/// Another program's hold on the database, which keeps the server's writes waiting.
enum WriteLock {
    Sqlite(rusqlite::Connection),
    Postgres(PgConnection),
}

impl WriteLock {
    async fn take(server: &TestServer) -> Self {
        let url = server.database().url();
        if url.starts_with("sqlite") {
            Self::Sqlite(server.database().lock_sqlite().await)
        } else {
            let mut other = PgConnection::connect(&url).await.unwrap();
            let lock = "BEGIN; LOCK TABLE hall, journal, matches, chat IN EXCLUSIVE MODE";
            sqlx::raw_sql(lock).execute(&mut other).await.unwrap();
            Self::Postgres(other)
        }
    }

    async fn release(self) {
        match self {
            Self::Sqlite(other) => other.close().unwrap(),
            Self::Postgres(other) => other.close().await.unwrap(),
        }
    }
}

/// Sends a move, and waits for it to have arrived but not to be answered. A pong shows that only on the room's own node.
async fn deliver(socket: &mut Socket, table: &Table, played: &str) {
    socket.send(json!({"type": "move", "id": "move", "match_id": table.id, "move": played})).await;
    socket.ping().await.ok();
}

#[tokio::test]
async fn a_restart_keeps_the_time_that_was_used() {
    let server = TestServer::start().await;
    let stopwatch = Stopwatch::start();
    let table = under_way(&server, 600, 0).await;
    server.skip_seconds(20).await;

    let server = server.restart().await;
    table.state().await;
    server.skip_seconds(5).await;

    stopwatch.assert_charge(600_000 - remaining(&table.play(&["Nf3"]).await, 0), 25_000, 0);
}

#[tokio::test]
async fn a_restart_begins_the_first_move_limit_again() {
    let server = TestServer::start().await;
    let table = server.table_with(timed(600, 0)).await;
    server.skip_seconds(40).await;

    let server = server.restart().await;
    table.state().await;
    server.skip_seconds(40).await;

    assert_eq!(table.state().await["status"], "in_progress");
    server.skip_seconds(20).await;
    assert_eq!(ended_unasked(&server, &table.id, "aborted").await["aborted"]["reason"], "no_first_move");
}

#[tokio::test]
async fn the_time_for_which_a_killed_server_is_down_is_charged_to_nobody() {
    const DOWN_MS: i64 = 1000;
    let mut server = Process::start().await;
    let table = server.table_with(timed(600, 5)).await;
    table.play(&["e4", "e5"]).await;
    let stopwatch = Stopwatch::start();
    let before = table.play(&["Nf3"]).await;

    server.kill().await;
    // Another process's clock cannot be moved, so this downtime is real.
    tokio::time::sleep(Duration::from_millis(DOWN_MS.unsigned_abs())).await;
    server.restart().await;

    let after = table.bob.get(&table.path("")).await.ok();
    assert_eq!((remaining(&after, 0), &after["clock"]["running"]), (remaining(&before, 0), &json!(1)));
    stopwatch.assert_charge(600_000 - remaining(&after, 1), 0, DOWN_MS);
}

#[tokio::test]
async fn the_wait_for_a_slow_disk_is_charged_to_neither_seat() {
    let server = TestServer::alone().await;
    let stopwatch = Stopwatch::start();
    let table = under_way(&server, 60, 0).await;
    let mut socket = table.alice.socket().await;

    let lock = WriteLock::take(&server).await;
    deliver(&mut socket, &table, "Nf3").await;
    server.skip_seconds(100).await;
    lock.release().await;

    socket.expect("ok").await;
    let state = table.state().await;
    assert_has(&state, json!({"ply": 3, "result": null}));
    stopwatch.assert_charge(120_000 - remaining(&state, 0) - remaining(&state, 1), 0, 100_000);
}

#[tokio::test]
async fn a_move_that_arrived_in_time_beats_the_flag_however_long_it_then_waits() {
    let server = TestServer::alone().await;
    let table = under_way(&server, 60, 0).await;
    let mut socket = table.alice.socket().await;

    let lock = WriteLock::take(&server).await;
    socket.send(json!({"type": "chat", "match_id": table.id, "text": "this keeps the room busy"})).await;
    deliver(&mut socket, &table, "Nf3").await;
    server.skip_seconds(100).await;
    lock.release().await;

    socket.expect("ok").await;
    assert_has(&table.state().await, json!({"ply": 3, "result": null}));
}

#[tokio::test]
async fn after_an_outage_in_move_56_every_move_is_there_and_nobody_has_lost_on_time() {
    let server = TestServer::start().await;
    let mut settings = timed(120, 0);
    settings["game"] = "tic_tac_toe".into();
    settings["options"] = json!({"size": 19});
    let table = server.table_with(settings).await;
    let cells: Vec<_> = (0..56).map(|cell| format!("{},{}", cell / 19, cell % 19)).collect();
    let moves: Vec<_> = cells.iter().map(String::as_str).collect();
    let before = remaining(&table.play(&moves[..54]).await, 1);
    let unstarted = Table::seat(&table.alice, &table.bob, timed(120, 0)).await;
    let stopwatch = Stopwatch::start();
    table.play(&moves[54..55]).await;

    let lock = WriteLock::take(&server).await;
    let outage = Stopwatch::start();
    table.bob.play_at(&table.id, moves[55], 55).await.refused("unavailable");
    server.skip_seconds(600).await;
    let outage_ms = outage.elapsed_ms();
    lock.release().await;
    eventually("the server to be ready", async || server.fetch("/readyz").await.status == 200).await;

    let after = table.bob.play_at(&table.id, moves[55], 55).await.ok();
    stopwatch.assert_charge(before - remaining(&after, 1), 0, outage_ms);
    assert_eq!(unstarted.state().await["status"], "in_progress");
    let _server = server.restart().await;
    let state = table.state().await;
    assert_eq!(each(&state["moves"], "move"), moves);
    assert_has(&state, json!({"result": null, "clock": {"running": 0}}));
}

#[tokio::test]
async fn a_flag_that_comes_due_in_an_outage_falls_only_once_the_time_has_been_played() {
    let server = TestServer::start().await;
    let table = under_way(&server, 60, 0).await;

    let lock = WriteLock::take(&server).await;
    server.skip_seconds(100).await;
    eventually("the outage to be noticed", async || server.fetch("/readyz").await.status == 503).await;
    lock.release().await;
    eventually("the server to be ready", async || server.fetch("/readyz").await.status == 200).await;

    eventually("the clock to run", async || table.state().await["clock"]["running"] == 0).await;
    assert_has(&table.state().await, json!({"result": null}));
    server.skip_seconds(60).await;
    assert_eq!(ended_unasked(&server, &table.id, "completed").await["result"]["reason"], "timeout");
}

#[tokio::test]
async fn time_in_which_the_room_waits_for_another_write_is_given_back() {
    let server = TestServer::start().await;
    let table = under_way(&server, 60, 0).await;
    let mut socket = table.bob.socket().await;
    let before = remaining(&table.state().await, 0);
    let began = std::time::Instant::now();

    let lock = WriteLock::take(&server).await;
    socket.send(json!({"type": "offer", "id": "offer", "match_id": table.id, "kind": "draw"})).await;
    socket.ping().await.ok();
    // A stall is told by real time, which cannot be skipped.
    tokio::time::sleep(std::time::Duration::from_millis(700)).await;
    lock.release().await;

    let charged = before - remaining(&table.state().await, 0);
    assert!(charged < began.elapsed().as_millis() as i64 - 300, "charged {charged} ms");
}
