//! A fault holds the clocks of those whom it cuts off, and no others.

use std::time::Instant;

use serde_json::{Value, json};
use sqlx::{Connection, PgConnection};

use super::{Cluster, charged_to_white, hear_ply, node, watching};
use crate::harness::{Database, Direction, Nats, OneWayProxy, Process, eventually, number};

fn is_held(state: &Value) -> bool {
    state["clock"]["held_ms"].is_number()
}

/// Asserts that White was charged for nearly all of the time since `began`.
fn assert_ran(state: &Value, began: Instant) {
    assert!(!is_held(state) && charged_to_white(state) > began.elapsed().as_millis() as i64 * 2 / 3, "{state}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_node_that_keeps_crashing_holds_only_the_clock_of_a_mover_who_was_on_it() {
    let mut cluster = Cluster::of(3).await;
    let (stranded, waiting) = (cluster.timed_game_on(0, [2, 1]).await, cluster.timed_game_on(0, [1, 2]).await);
    let began = Instant::now();

    for crashes in 1..=4 {
        cluster.nodes[2].kill().await;
        eventually("its retirement", async || cluster.database.count("writers").await == 2).await;
        eventually("a hold", async || crashes > 1 || is_held(&cluster.glance(0, &stranded).await)).await;
        cluster.nodes[2].restart().await;
    }

    assert_ran(&cluster.glance(1, &waiting).await, began);
    assert!(is_held(&cluster.glance(0, &stranded).await));
    assert!(!is_held(&stranded.state().await), "she is back");
    assert!(cluster.nodes[..2].iter().all(|node| !node.log().contains("clocks are stopped while")));
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn without_nats_a_game_on_its_players_own_node_goes_on() {
    let mut cluster = Cluster::of(2).await;
    let (remote, local) = (cluster.timed_game_on(0, [1, 0]).await, cluster.timed_game_on(0, [0, 0]).await);
    let (_socket, began) = (watching(&remote.alice, &remote.id).await, Instant::now());

    cluster.nats.kill().await;
    remote.alice.play(&remote.id, "Nf3").await.refused("unavailable");

    assert!(is_held(&cluster.glance(0, &remote).await));
    assert_ran(&cluster.glance(0, &local).await, began);
    local.play(&["Nf3", "Nc6"]).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_cut_in_either_direction_holds_the_clock_behind_it_until_it_heals() {
    let mut cluster = Cluster::of(1).await;
    let proxy = OneWayProxy::before(cluster.nats.address()).await;
    let flags = ["--nats-url", &format!("nats://{}", proxy.address), "--node-role=gateway"];
    cluster.nodes.push(Process::on(&cluster.database.url(), &flags).await);
    let table = cluster.timed_game_on(0, [1, 0]).await;
    let _socket = watching(&table.alice, &table.id).await;

    for direction in [Direction::ToService, Direction::FromService] {
        proxy.cut(direction);
        eventually("a hold", async || is_held(&cluster.glance(0, &table).await)).await;
        proxy.heal();
        eventually("the clock to run", async || !is_held(&cluster.glance(0, &table).await)).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_node_that_hears_all_and_is_heard_by_none_is_the_one_to_yield() {
    let (nats, database) = (Nats::start().await, Database::postgres().await);
    let proxy = OneWayProxy::before(nats.address()).await;
    let unheard = Process::on(&database.url(), &["--nats-url", &format!("nats://{}", proxy.address)]).await;
    let others = [node(&database, &nats).await, node(&database, &nats).await];

    proxy.cut(Direction::ToService);

    eventually("it to yield", async || unheard.fetch("/readyz").await.status == 503).await;
    assert!(others.iter().all(|node| !node.log().contains("cut off")));
    assert_eq!(others[0].table("chess").await.play(&["e4"]).await["ply"], 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_socket_on_a_frozen_node_holds_its_clock_wherever_the_last_request_went() {
    let cluster = Cluster::of(2).await;
    let table = cluster.timed_game_on(0, [0, 0]).await;
    let _socket = watching(&table.alice.at(&cluster.nodes[1]), &table.id).await;
    let before = charged_to_white(&table.state().await);

    cluster.nodes[1].freeze().await;

    eventually("its retirement", async || cluster.database.count("writers").await == 1).await;
    let state = cluster.glance(0, &table).await;
    assert!(is_held(&state) && charged_to_white(&state) - before < 1_000, "{state}");
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn where_requests_keep_changing_node_a_newcomer_is_held_for_any_node() {
    let cluster = Cluster::of(3).await;
    let elsewhere = cluster.timed_game_on(1, [0, 1]).await;
    for node in [1, 0, 1, 0] {
        elsewhere.alice.at(&cluster.nodes[node]).get(&format!("/matches/{}", elsewhere.id)).await.ok();
    }
    let (newcomer, watcher) = (cluster.timed_game_on(0, [0, 0]).await, cluster.timed_game_on(0, [0, 0]).await);
    let (_socket, began) = (watching(&watcher.alice, &watcher.id).await, Instant::now());

    cluster.nodes[2].freeze().await;

    eventually("a hold", async || is_held(&cluster.glance(0, &newcomer).await)).await;
    assert_ran(&cluster.glance(0, &watcher).await, began);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_node_whose_commit_is_slow_is_not_retired() {
    let cluster = Cluster::of(2).await;
    let (table, members) = (cluster.timed_game_on(1, [0, 0]).await, "SELECT epoch::text FROM writers ORDER BY epoch");
    let before = cluster.database.query(members).await;
    let mut other = PgConnection::connect(&cluster.database.url()).await.unwrap();
    sqlx::raw_sql("BEGIN; LOCK TABLE chat IN EXCLUSIVE MODE").execute(&mut other).await.unwrap();

    // Longer than a silent node's lease, which is told by real time.
    let stall = sqlx::raw_sql("SELECT pg_sleep(3); COMMIT").execute(&mut other);
    let (said, stalled) = tokio::join!(table.alice.say(&table.id, "slowly"), stall);

    stalled.unwrap();
    said.created();
    table.play(&["Nf3"]).await;
    assert_eq!((cluster.database.query(members).await, cluster.owner(&table.id).await), (before, Some(1)));
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_frozen_nats_server_among_others_sends_no_client_away() {
    let ([first, second], database) = (Nats::pair().await, Database::postgres().await);
    let mut cluster = Cluster { nodes: vec![node(&database, &first).await], nats: first, database };
    // It can only have chosen the second, which is then frozen.
    let proxy = OneWayProxy::before(cluster.nats.address()).await;
    proxy.cut(Direction::FromService);
    let urls = format!("{},nats://{}", second.url(), proxy.address);
    cluster.nodes.push(Process::on(&cluster.database.url(), &["--nats-url", &urls]).await);
    let table = cluster.timed_game_on(0, [1, 1]).await;
    let mut socket = watching(&table.bob, &table.id).await;
    proxy.heal();

    second.freeze().await;

    super::insist(&table.alice, &table.id, "Nf3", 2).await;
    hear_ply(&mut socket, 3).await;
    assert!(
        cluster.nodes[1].log().contains("lost the connection to NATS") && !cluster.nodes[1].log().contains("cut off")
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_new_node_takes_its_share_of_the_matches_under_way() {
    let mut cluster = Cluster::of(1).await;
    let (alice, bob) = (cluster.nodes[0].player("alice").await, cluster.nodes[0].player("bob").await);
    let (mut socket, mut tables) = (bob.socket().await, Vec::new());
    for _ in 0..32 {
        let settings = json!({"game": "chess", "clock": {"initial_ms": 600_000}});
        let table = crate::harness::Table::seat(&alice, &bob, settings).await;
        table.play(&["e4", "e5"]).await;
        tables.push(table);
    }
    socket.send(json!({"type": "watch", "match_id": tables[0].id})).await;

    cluster.nodes.push(node(&cluster.database, &cluster.nats).await);
    eventually("its share", async || cluster.nodes[0].log().contains("its share")).await;

    let moved = cluster.database.count("owners WHERE epoch = (SELECT max(epoch) FROM writers)").await;
    assert!((4..=28).contains(&moved), "{moved} of 32");
    for table in &tables {
        assert_eq!(number(&table.play(&["Nf3"]).await["ply"]), 3);
    }
    hear_ply(&mut socket, 3).await;
}
