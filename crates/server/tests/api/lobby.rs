//! Following the lobby, and one's own matches, from elsewhere.

use serde_json::{Value, json};

use crate::clocks::timed;
use crate::harness::{Socket, TestServer, array, assert_has, each};

/// Reads on until a frame has this part, and it is as wanted.
async fn next_part(socket: &mut Socket, part: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
    loop {
        let frame = socket.expect("lobby").await;
        if !frame[part].is_null() && is_wanted(&frame[part]) {
            return frame[part].clone();
        }
    }
}

#[tokio::test]
async fn the_lobby_is_sent_whole_and_then_as_it_changes() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let mut socket = alice.socket().await;
    socket.ask(json!({"type": "watch_lobby"})).await.ok();
    assert_has(
        &socket.expect("lobby").await,
        json!({"open": {"items": []}, "live": [], "queues": [], "online": {"players": [{"name": "alice"}]}}),
    );

    let id = alice.create_match(json!({"game": "chess"})).await;
    alice.create_match(json!({"game": "chess", "visibility": "unlisted"})).await;
    let open = next_part(&mut socket, "open", |open| !array(&open["items"]).is_empty()).await;
    assert_has(&open, json!({"items": [{"id": id}], "online": [alice.id], "next_cursor": null}));

    bob.join(&id).await.ok();
    assert_eq!(each(&next_part(&mut socket, "live", |_| true).await, "id"), [&id]);

    bob.post("/queue", timed(180, 2)).await.created();
    let queues = next_part(&mut socket, "queues", |_| true).await;
    assert_has(&queues, json!([{"game": "chess", "clock": {"initial_ms": 180_000}, "rated": true, "waiting": 1}]));
    bob.delete("/queue").await.expect_status(204);
    assert_eq!(next_part(&mut socket, "queues", |_| true).await, json!([]));
}

#[tokio::test]
async fn a_player_is_online_while_they_have_a_socket() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    assert_eq!(server.get("/players/alice").await.ok()["online"], false);

    let _socket = alice.socket().await;

    assert_eq!(server.get("/players/alice").await.ok()["online"], true);
}

#[tokio::test]
async fn a_passive_watcher_gets_every_event_and_is_neither_at_the_board_nor_a_spectator() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let mut socket = table.alice.socket().await;
    socket.watch(&table.id).await;

    socket.ask(json!({"type": "watch", "match_id": table.id, "passive": true})).await.ok();

    assert_has(
        &socket.expect("snapshot").await,
        json!({"spectators": 0, "match": {"seats": [{"connected": false}, {}]}}),
    );
    table.bob.say(&table.id, "for the players").await.created();
    table.play(&["e4"]).await;
    assert_eq!(socket.expect("moved").await["move"], "e2e4");
    assert_has(&socket.watch(&table.id).await, json!({"spectators": 0, "match": {"seats": [{"connected": true}, {}]}}));
}
