//! More spectators than a room serves in one turn. Each still gets every frame, in order.

use futures_util::future::{join, join_all};
use serde_json::json;

use crate::harness::{Client, FOOLS_MATE, Socket, TestServer, assert_has};

const CROWD: usize = 100;

async fn crowd(server: &Client, id: &str) -> Vec<Socket> {
    let watch = async |_| {
        let mut socket = server.socket().await;
        socket.watch(id).await;
        socket
    };
    join_all((0..CROWD).map(watch)).await
}

#[tokio::test]
async fn each_of_a_crowd_gets_the_moves_and_its_own_chat_in_order() {
    let server = TestServer::start().await;
    let (table, fan) = (server.table("chess").await, server.player("fan").await);
    let (mut sockets, mut admin) = (crowd(&server, &table.id).await, server.admin().socket().await);
    admin.watch(&table.id).await;

    table.play(&FOOLS_MATE[..1]).await;
    table.alice.say(&table.id, "between us").await.created();
    fan.say(&table.id, "oh dear").await.created();
    table.play(&FOOLS_MATE[1..]).await;

    for socket in &mut sockets {
        assert_eq!(socket.expect("moved").await["ply"], 1);
        assert_eq!(socket.expect("chat").await["text"], "oh dear");
        for ply in 2..=4 {
            assert_eq!(socket.expect("moved").await["ply"], ply);
        }
    }
    admin.expect("moved").await;
    assert_eq!(admin.expect("chat").await["text"], "between us");
}

#[tokio::test]
async fn a_crowd_that_leaves_and_returns_during_play_sees_no_gap_and_nothing_twice() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let mut sockets = crowd(&server, &table.id).await;
    let first_seq = table.state().await["seq"].as_u64().unwrap();
    let come_and_go = async |socket: &mut Socket| {
        for kind in ["unwatch", "watch", "watch"] {
            socket.send(json!({"type": kind, "match_id": table.id})).await;
        }
        let (mut seq, mut snapshots) = (first_seq, 0);
        while seq < first_seq + 4 || snapshots < 2 {
            let frame = socket.any().await;
            let Some(next) = frame["seq"].as_u64() else { continue };
            snapshots += usize::from(frame["type"] == "snapshot");
            assert!(if frame["type"] == "snapshot" { next >= seq } else { next == seq + 1 }, "{frame} after {seq}");
            seq = next;
        }
        socket.expect_nothing().await;
    };

    join(table.play(&FOOLS_MATE), join_all(sockets.iter_mut().map(come_and_go))).await;
}

#[tokio::test]
async fn one_of_a_crowd_hears_their_own_message_before_its_ok_and_can_take_a_seat() {
    let server = TestServer::start().await;
    let (host, guest) = (server.player("host").await, server.player("guest").await);
    let id = host.create_match(json!({"game": "chess"})).await;
    let (_sockets, mut socket) = (crowd(&server, &id).await, guest.socket().await);
    socket.watch(&id).await;

    socket.send(json!({"type": "chat", "id": 7, "match_id": id, "text": "me next"})).await;
    socket.expect("chat").await;
    socket.expect("ok").await;
    guest.join(&id).await.ok();
    host.play(&id, "e4").await.ok();

    assert_has(&socket.expect("updated").await["match"], json!({"status": "in_progress"}));
    socket.expect("moved").await;
    socket.expect_nothing().await;
}

#[tokio::test]
async fn a_player_who_stops_watching_passively_in_a_crowd_gets_no_event_twice() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let (_sockets, mut socket) = (crowd(&server, &table.id).await, table.alice.socket().await);
    socket.ask(json!({"type": "watch", "match_id": table.id, "passive": true})).await.ok();
    let mut seq = socket.expect("snapshot").await["seq"].as_u64().unwrap();

    socket.send(json!({"type": "move", "match_id": table.id, "move": "e4"})).await;
    socket.ask(json!({"type": "watch", "match_id": table.id})).await.ok();
    table.bob.play(&table.id, "e5").await.ok();

    let last = seq + 2;
    while seq < last {
        let frame = socket.any().await;
        let Some(next) = frame["seq"].as_u64() else { continue };
        assert!(frame["type"] == "snapshot" || next == seq + 1, "{frame} after {seq}");
        seq = next;
    }
}
