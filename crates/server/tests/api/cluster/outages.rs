//! NATS going away, for every node or for one, and one node losing its database.

use std::time::Instant;

use serde_json::json;

use super::{CLOCK_MS, Cluster, charged_to_white, hear_ply, insist, node, watching};
use crate::harness::{Database, Nats, Postgres, Process, Proxy, eventually};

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
    let mut socket = watching(&alice, &id).await;

    second.kill().await;

    eventually("the first node to seat Bob", async || bob.join(&id).await.status == 200).await;
    assert_eq!(cluster.owner(&id).await, Some(0));
    assert_eq!(socket.closed().await, Some(1012));
    cluster.nodes[1].fetch("/readyz").await.expect_status(503);
    second.restart().await;
    assert_eq!(insist(&alice, &id, "e4", 0).await["ply"], 1);
    eventually("readiness", async || cluster.nodes[1].fetch("/readyz").await.status == 200).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_lone_host_stops_its_clocks_for_the_players_on_a_gateway() {
    let mut cluster = Cluster::of(1).await;
    let gateway =
        Process::on(&cluster.database.url(), &["--nats-url", &cluster.nats.url(), "--node-role=gateway"]).await;
    cluster.nodes.push(gateway);
    let began = Instant::now();
    let (table, _) = cluster.timed_game().await;

    cluster.nats.kill().await;
    let killed = Instant::now();
    for _ in 0..3 {
        table.alice.play(&table.id, "Nf3").await.refused("unavailable");
    }
    let gap = killed.elapsed();
    cluster.nats.restart().await;

    let state = insist(&table.alice, &table.id, "Nf3", 2).await;
    assert!(charged_to_white(&state) < (began.elapsed() - gap).as_millis() as i64 + 1_000, "{state}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_node_on_the_wrong_nats_stands_aside_and_clocks_run_again() {
    let cluster = Cluster::of(1).await;
    let (table, _) = cluster.timed_game().await;
    let wrong = Nats::start().await;

    let stray = node(&cluster.database, &wrong).await;

    eventually("it to stand aside", async || stray.fetch("/readyz").await.status == 503).await;
    let charged = charged_to_white(&table.state().await);
    eventually("the clock to run", async || charged_to_white(&table.state().await) > charged).await;
    cluster.nodes[0].fetch("/readyz").await.expect_status(200);
    let metrics = cluster.nodes[0].admin().fetch("/metrics").await;
    assert!(metrics.body.contains("boardhall_nodes 2\n") && metrics.body.contains("boardhall_nodes_unheard 1\n"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_node_that_alone_loses_its_database_sends_its_clients_elsewhere() {
    let (postgres, nats) = (Postgres::start().await, Nats::start().await);
    let (proxy, flags) = (Proxy::before(&postgres).await, ["--nats-url", &nats.url()]);
    let (sound, ailing) = (Process::on(&postgres.url(), &flags).await, Process::on(&proxy.url(), &flags).await);
    let table = sound.table_with(json!({"game": "chess", "clock": {"initial_ms": CLOCK_MS}})).await;
    table.play(&["e4", "e5"]).await;
    let mut socket = watching(&table.bob.at(&ailing), &table.id).await;

    proxy.go_silent();

    assert_eq!(socket.closed().await, Some(1012));
    insist(&table.alice, &table.id, "Nf3", 2).await;
    proxy.resume();
    eventually("readiness", async || ailing.fetch("/readyz").await.status == 200).await;
    assert_eq!(table.bob.at(&ailing).socket().await.watch(&table.id).await["match"]["ply"], 3);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn sockets_stay_open_while_the_database_is_down_for_all() {
    let (postgres, nats) = (Postgres::start().await, Nats::start().await);
    let flags = ["--nats-url", &nats.url()];
    let nodes = [Process::on(&postgres.url(), &flags).await, Process::on(&postgres.url(), &flags).await];
    let table = nodes[0].table("chess").await;
    let mut socket = watching(&table.bob.at(&nodes[1]), &table.id).await;

    postgres.crash().await;
    // Longer than a node waits before it takes itself to be alone; that is told by real time.
    tokio::time::sleep(std::time::Duration::from_secs(4)).await;
    postgres.restart().await;

    insist(&table.alice, &table.id, "e4", 0).await;
    hear_ply(&mut socket, 1).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_node_with_no_connection_left_for_reads_gives_up_its_matches() {
    let (postgres, nats) = (Postgres::start().await, Nats::start().await);
    let mut admin = postgres.add_limited_role().await;
    let flags = ["--nats-url", &nats.url()];
    let limited = Process::on(&postgres.limited_url(), &flags).await;
    let table = limited.table_with(json!({"game": "chess", "clock": {"initial_ms": CLOCK_MS}})).await;
    let other = Process::on(&postgres.url(), &flags).await;
    table.play(&["e4", "e5"]).await;

    postgres.leave_only_the_writer(&mut admin).await;
    eventually("the node to be retired", async || other.log().contains("lease ran out")).await;

    let state = insist(&table.alice.at(&other), &table.id, "Nf3", 2).await;
    assert!(charged_to_white(&state) < 1_500, "{state}");
    limited.fetch("/readyz").await.expect_status(503);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_player_whose_node_stops_is_awaited_though_the_match_stays_where_it_is() {
    let mut cluster = Cluster::of(2).await;
    let (table, owner) = cluster.timed_game().await;
    let mut socket = watching(&table.alice, &table.id).await;

    cluster.nodes[1 - owner].signal("TERM").await;
    assert_eq!(socket.closed().await, Some(1012));
    drop(socket);
    assert!(cluster.nodes[1 - owner].exited().await.success());

    let host = &cluster.nodes[owner];
    assert!(host.get(&table.path("")).await.ok()["clock"]["held_ms"].is_number());
    eventually("her clock to run", async || {
        table.alice.at(host).get(&table.path("")).await.ok()["clock"]["running"] == 0
    })
    .await;
}
