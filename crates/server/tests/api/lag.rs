//! Lag is refunded as the server measures it, out of a capped allowance.
//! At ten minutes a side, the allowance starts at 3 s, gains 1 s a move, and holds 7 s at most.

use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::clocks::{Stopwatch, remaining, timed};
use crate::harness::{Socket, Table, TestServer, assert_has};

/// Has Alice watch from a socket whose first pong is this late.
async fn lagging(server: &TestServer, table: &Table, seconds: u64) -> Socket {
    let mut socket = table.alice.socket().await;
    // A round trip, by the end of which the server has sent its ping.
    server.fetch("/healthz").await.expect_status(200);
    server.skip_seconds(seconds).await;
    socket.answer_heartbeat().await;
    socket.watch(&table.id).await;
    socket
}

/// Bob moves, and Alice answers after `seconds`, of which `least_ms` to `most_ms` must be refunded.
async fn assert_refund(server: &TestServer, table: &Table, moves: [&str; 2], seconds: u64, refund_ms: (i64, i64)) {
    let (least_ms, most_ms) = refund_ms;
    let before = remaining(&table.state().await, 0);
    let stopwatch = Stopwatch::start();
    table.bob.play(&table.id, moves[0]).await.ok();
    server.skip_seconds(seconds).await;
    let after = remaining(&table.alice.play(&table.id, moves[1]).await.ok(), 0);
    stopwatch.assert_charge(before - after, seconds as i64 * 1000 - most_ms, least_ms);
}

async fn after_e4(server: &TestServer) -> Table {
    let table = server.table_with(timed(600, 0)).await;
    table.play(&["e4"]).await;
    table
}

#[tokio::test]
async fn the_lag_that_a_late_pong_shows_is_refunded() {
    let server = TestServer::start().await;
    let table = after_e4(&server).await;
    let _socket = lagging(&server, &table, 1).await;

    assert_refund(&server, &table, ["e5", "Nf3"], 5, (1000, 3000)).await;
}

#[tokio::test]
async fn a_refund_is_never_more_than_the_move_took() {
    let server = TestServer::start().await;
    let table = after_e4(&server).await;
    let _socket = lagging(&server, &table, 3).await;

    assert!(remaining(&table.play(&["e5", "Nf3"]).await, 0) <= 600_000);
}

#[tokio::test]
async fn delaying_pongs_gains_the_allowance_once_and_then_a_second_a_move() {
    let server = TestServer::start().await;
    let table = after_e4(&server).await;
    let _socket = lagging(&server, &table, 5).await;

    assert_refund(&server, &table, ["e5", "Nf3"], 5, (3000, 3000)).await;
    assert_refund(&server, &table, ["Nc6", "Bb5"], 5, (1000, 1000)).await;
    assert_refund(&server, &table, ["a6", "Ba4"], 5, (1000, 1000)).await;
}

#[tokio::test]
async fn an_unspent_allowance_stops_growing_at_seven_seconds() {
    let server = TestServer::start().await;
    let table = after_e4(&server).await;
    table.play(&["a6", "a3", "b6", "b3", "c6", "c3", "d6", "d3", "f6", "f3", "g6", "g3", "h6", "h3"]).await;
    let _socket = lagging(&server, &table, 12).await;

    assert_refund(&server, &table, ["a5", "a4"], 12, (7000, 7000)).await;
}

#[tokio::test]
async fn a_pong_that_answers_no_ping_earns_nothing() {
    let server = TestServer::start().await;
    let table = after_e4(&server).await;
    // The socket is never read, so the real ping stays unanswered.
    let mut socket = table.alice.socket().await;
    socket.send(json!({"type": "watch", "match_id": table.id})).await;
    server.skip_seconds(2).await;
    socket.send_message(Message::Pong("late".into())).await;

    assert_refund(&server, &table, ["e5", "Nf3"], 5, (0, 0)).await;
}

#[tokio::test]
async fn the_flag_waits_for_a_move_on_its_way_but_no_longer_than_the_allowance() {
    for (seconds, outcome) in [(600, json!({"result": null})), (603, json!({"result": {"reason": "timeout"}}))] {
        let server = TestServer::start().await;
        let table = after_e4(&server).await;
        let _socket = lagging(&server, &table, 10).await;
        let stopwatch = Stopwatch::start();
        table.play(&["e5"]).await;

        server.skip_seconds(seconds).await;

        let state = table.state().await;
        assert_eq!(remaining(&state, 0), 0);
        // On a stalled machine, the allowance too may have passed.
        if seconds == 603 || stopwatch.elapsed_ms() < 603_000 {
            assert_has(&state, outcome);
        }
    }
}
