//! The WebSocket protocol: signing in, watching, the order of events, and answers.

use serde_json::json;
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::harness::{Socket, Table, TestServer, UNKNOWN_ID, assert_has, each, number};

#[tokio::test]
async fn a_browser_watches_at_once_and_plays_after_an_auth_frame() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let mut socket = server.socket().await;
    socket.watch(&table.id).await;

    socket.play(&table.id, "e4").await.refused("unauthorized");
    socket.say(&table.id, "hello").await.refused("unauthorized");
    socket.ask(json!({"type": "auth", "token": "made-up"})).await.refused("unauthorized");
    socket.ask(json!({"type": "auth", "token": table.alice.token})).await.ok();
    socket.play(&table.id, "e4").await.ok();

    assert_eq!(table.state().await["ply"], 1);
}

#[tokio::test]
async fn a_wrong_token_in_the_header_fails_the_handshake() {
    let server = TestServer::start().await;

    let outcome = Socket::connect(server.address(), Some("made-up")).await;

    assert!(matches!(outcome, Err(Error::Http(response)) if response.status() == 401));
}

#[tokio::test]
async fn a_spectator_sees_the_game_but_cannot_touch_it() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let mut socket = server.player("charlie").await.socket().await;
    socket.watch(&table.id).await;

    socket.play(&table.id, "e4").await.refused("forbidden");
    for kind in ["resign", "abort"] {
        socket.ask(json!({"type": kind, "match_id": table.id})).await.refused("forbidden");
    }
    table.play(&["d4"]).await;

    assert_has(&socket.expect("moved").await, json!({"ply": 1, "move": "d2d4"}));
}

#[tokio::test]
async fn events_follow_the_snapshot_one_seq_at_a_time() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let id = alice.create_match(json!({"game": "chess"})).await;
    let mut socket = server.socket().await;
    let snapshot = socket.watch(&id).await;
    let seq = number(&snapshot["seq"]);
    assert_has(&snapshot, json!({"match_id": id, "chat": [], "match": {"id": id, "seq": seq, "status": "waiting"}}));

    bob.join(&id).await.ok();
    let state = alice.play(&id, "e4").await.ok();
    // Neither a repeat nor a refusal is an event.
    alice.play_at(&id, "e4", 0).await.ok();
    bob.play(&id, "e4").await.refused("illegal_move");
    bob.resign(&id).await.ok();

    assert_has(
        &socket.expect("updated").await,
        json!({"seq": seq + 1, "cause": "joined", "match": {"status": "in_progress"}}),
    );
    assert_has(
        &socket.expect("moved").await,
        json!({
            "match_id": id, "seq": seq + 2, "ply": 1, "seat": 0, "move": "e2e4", "notation": "e4",
            "captured": null, "position": state["position"], "turn": 1, "in_check": false,
            "legal_moves": state["legal_moves"], "clock": null, "offers": state["offers"],
            "result": null,
        }),
    );
    assert_has(
        &socket.expect("updated").await,
        json!({"seq": seq + 3, "cause": "resigned", "match": {"result": {"winner": 0}}}),
    );
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn a_watch_begun_in_mid_play_misses_and_repeats_nothing() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let moves: Vec<&str> = "a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6".split(' ').collect();
    let arrivals = async {
        let mut watchers = Vec::new();
        for _ in 0..20 {
            let mut socket = server.socket().await;
            watchers.push((socket.watch(&table.id).await, socket));
        }
        watchers
    };

    let (end, watchers) = tokio::join!(table.play(&moves), arrivals);

    for (snapshot, mut socket) in watchers {
        let seen = number(&snapshot["match"]["ply"]);
        for (seq, ply) in (number(&snapshot["seq"]) + 1..=number(&end["seq"])).zip(seen + 1..) {
            assert_has(&socket.expect("moved").await, json!({"seq": seq, "ply": ply}));
        }
        socket.expect_nothing().await;
    }
}

