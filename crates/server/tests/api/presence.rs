//! Who is at the board, and how many are looking on.

use futures_util::future::{join, join_all};
use serde_json::{Value, json};

use crate::harness::{Client, Socket, TestServer, array, assert_has, eventually};

/// Reads `presence` frames up to one that says this, and returns how many that took.
async fn until_presence(socket: &mut Socket, connected: &[bool], spectators: usize) -> usize {
    let mut frames = 0;
    loop {
        let frame = socket.expect("presence").await;
        frames += 1;
        if frame["connected"] == json!(connected) && frame["spectators"] == spectators {
            return frames;
        }
    }
}

async fn watching(client: &Client, id: &str) -> Socket {
    let mut socket = client.socket().await;
    socket.watch(id).await;
    socket
}

fn connected(state: &Value) -> Vec<bool> {
    array(&state["seats"]).iter().map(|seat| seat["connected"] == true).collect()
}

#[tokio::test]
async fn arrivals_and_departures_are_announced_without_changing_seq() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let before = table.state().await;
    let mut alice = watching(&table.alice, &table.id).await;

    let (bob, mut spectator) = (watching(&table.bob, &table.id).await, watching(&server, &table.id).await);
    until_presence(&mut alice, &[true, true], 1).await;
    assert_eq!(connected(&server.get("/matches").await.ok()["items"][0]), [true, true]);

    drop(bob);
    until_presence(&mut alice, &[true, false], 1).await;
    until_presence(&mut spectator, &[true, false], 1).await;
    spectator.ask(json!({"type": "unwatch", "match_id": table.id})).await.ok();
    until_presence(&mut alice, &[true, false], 0).await;

    assert_eq!(table.state().await["seq"], before["seq"]);
}

#[tokio::test]
async fn two_who_join_and_connect_at_once_are_both_seated_and_both_shown() {
    let server = TestServer::start().await;
    let (ann, ben, cat) = (server.player("ann").await, server.player("ben").await, server.player("cat").await);
    let id = ann.create_match(json!({"game": "tic_tac_toe", "options": {"size": 5, "players": 3}})).await;

    for reply in join_all([ben.join(&id), cat.join(&id)]).await {
        reply.ok();
    }
    let mut sockets = [ben.socket().await, cat.socket().await];
    let snapshots = join_all(sockets.iter_mut().map(|socket| socket.watch(&id))).await;

    for (socket, snapshot) in sockets.iter_mut().zip(snapshots) {
        assert_eq!(snapshot["match"]["status"], "in_progress");
        if connected(&snapshot["match"]) != [false, true, true] {
            until_presence(socket, &[false, true, true], 0).await;
        }
    }
    assert_eq!(connected(&server.get(&format!("/matches/{id}")).await.ok()), [false, true, true]);
}

#[tokio::test]
async fn several_tabs_all_follow_and_play_and_the_seat_is_connected_until_the_last_leaves() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let (mut first, mut second) = join(watching(&table.alice, &table.id), watching(&table.alice, &table.id)).await;

    first.play(&table.id, "e4").await.ok();
    second.play(&table.id, "d4").await.refused("not_your_turn");
    table.play(&["e5"]).await;
    second.play(&table.id, "Nf3").await.ok();
    for tab in [&mut first, &mut second] {
        for notation in ["e4", "e5", "Nf3"] {
            assert_eq!(tab.expect("moved").await["notation"], notation);
        }
    }

    first.ask(json!({"type": "unwatch", "match_id": table.id})).await.ok();
    let mut spectator = server.socket().await;
    assert_eq!(connected(&spectator.watch(&table.id).await["match"]), [true, false]);
    drop(second);
    until_presence(&mut spectator, &[false, false], 1).await;
}

#[tokio::test]
async fn a_spectator_who_sits_down_or_signs_in_is_counted_as_a_player() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let id = alice.create_match(json!({"game": "chess"})).await;
    let mut browser = watching(&server, &id).await;
    let mut socket = watching(&bob, &id).await;

    bob.join(&id).await.ok();
    socket.expect("updated").await;
    until_presence(&mut socket, &[false, true], 1).await;

    browser.ask(json!({"type": "auth", "token": alice.token})).await.ok();
    until_presence(&mut socket, &[true, true], 0).await;
}

#[tokio::test]
async fn a_crowd_arriving_is_announced_in_a_few_frames() {
    const CROWD: usize = 100;
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let mut alice = watching(&table.alice, &table.id).await;
    let mut crowd = join_all((0..CROWD).map(|_| server.socket())).await;

    join_all(crowd.iter_mut().map(|socket| socket.watch(&table.id))).await;

    let frames = until_presence(&mut alice, &[true, false], CROWD).await;
    assert!(frames <= CROWD / 4, "{frames} frames");
}

#[tokio::test]
async fn a_socket_that_vanishes_without_closing_is_gone_after_missing_its_heartbeats() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let _silent = watching(&table.bob, &table.id).await;
    assert_eq!(connected(&table.state().await), [false, true]);

    for _ in 0..4 {
        server.skip_seconds(15).await;
    }

    eventually("Bob to be gone", async || connected(&table.state().await) == [false, false]).await;
}

#[tokio::test]
async fn a_poll_shows_as_connected_until_its_client_hangs_up() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let mut alice = watching(&table.alice, &table.id).await;
    let path = table.path(&format!("?after={}&wait=50", table.state().await["seq"]));

    tokio::select! {
        reply = table.bob.get(&path) => panic!("the poll did not wait: {reply:?}"),
        _ = until_presence(&mut alice, &[true, true], 0) => {}
    }

    until_presence(&mut alice, &[true, false], 0).await;
}

#[tokio::test]
async fn a_move_sent_again_from_a_new_socket_changes_nothing_and_the_game_goes_on() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let frame = |played, ply| json!({"type": "move", "match_id": table.id, "move": played, "ply": ply});
    watching(&table.alice, &table.id).await.ask(frame("e4", 0)).await.ok();
    table.play(&["e5"]).await;
    let mut socket = watching(&table.alice, &table.id).await;

    socket.ask(frame("e4", 0)).await.ok();
    socket.ask(frame("d4", 0)).await.refused("stale_move");
    socket.expect_nothing().await;

    socket.ask(frame("d4", 2)).await.ok();
    assert_has(&socket.expect("moved").await, json!({"ply": 3, "notation": "d4"}));
}
