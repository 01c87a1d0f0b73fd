//! Matches that nobody visits leave memory, and are loaded when someone does.

use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio::time::{Instant, sleep_until};

use crate::harness::{Table, TestServer, assert_has, each, eventually};

const IDLE_SECONDS: u64 = 30;

/// Within a few milliseconds of when a room last used at `used` leaves; `index` picks how many.
fn around_leaving(used: Instant, index: u64) -> Instant {
    used + Duration::from_millis(IDLE_SECONDS * 1000 - 8 + index % 10)
}

#[tokio::test]
async fn a_thousand_unvisited_matches_leave_memory_and_can_still_be_found_and_joined() {
    let server = TestServer::with_flags(&["--max-matches", "1000"]).await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let at_rest = server.rooms().await;
    let creations = stream::iter(0..1000).map(|_| alice.create_match(json!({"game": "tic_tac_toe"})));
    let ids: Vec<String> = creations.buffered(25).collect().await;
    assert!(server.rooms().await > at_rest + 500, "the count must see the rooms");

    server.skip_seconds(IDLE_SECONDS + 1).await;

    eventually("the rooms to leave", async || server.rooms().await <= at_rest).await;
    assert_eq!(server.pages("/matches?status=waiting&limit=100").await.concat().len(), 1000);
    assert!(server.rooms().await < at_rest + 10, "listing loaded rooms");
    for id in ids.iter().step_by(100) {
        assert_eq!(bob.join(id).await.ok()["status"], "in_progress");
    }
}

#[tokio::test]
async fn a_game_that_left_memory_goes_on_with_its_history_and_chat() {
    let server = TestServer::with_flags(&["--fold-seconds", "86400"]).await;
    let table = server.table("chess").await;
    table.play(&["Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1"]).await;
    table.alice.say(&table.id, "back soon").await.created();

    server.skip_seconds(IDLE_SECONDS + 1).await;
    eventually("the room to fold as it leaves", async || server.database().count("journal").await == 0).await;

    assert_eq!(table.bob.say(&table.id, "at last").await.created()["n"], 2);
    assert_has(&table.play(&["Ng8"]).await, json!({"ply": 8, "result": {"reason": "repetition"}}));
}

#[tokio::test]
async fn a_join_that_meets_the_room_leaving_is_seated() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let mut waiting = Vec::new();
    for index in 0..30 {
        waiting.push((alice.create_match(json!({"game": "chess"})).await, around_leaving(Instant::now(), index)));
    }

    server.skip_seconds(waiting[0].1.duration_since(Instant::now()).as_secs()).await;
    join_all(waiting.iter().map(async |(id, leaving)| {
        sleep_until(*leaving).await;
        bob.join(id).await.ok();
    }))
    .await;

    let server = server.restart().await;
    for (id, _) in waiting {
        assert_eq!(server.get(&format!("/matches/{id}")).await.ok()["seats"][1]["player"]["id"], bob.id);
    }
}

#[tokio::test]
async fn a_move_that_meets_the_room_folding_to_leave_is_played_once() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let mut tables = Vec::new();
    for index in 0..30 {
        let table = Table::seat(&alice, &bob, json!({"game": "connect_four"})).await;
        alice.play(&table.id, "3").await.ok();
        tables.push((table, around_leaving(Instant::now(), index)));
    }

    server.skip_seconds(tables[0].1.duration_since(Instant::now()).as_secs()).await;
    join_all(tables.iter().map(async |(table, leaving)| {
        sleep_until(*leaving).await;
        bob.play(&table.id, "4").await.ok();
    }))
    .await;

    let _server = server.restart().await;
    for (table, _) in tables {
        assert_eq!(each(&table.state().await["moves"], "move"), ["3", "4"]);
    }
}
