//! Stopping in good order, and starting again on the same database.

use serde_json::{Value, json};

use crate::harness::{FOOLS_MATE, Table, TestServer, X_WINS, assert_has, each, number, text};

/// A match without what is not stored: who is connected.
fn stored(mut state: Value) -> Value {
    for seat in state["seats"].as_array_mut().unwrap() {
        seat["connected"].take();
    }
    state
}

#[tokio::test]
async fn matches_in_every_state_come_back_as_they_were() {
    let server = TestServer::start().await;
    let live = server.table("connect_four").await;
    let (alice, bob) = (&live.alice, &live.bob);
    let won = Table::seat(alice, bob, json!({"game": "tic_tac_toe", "rated": true})).await;
    let mated = Table::seat(alice, bob, json!({"game": "chess"})).await;
    let aborted = Table::seat(alice, bob, json!({"game": "chess"})).await;
    let before = [
        live.play(&["3", "3", "4"]).await,
        won.play(&X_WINS).await,
        mated.play(&FOOLS_MATE).await,
        bob.abort(&aborted.id).await.ok(),
        bob.post("/matches", json!({"game": "chess", "seat": 1})).await.created(),
    ];
    let (me, list) = (alice.get("/me").await.ok(), server.get("/matches").await.ok());

    let server = server.restart().await;

    for state in before {
        let after = server.get(&format!("/matches/{}", text(&state["id"]))).await.ok();
        assert_eq!(stored(after), stored(state));
    }
    assert_eq!(alice.get("/me").await.ok(), me);
    assert_eq!(server.get("/matches").await.ok(), list);
    server.post("/players", json!({"name": "ALICE"})).await.refused("name_taken");
}

#[tokio::test]
async fn play_goes_on_and_earlier_positions_still_count_for_repetition() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let seq = number(&table.play(&["Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1"]).await["seq"]);

    let server = server.restart().await;

    let mut socket = server.socket().await;
    assert_eq!(socket.watch(&table.id).await["seq"], seq);
    table.alice.play_at(&table.id, "Ng1", 6).await.ok();
    table.bob.play_at(&table.id, "Ng8", 7).await.ok();
    assert_has(&socket.expect("moved").await, json!({"seq": seq + 1, "result": {"reason": "repetition"}}));
}

#[tokio::test]
async fn both_chat_channels_go_on_counting() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let charlie = server.player("charlie").await;
    table.alice.say(&table.id, "one").await.created();
    table.bob.say(&table.id, "two").await.created();
    charlie.say(&table.id, "aside").await.created();

    let _server = server.restart().await;

    assert_eq!(table.alice.say(&table.id, "three").await.created()["n"], 3);
    assert_eq!(charlie.say(&table.id, "again").await.created()["n"], 2);
    let snapshot = table.bob.socket().await.watch(&table.id).await;
    assert_eq!(each(&snapshot["chat"], "text"), ["one", "two", "three"]);
}

#[tokio::test]
async fn sockets_are_closed_with_1012_and_tickets_are_forgotten() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let ticket = alice.post("/queue", json!({"game": "chess"})).await.created();
    let mut socket = alice.socket().await;
    socket.ping().await.ok();

    let (_server, code) = tokio::join!(server.restart(), async move { socket.closed().await });

    assert_eq!(code, Some(1012));
    alice.get(&format!("/queue/{}", text(&ticket["id"]))).await.refused("not_found");
}
