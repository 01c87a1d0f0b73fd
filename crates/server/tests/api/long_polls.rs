//! Playing with HTTP alone.

use std::pin::pin;

use serde_json::{Value, json};

use crate::harness::{TestServer, assert_has, assert_pending, number, text};

fn wait_for_change(state: &Value, seconds: u64) -> String {
    let id = text(&state["id"]);
    format!("/matches/{id}?after={}&wait={seconds}", state["seq"])
}

#[tokio::test]
async fn every_poll_wakes_on_the_next_move() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let before = table.state().await;
    let path = wait_for_change(&before, 50);
    let mut polls = [pin!(table.bob.get(&path)), pin!(server.get(&path))];
    for poll in &mut polls {
        assert_pending(poll).await;
    }

    table.play(&["e4"]).await;

    for poll in polls {
        assert_has(&poll.await.ok(), json!({"ply": 1, "seq": number(&before["seq"]) + 1}));
    }
}

#[tokio::test]
async fn a_poll_wakes_on_a_join_and_on_a_resignation_but_not_on_chat() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let id = alice.create_match(json!({"game": "chess"})).await;

    let path = wait_for_change(&alice.get(&format!("/matches/{id}")).await.ok(), 50);
    let mut poll = pin!(alice.get(&path));
    assert_pending(&mut poll).await;
    bob.join(&id).await.ok();
    let started = poll.await.ok();
    assert_eq!(started["status"], "in_progress");

    let path = wait_for_change(&started, 50);
    let mut poll = pin!(alice.get(&path));
    assert_pending(&mut poll).await;
    bob.say(&id, "sorry, I must go").await.created();
    assert_pending(&mut poll).await;
    bob.resign(&id).await.ok();
    assert_eq!(poll.await.ok()["status"], "completed");
}

#[tokio::test]
async fn a_client_that_is_behind_is_answered_at_once() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let path = wait_for_change(&table.state().await, 50);
    table.play(&["e4", "e5"]).await;

    assert_eq!(server.get(&path).await.ok()["ply"], 2);
}

#[tokio::test]
async fn a_wait_runs_out_with_the_unchanged_match_after_50_seconds_at_most() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let before = table.state().await;

    for (asked, expected) in [(10, 10..30), (3600, 50..70)] {
        let (reply, waited) = server.outwait(server.get(&wait_for_change(&before, asked))).await;

        assert_has(&reply.ok(), json!({"seq": before["seq"], "ply": 0}));
        assert!(expected.contains(&waited), "asked for {asked} s, and waited {waited} s");
    }
}
