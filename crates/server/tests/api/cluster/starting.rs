//! Joining a cluster, and being refused.

use sqlx::{Connection, PgConnection};

use super::{Cluster, nodes_together};
use crate::harness::{Database, Nats, Process, eventually, long_game, with_custom_piece};

async fn refuses(database: &Database, flags: &[&str], cause: &str) -> String {
    Process::refuses(&[&["--listen", "127.0.0.1:0", "--database-url", &database.url()], flags].concat(), cause).await
}

#[tokio::test]
async fn nats_with_sqlite_is_refused_and_nothing_is_made() {
    let database = Database::sqlite();

    refuses(&database, &["--nats-url", "nats://127.0.0.1:1"], "cannot share a SQLite file").await;
    refuses(&database, &["--node-role", "gateway"], "need --nats-url").await;

    assert!(!database.file().exists());
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn nodes_that_start_together_migrate_once() {
    let (nats, database) = (Nats::start().await, Database::postgres().await);

    let nodes = nodes_together(4, &database, &nats).await;

    assert_eq!((database.count("hall").await, database.count("writers").await), (1, 4));
    let table = nodes[0].table("chess").await;
    assert_eq!(table.alice.at(&nodes[3]).play(&table.id, "e4").await.ok()["ply"], 1);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_cluster_and_a_single_server_never_share_a_database() {
    let mut cluster = Cluster::of(1).await;
    refuses(&cluster.database, &[], "in use by another Boardhall server").await;

    cluster.nodes[0].kill().await;
    let _single = Process::on(&cluster.database.url(), &[]).await;

    refuses(&cluster.database, &["--nats-url", &cluster.nats.url()], "started without --nats-url").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn tls_and_a_password_work_and_a_wrong_one_is_refused_without_being_shown() {
    let nats = Nats::with_tls(r#"authorization { user: hall, password: "s3cret/@word" }"#).await;
    let database = Database::postgres().await;
    let url = |password| format!("tls://hall:{password}@localhost:{}", nats.port());
    let (right, authority) = (url("s3cret%2F%40word"), nats.authority().display().to_string());

    refuses(&database, &["--nats-url", &right], "certificate").await;
    let line = refuses(&database, &["--nats-url", &url("guess"), "--nats-ca", &authority], "authorization").await;
    assert!(!line.contains("guess") && database.schema().await.is_empty(), "{line}");

    let flags = ["--nats-url", &right, "--nats-ca", &authority];
    let host = Process::on(&database.url(), &flags).await;
    let gateway = Process::on(&database.url(), &[&flags[..], &["--node-role", "gateway"]].concat()).await;
    assert_eq!(gateway.table("chess").await.play(&["e4"]).await["ply"], 1);
    assert!(!host.log().contains("s3cret"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_token_works() {
    let (nats, database) = (Nats::configured("authorization { token: sesame }").await, Database::postgres().await);
    refuses(&database, &["--nats-url", &nats.url()], "authorization").await;

    let url = nats.url().replace("//", "//sesame@");
    Process::on(&database.url(), &["--nats-url", &url]).await.fetch("/readyz").await.expect_status(200);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_node_waits_unready_for_nats_and_then_goes_by_its_name() {
    let (mut nats, database) = (Nats::start().await, Database::postgres().await);
    nats.kill().await;
    let named = async |name| Process::on(&database.url(), &["--nats-url", &nats.url(), "--node-name", name]).await;
    let nodes = [named("north").await, named("south").await];
    nodes[0].fetch("/healthz").await.expect_status(200);
    nodes[0].fetch("/readyz").await.refused("unavailable").naming("NATS");

    nats.restart().await;

    for node in &nodes {
        eventually("readiness", async || node.fetch("/readyz").await.status == 200).await;
    }
    assert_eq!(nodes[1].table("chess").await.play(&["e4"]).await["ply"], 1);
    let metrics = async || nodes[0].admin().fetch("/metrics").await.body;
    eventually("the other's name", async || metrics().await.contains(r#"boardhall_peer_up{peer="south"} 1"#)).await;
    assert!(metrics().await.contains(r#"boardhall_node_info{name="north","#));
    assert!(nodes[0].log().contains("in touch with a node name=south"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn a_long_match_crosses_a_nats_that_takes_only_small_messages() {
    let (nats, database) = (Nats::configured("max_payload: 4096").await, Database::postgres().await);
    let _host = Process::on(&database.url(), &["--nats-url", &nats.url()]).await;
    let gateway = Process::on(&database.url(), &["--nats-url", &nats.url(), "--node-role=gateway"]).await;

    let table = gateway.table_with(long_game(with_custom_piece(), 400)).await;

    assert_eq!(table.state().await["ply"], 400);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and NATS"]
async fn an_older_node_that_was_retired_cannot_join_a_cluster_that_has_moved_on() {
    let cluster = Cluster::of(1).await;
    let mut older = PgConnection::connect(&cluster.database.url()).await.unwrap();

    let joining = "INSERT INTO writers (epoch, instance, position) VALUES (99, gen_random_uuid(), 0)";
    let refusal = sqlx::raw_sql(joining).execute(&mut older).await.unwrap_err();

    assert!(refusal.to_string().contains("upgrade this node too"), "{refusal}");
}
