//! Heartbeats and bounds: a socket that misbehaves is closed, and nobody else notices.

use futures_util::future::join_all;
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::harness::{Table, TestServer, assert_has};

const HEARTBEAT_SECONDS: u64 = 15;

#[tokio::test]
async fn a_silent_socket_is_dropped_and_one_that_answers_pings_is_kept() {
    let server = TestServer::start().await;
    let (mut silent, mut alive) = (server.socket().await, server.socket().await);
    silent.ping().await.ok();
    alive.ping().await.ok();

    for _ in 0..4 {
        server.skip_seconds(HEARTBEAT_SECONDS).await;
        alive.answer_heartbeat().await;
    }

    silent.closed().await;
    alive.ping().await.ok();
}

#[tokio::test]
async fn a_socket_survives_half_a_minute_of_silence() {
    let server = TestServer::start().await;
    let mut socket = server.socket().await;
    socket.ping().await.ok();

    server.skip_seconds(HEARTBEAT_SECONDS).await;
    server.skip_seconds(HEARTBEAT_SECONDS).await;

    socket.ping().await.ok();
}

#[tokio::test]
async fn a_frame_over_16_kib_closes_the_socket_with_1009() {
    let server = TestServer::start().await;
    let mut socket = server.socket().await;
    let ping_of = |bytes: usize| {
        let frame = r#"{"type": "ping", "id": "big"}"#;
        format!("{frame:bytes$}").into()
    };

    socket.send_message(ping_of(16 * 1024)).await;
    socket.expect("ok").await;
    socket.send_message(ping_of(16 * 1024 + 1)).await;

    assert_eq!(socket.closed().await, Some(1009));
}

#[tokio::test]
async fn a_frame_that_breaks_the_protocol_closes_the_socket_with_its_code() {
    let server = TestServer::start().await;
    for (data, code) in [(Data::Text, 1007), (Data::Reserved(3), 1002)] {
        let mut socket = server.socket().await;

        socket.send_message(Message::Frame(Frame::message(vec![0xFF], OpCode::Data(data), true))).await;

        assert_eq!(socket.closed().await, Some(code));
    }
}

#[tokio::test]
async fn a_burst_to_a_client_that_reads_all_arrives_in_order() {
    const BURST: usize = 500;
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let (mut writer, mut reader) = (table.alice.socket().await, table.bob.socket().await);
    reader.watch(&table.id).await;

    let write = async {
        for n in 1..=BURST {
            writer.send(json!({"type": "chat", "match_id": table.id, "text": n.to_string()})).await;
        }
    };
    let read = async {
        for n in 1..=BURST {
            assert_has(&reader.expect("chat").await, json!({"n": n, "text": n.to_string()}));
        }
    };
    tokio::join!(write, read);

    writer.expect_nothing().await;
}

#[tokio::test]
async fn a_client_that_stops_reading_is_closed_with_1013_and_nobody_waits_for_it() {
    // 8 MB in all: more than the server's outbox and the kernel's buffers hold together.
    const MATCHES: usize = 16;
    const MESSAGES: usize = 240;
    let message = "🐌".repeat(500);
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let mut stalled = bob.socket().await;
    let mut tables = Vec::new();
    for _ in 0..MATCHES {
        let table = Table::seat(&alice, &bob, json!({"game": "chess"})).await;
        stalled.watch(&table.id).await;
        tables.push(table);
    }

    join_all(tables.iter().map(async |table| {
        let mut healthy = alice.socket().await;
        healthy.watch(&table.id).await;
        for n in 1..=MESSAGES {
            healthy.say(&table.id, &message).await.ok();
            assert_eq!(healthy.expect("chat").await["n"], n);
        }
    }))
    .await;

    assert_eq!(stalled.closed().await, Some(1013));
}
