//! What nodes wait for in the database, and what they need not ask it.

use std::pin::pin;

use futures_util::future::join_all;
use serde_json::json;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use super::Cluster;
use crate::harness::{FOOLS_MATE, Table, assert_has, assert_pending, eventually, text};

impl Cluster {
    /// Runs this in a transaction, which lasts as long as the connection.
    async fn hold(&self, sql: &str) -> PgConnection {
        let mut other = PgConnection::connect(&self.database.url()).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(format!("BEGIN; {sql}"))).execute(&mut other).await.unwrap();
        other
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_players_locked_row_delays_their_result_alone() {
    let cluster = Cluster::of(1).await;
    let (node, rated) = (&cluster.nodes[0], json!({"game": "chess", "rated": true}));
    let delayed = node.table_with(rated.clone()).await;
    let other = Table::seat(&node.player("carol").await, &node.player("dan").await, rated).await;
    delayed.play(&FOOLS_MATE[..3]).await;
    let sql =
        "SELECT pg_advisory_xact_lock('players'::regclass::oid::bigint) FROM players WHERE name = 'alice' FOR UPDATE";
    let holder = cluster.hold(sql).await;

    let mut mate = pin!(delayed.bob.play(&delayed.id, FOOLS_MATE[3]));
    assert_pending(&mut mate).await;
    assert_eq!(other.play(&FOOLS_MATE).await["status"], "completed");
    other.alice.patch("/me", json!({"name": "caroline"})).await.ok();
    drop(holder);

    assert_eq!(mate.await.ok()["status"], "completed");
    assert_eq!(delayed.alice.record("chess").await["losses"], 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn nodes_that_race_for_a_name_or_a_rating_lose_nothing() {
    let cluster = Cluster::of(3).await;
    for name in ["ann", "ben", "cat", "dee", "eve"] {
        let replies = join_all(cluster.nodes.iter().map(|node| node.post("/players", json!({"name": name})))).await;
        let mut statuses: Vec<_> = replies.iter().map(|reply| reply.status).collect();
        statuses.sort_unstable();
        assert_eq!(statuses, [201, 409, 409]);
    }
    let (alice, bob) = (cluster.nodes[0].player("alice").await, cluster.nodes[1].player("bob").await);
    let tables = join_all((0..24).map(|_| Table::seat(&alice, &bob, json!({"game": "chess", "rated": true})))).await;

    join_all(tables.iter().map(|table| table.play(&FOOLS_MATE))).await;

    assert_has(&bob.record("chess").await, json!({"wins": 24, "games": 24}));
    assert_eq!(cluster.database.count("rating_history").await, 48);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_finished_match_is_read_with_no_write_and_again_with_no_query_and_is_never_stale() {
    let cluster = Cluster::of(3).await;
    let table = cluster.nodes[0].table("chess").await;
    table.play(&FOOLS_MATE).await;
    eventually("its room to close", async || cluster.owner(&table.id).await.is_none()).await;
    let read_everywhere = async || {
        join_all(cluster.nodes.iter().map(async |node| table.alice.at(node).get(&table.path("")).await.ok())).await
    };

    let no_claims = cluster.hold("LOCK TABLE owners IN EXCLUSIVE MODE").await;
    assert!(read_everywhere().await.iter().all(|state| state["status"] == "completed"));
    drop(no_claims);
    // A busy machine can cost a node its trust in its cache for a moment.
    eventually("reads that need no query", async || {
        read_everywhere().await;
        let _no_reads = cluster.hold("LOCK TABLE players, tokens, matches, owners").await;
        tokio::time::timeout(std::time::Duration::from_millis(500), read_everywhere()).await.is_ok()
    })
    .await;

    table.bob.at(&cluster.nodes[1]).post(&table.path("/offers/rematch"), json!({})).await.ok();
    let rematch = table.alice.at(&cluster.nodes[2]).post(&table.path("/offers/rematch"), json!({})).await.ok();
    assert!(read_everywhere().await.iter().all(|state| text(&state["rematch_id"]) == text(&rematch["rematch_id"])));
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_token_revoked_while_a_node_was_frozen_fails_its_first_request_there() {
    let cluster = Cluster::of(2).await;
    let alice = cluster.nodes[0].player("alice").await;
    let there = alice.at(&cluster.nodes[1]);
    there.get("/me").await.ok();

    cluster.nodes[1].freeze().await;
    alice.delete("/sessions/current").await.expect_status(204);
    let (reply, ()) = tokio::join!(there.get("/me"), cluster.nodes[1].signal("CONT"));

    reply.refused("unauthorized");
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn results_that_an_older_node_left_out_are_added() {
    let server = crate::harness::TestServer::start().await;
    server.table("chess").await.play(&FOOLS_MATE).await;
    let left_out = "DELETE FROM results; UPDATE hall SET results_checked = '00000000-0000-0000-0000-000000000000'";
    server.database().query(left_out).await;

    server.skip_seconds(61).await;

    eventually("the check to end", async || server.database().count("hall WHERE results_checked IS NULL").await == 1)
        .await;
    assert_has(&server.get("/ladders/chess").await.ok()["items"][0], json!({"player": {"name": "bob"}, "wins": 1}));
}