#[tokio::test]
async fn watching_again_resumes_without_doubling_events() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    table.bob.socket().await.watch(&table.id).await;
    table.play(&["e4", "e5"]).await;

    let mut socket = table.bob.socket().await;
    for _ in 0..2 {
        let snapshot = socket.watch(&table.id).await;
        assert_eq!(each(&snapshot["match"]["moves"], "notation"), ["e4", "e5"]);
    }
    table.play(&["Nf3", "Nc6"]).await;

    assert_eq!(socket.expect("moved").await["ply"], 3);
    assert_eq!(socket.expect("moved").await["ply"], 4);
}

#[tokio::test]
async fn one_socket_carries_several_matches_until_it_unwatches() {
    let server = TestServer::start().await;
    let chess = server.table("chess").await;
    let discs = Table::seat(&chess.alice, &chess.bob, json!({"game": "connect_four"})).await;
    let mut socket = server.socket().await;
    socket.watch(&chess.id).await;
    socket.watch(&discs.id).await;

    chess.play(&["e4"]).await;
    assert_eq!(socket.expect("moved").await["match_id"], chess.id);
    socket.ask(json!({"type": "unwatch", "match_id": chess.id})).await.ok();
    chess.play(&["e5"]).await;
    discs.play(&["3"]).await;

    assert_eq!(socket.expect("moved").await["match_id"], discs.id);
}

#[tokio::test]
async fn ok_follows_the_events_and_echoes_a_string_or_number_id() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let (id, mut socket) = (&table.id, table.alice.socket().await);

    for (frame, event) in [
        (json!({"id": "w", "type": "watch", "match_id": id}), "snapshot"),
        (json!({"id": 70, "type": "move", "match_id": id, "move": "e4", "ply": 0}), "moved"),
        (json!({"id": "70", "type": "chat", "match_id": id, "text": "oops"}), "chat"),
        (json!({"id": 0, "type": "abort", "match_id": id}), "updated"),
    ] {
        socket.send(frame.clone()).await;
        socket.expect(event).await;
        assert_eq!(socket.expect("ok").await["id"], frame["id"]);
    }
    socket.expect_nothing().await;
}

#[tokio::test]
async fn a_frame_without_an_id_is_answered_only_on_error() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let mut socket = table.alice.socket().await;

    for played in ["e4", "d4"] {
        socket.send(json!({"type": "move", "match_id": table.id, "move": played})).await;
    }

    assert_eq!(socket.expect("error").await["code"], "not_your_turn");
    socket.expect_nothing().await;
    assert_eq!(each(&table.state().await["moves"], "notation"), ["e4"]);
}

#[tokio::test]
async fn commands_are_refused_as_over_http() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let (id, mut socket) = (&table.id, table.alice.socket().await);

    socket.play(id, "b1b3").await.refused("illegal_move").naming("knight");
    socket.ask(json!({"type": "move", "match_id": id, "move": "e4", "ply": 4})).await.refused("stale_move");
    socket.ask(json!({"type": "watch", "match_id": UNKNOWN_ID})).await.refused("not_found");
    socket.ask(json!({"type": "resign", "match_id": id})).await.ok();
    socket.play(id, "e4").await.refused("not_in_progress");
}

#[tokio::test]
async fn a_bad_frame_is_explained_and_leaves_the_socket_open() {
    let server = TestServer::start().await;
    let mut socket = server.player("alice").await.socket().await;

    for (frame, cause) in [
        (json!({}), "type"),
        (json!({"type": "dance"}), "dance"),
        (json!({"type": "watch"}), "match_id"),
        (json!({"type": "move", "match_id": UNKNOWN_ID, "move": "e4", "plie": 0}), "plie"),
    ] {
        socket.ask(frame).await.refused("invalid_request").naming(cause);
    }
    for message in [Message::text("{"), Message::text("[]"), Message::text(""), Message::binary(vec![0xff])] {
        socket.send_message(message).await;
        assert_eq!(socket.expect("error").await["code"], "invalid_request");
    }

    socket.expect_nothing().await;
}
