//! Nodes that die, freeze or are stopped.

use std::time::Instant;

use serde_json::json;

use super::{Cluster, charged_to_white, hear_ply, insist, node, watching};
use crate::harness::{Database, FOOLS_MATE, Nats, Process, array, assert_has, each, eventually, text};
use crate::reviews::fake_engine::FakeEngine;

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_dead_nodes_timed_match_goes_on_unasked_and_the_gap_is_charged_to_nobody() {
    let mut cluster = Cluster::of(2).await;
    let began = Instant::now();
    let (table, owner) = cluster.timed_game().await;

    cluster.nodes[owner].kill().await;
    let killed = Instant::now();
    cluster.moved_from(owner, &table.id).await;
    let gap = killed.elapsed();

    let state = table.alice.play_at(&table.id, "Nf3", 2).await.ok();
    assert_eq!(each(&state["moves"], "notation"), ["e4", "e5", "Nf3"]);
    assert!(charged_to_white(&state) < (began.elapsed() - gap).as_millis() as i64 + 1_000, "{state}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn watchers_and_polls_on_other_nodes_outlast_the_owner() {
    let mut cluster = Cluster::of(3).await;
    let (table, owner) = cluster.timed_game().await;
    let mut socket = watching(&table.bob, &table.id).await;
    let path = table.path(&format!("?after={}&wait=50", table.state().await["seq"]));

    let (polled, ()) = tokio::join!(table.bob.get(&path), async {
        cluster.nodes[owner].kill().await;
        assert_has(&socket.expect("snapshot").await["match"], json!({"ply": 2, "seats": [{}, {"connected": true}]}));
        table.alice.play(&table.id, "Nf3").await.ok();
    });

    assert_eq!(polled.ok()["ply"], 3);
    hear_ply(&mut socket, 3).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_node_frozen_past_its_lease_neither_takes_nor_shows_what_its_successor_lacks() {
    let cluster = Cluster::of(2).await;
    let (table, owner) = cluster.timed_game().await;
    let frozen = &cluster.nodes[owner];
    let alice_there = table.alice.at(frozen);
    let mut socket_there = watching(&alice_there, &table.id).await;

    frozen.freeze().await;
    socket_there.send(json!({"id": "late", "type": "move", "match_id": table.id, "move": "a3", "ply": 2})).await;
    insist(&table.alice, &table.id, "Nf3", 2).await;
    frozen.signal("CONT").await;

    let (mut is_refused, mut has_caught_up) = (false, false);
    while !is_refused || !has_caught_up {
        let frame = socket_there.any().await;
        assert!(frame["type"] != "ok" && frame["type"] != "moved", "{frame}");
        is_refused |= frame["id"] == "late";
        has_caught_up |= frame["match"]["ply"] == 3;
    }
    assert_eq!(each(&alice_there.get(&table.path("")).await.ok()["moves"], "notation"), ["e4", "e5", "Nf3"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_command_whose_reply_is_lost_is_not_sent_again() {
    let cluster = Cluster::of(2).await;
    let (table, owner) = cluster.timed_game().await;
    table.state().await;

    cluster.nodes[owner].freeze().await;
    table.alice.say(&table.id, "once").await.refused("unavailable");
    cluster.nodes[owner].signal("CONT").await;
    insist(&table.alice, &table.id, "Nf3", 2).await;

    let said = table.alice.say(&table.id, "afterwards").await.created();
    let chat = table.alice.get(&table.path("/chat")).await.ok();
    assert!(array(&chat["items"]).len() <= 2 && said["n"] == array(&chat["items"]).len(), "{chat}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_node_that_is_told_to_stop_hands_its_rooms_over_first() {
    let mut cluster = Cluster::of(2).await;
    let (table, owner) = cluster.timed_game().await;
    let mut socket = watching(&table.alice, &table.id).await;
    let charged = charged_to_white(&table.state().await);

    cluster.nodes[owner].signal("TERM").await;
    let snapshot = socket.expect("snapshot").await;
    socket.play(&table.id, "Nf3").await.ok();

    assert!(charged_to_white(&snapshot["match"]) >= charged, "{snapshot}");
    assert!(cluster.nodes[owner].exited().await.success());
    assert_eq!(cluster.database.count("writers").await, 1);
    assert!(!cluster.nodes[1 - owner].log().contains("lease ran out"));
    assert!(!cluster.nodes[owner].log().contains("failed"), "{}", cluster.nodes[owner].log());
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn the_queue_moves_and_an_old_ticket_is_clearly_gone() {
    let mut cluster = Cluster::of(3).await;
    let (alice, bob) = (cluster.nodes[1].player("alice").await, cluster.nodes[2].player("bob").await);
    let ticket = alice.post("/queue", json!({"game": "chess"})).await.created();
    let path = format!("/queue/{}?wait=50", text(&ticket["id"]));

    let (polled, ()) = tokio::join!(alice.get(&path), cluster.nodes[0].kill());

    polled.refused("not_found");
    assert_eq!(alice.post("/queue", json!({"game": "chess"})).await.created()["status"], "waiting");
    assert_eq!(bob.post("/queue", json!({"game": "chess"})).await.created()["status"], "matched");
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_built_in_bot_plays_on_at_the_next_node() {
    let mut cluster = Cluster::of(2).await;
    let alice = cluster.nodes[0].player("alice").await;
    let id = alice.create_match(json!({"game": "chess", "bot_level": 5, "clock": {"initial_ms": 600_000}})).await;
    let owner = cluster.owner(&id).await.unwrap();
    let alice = alice.at(&cluster.nodes[1 - owner]);
    alice.play(&id, "e4").await.ok();

    cluster.nodes[owner].kill().await;

    cluster.moved_from(owner, &id).await;
    eventually("the bot's move", async || alice.get(&format!("/matches/{id}")).await.ok()["ply"] == 2).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_single_server_takes_over_from_a_dead_cluster_and_gives_way_to_a_new_one() {
    let mut cluster = Cluster::of(2).await;
    let (table, _) = cluster.timed_game().await;
    for node in &mut cluster.nodes {
        node.kill().await;
    }

    let mut single = Process::on(&cluster.database.url(), &[]).await;
    table.alice.at(&single).play_at(&table.id, "Nf3", 2).await.ok();
    single.kill().await;
    cluster.nodes[0].restart().await;

    assert_eq!(table.bob.at(&cluster.nodes[0]).play_at(&table.id, "Nc6", 3).await.ok()["ply"], 4);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_dead_nodes_review_is_done_by_another() {
    let (nats, database, engine) = (Nats::start().await, Database::postgres().await, FakeEngine::new("held"));
    let mut first = Process::on(&database.url(), &["--nats-url", &nats.url(), "--uci-engine", engine.path()]).await;
    let table = first.table("chess").await;
    table.play(&FOOLS_MATE).await;
    let path = table.path("/review");
    table.alice.post(&path, json!({})).await.ok();
    eventually("the review to start", async || first.get(&path).await.ok()["status"] == "running").await;
    let second = node(&database, &nats).await;

    first.kill().await;
    engine.release();

    assert_has(&second.get(&format!("{path}?wait=25")).await.ok(), json!({"status": "done", "engine": "Boardhall"}));
}
