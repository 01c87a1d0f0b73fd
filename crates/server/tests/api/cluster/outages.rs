//! NATS going away, for every node or for one.

use std::time::Instant;

use serde_json::json;

use super::{Cluster, charged_to_white, hear_ply, insist, node, watching};
use crate::harness::{Database, Nats, eventually};

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn without_nats_other_nodes_are_unavailable_and_clocks_stand_until_it_heals() {
    let mut cluster = Cluster::of(2).await;
    let began = Instant::now();
    let (table, owner) = cluster.timed_game().await;
    let mut socket = watching(&table.bob, &table.id).await;

    cluster.nats.kill().await;
    let killed = Instant::now();
    for _ in 0..2 {
        table.alice.play(&table.id, "Nf3").await.refused("unavailable");
    }
    assert_eq!(table.alice.at(&cluster.nodes[owner]).get(&table.path("")).await.ok()["ply"], 2);
    table.alice.create_match(json!({"game": "tic_tac_toe"})).await;
    let gap = killed.elapsed();
    cluster.nats.restart().await;

    let state = insist(&table.alice, &table.id, "Nf3", 2).await;
    assert!(charged_to_white(&state) < (began.elapsed() - gap).as_millis() as i64 + 1_000, "{state}");
    hear_ply(&mut socket, 3).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn news_and_revocations_that_an_outage_held_up_arrive_afterwards() {
    let mut cluster = Cluster::of(2).await;
    let (alice, bob) = (cluster.nodes[0].player("alice").await, cluster.nodes[1].player("bob").await);
    let (mut alices, mut bobs) = (alice.at(&cluster.nodes[1]).socket().await, bob.socket().await);

    cluster.nats.kill().await;
    // Until the other node is missed, a new match may be sent its way.
    let mut id = None;
    eventually("an invitation", async || {
        let reply = alice.post("/matches", json!({"game": "chess", "invite": "bob"})).await;
        id = (reply.status != 503).then(|| reply.created()["id"].take());
        id.is_some()
    })
    .await;
    alice.delete("/sessions/current").await.expect_status(204);
    alice.at(&cluster.nodes[1]).get("/me").await.refused("unauthorized");
    cluster.nats.restart().await;

    assert_eq!(Some(bobs.expect("invited").await["match_id"].take()), id);
    assert_eq!(alices.closed().await, Some(1008));
    bobs.expect_nothing().await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_node_that_alone_loses_nats_gives_its_rooms_up_and_comes_back() {
    let ([first, mut second], database) = (Nats::pair().await, Database::postgres().await);
    let nodes = vec![node(&database, &first).await, node(&database, &second).await];
    let cluster = Cluster { nodes, nats: first, database };
    let alice = cluster.nodes[1].player("alice").await;
    let mut id = String::new();
    eventually("a match on the second node", async || {
        id = alice.create_match(json!({"game": "chess"})).await;
        cluster.owner(&id).await == Some(1)
    })
    .await;
    let bob = cluster.nodes[0].player("bob").await;

    second.kill().await;

    eventually("the first node to seat Bob", async || bob.join(&id).await.status == 200).await;
    assert_eq!(cluster.owner(&id).await, Some(0));
    cluster.nodes[1].fetch("/readyz").await.expect_status(503);
    second.restart().await;
    assert_eq!(insist(&alice, &id, "e4", 0).await["ply"], 1);
    eventually("readiness", async || cluster.nodes[1].fetch("/readyz").await.status == 200).await;
}
