//! Watchers whose rights change while they watch.

use serde_json::json;

use crate::harness::{TestServer, each};

#[tokio::test]
async fn sitting_down_brings_the_players_chat_and_the_end_brings_the_spectators() {
    let server = TestServer::start().await;
    let (alice, bob, carol) = (server.player("alice").await, server.player("bob").await, server.player("carol").await);
    let id = alice.create_match(json!({"game": "chess"})).await;
    alice.say(&id, "hello").await.created();
    let mut socket = bob.socket().await;
    assert_eq!(socket.watch(&id).await["chat"], json!([]));

    bob.join(&id).await.ok();
    socket.expect("updated").await;
    assert_eq!(each(&socket.expect("snapshot").await["chat"], "text"), ["hello"]);

    carol.say(&id, "a bold opening").await.created();
    alice.resign(&id).await.ok();
    socket.expect("updated").await;
    assert_eq!(each(&socket.expect("snapshot").await["chat"], "text"), ["hello", "a bold opening"]);
}

#[tokio::test]
async fn signing_in_resends_more_snapshots_than_the_outbox_holds() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let mut socket = server.socket().await;
    let mut talker = alice.socket().await;
    let long_message = "𝄞".repeat(500);
    for _ in 0..12 {
        let id = alice.create_match(json!({"game": "chess"})).await;
        for _ in 0..50 {
            talker.say(&id, &long_message).await.ok();
        }
        socket.watch(&id).await;
    }

    socket.ask(json!({"type": "auth", "token": alice.token})).await.ok();

    for _ in 0..12 {
        assert_eq!(each(&socket.expect("snapshot").await["chat"], "text").len(), 50);
    }
}
