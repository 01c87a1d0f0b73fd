//! `/metrics`: who may read it, and that its figures follow what happens.

use serde_json::json;

use crate::harness::{Client, FOOLS_MATE, Process, TestServer, UNKNOWN_ID, eventually};

const METRICS_TOKEN: &str = "metrics-token-for-tests-77d0b3";

async fn scrape(server: &Client) -> String {
    server.admin().fetch("/metrics").await.expect_status(200).body.clone()
}

async fn reading(server: &Client, series: &str) -> f64 {
    let (page, start) = (scrape(server).await, format!("boardhall_{series} "));
    let value = page.lines().find_map(|line| line.strip_prefix(&start));
    value.unwrap_or_else(|| panic!("no {series} in\n{page}")).parse().unwrap()
}

#[tokio::test]
async fn with_neither_token_there_are_no_metrics() {
    let server = TestServer::unconfigured().await;

    server.fetch("/metrics").await.refused("not_found").naming("--metrics-token");
    server.with_token("guess").fetch("/metrics").await.refused("not_found");
}

#[tokio::test]
async fn the_metrics_token_reads_metrics_and_nothing_else() {
    let server = TestServer::with_flags(&["--metrics-token", METRICS_TOKEN]).await;
    let prometheus = server.with_token(METRICS_TOKEN);

    let page = prometheus.fetch("/metrics").await;

    assert!(page.expect_status(200).header("content-type").starts_with("text/plain; version=0.0.4"));
    assert!(page.body.contains("# TYPE boardhall_refusals_total counter\n"), "{}", page.body);
    prometheus.delete(&format!("/admin/players/{UNKNOWN_ID}")).await.refused("unauthorized");
    server.with_token(&METRICS_TOKEN[1..]).fetch("/metrics").await.refused("unauthorized");
}

#[tokio::test]
async fn a_scrape_is_answered_when_its_address_has_used_up_its_rate() {
    let server = TestServer::launch(&["--metrics-token", METRICS_TOKEN, "--request-rate", "1"]).await;
    eventually("the rate to run out", async || server.get("/games").await.status == 429).await;

    for _ in 0..5 {
        server.with_token(METRICS_TOKEN).fetch("/metrics").await.expect_status(200);
    }
    eventually("a guess to be counted", async || server.with_token("guess").fetch("/metrics").await.status == 429)
        .await;
}

#[tokio::test]
async fn each_stored_move_is_timed_once_and_on_its_own_server_only() {
    let (server, neighbour) = (TestServer::alone().await, TestServer::alone().await);
    let table = server.table("chess").await;
    let commits = reading(&server, "commit_latency_seconds_count").await;

    table.alice.socket().await.play(&table.id, FOOLS_MATE[0]).await.ok();
    table.alice.play_at(&table.id, FOOLS_MATE[0], 0).await.ok();
    table.bob.play(&table.id, "e7e1").await.refused("illegal_move");
    table.play(&FOOLS_MATE[1..]).await;

    assert_eq!(reading(&server, "move_latency_seconds_count").await, 4.0);
    assert!(reading(&server, "move_latency_seconds_sum").await > 0.0);
    assert!(reading(&server, "commit_latency_seconds_count").await >= commits + 4.0);
    assert!(reading(&server, "commit_writes_sum").await >= commits + 4.0);
    assert_eq!(reading(&neighbour, "move_latency_seconds_count").await, 0.0);
}

#[tokio::test]
async fn gauges_follow_sockets_rooms_and_bot_games() {
    let server = Process::start().await;
    let alice = server.player("alice").await;

    let socket = alice.socket().await;
    let id = alice.create_match(json!({"game": "chess", "bot_level": 1})).await;

    for series in ["sockets", "rooms", "bot_games", "database_up"] {
        eventually(series, async || reading(&server, series).await == 1.0).await;
    }
    assert!(reading(&server, "connections").await >= 2.0);
    drop(socket);
    alice.abort(&id).await.ok();
    for series in ["sockets", "bot_games"] {
        eventually(series, async || reading(&server, series).await == 0.0).await;
    }
}

#[tokio::test]
async fn the_queue_shows_its_depth_and_how_long_each_player_waited() {
    let server = TestServer::alone().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);

    alice.post("/queue", json!({"game": "chess"})).await.created();
    assert_eq!(reading(&server, "queue_depth").await, 1.0);
    server.skip_seconds(20).await;
    bob.post("/queue", json!({"game": "chess"})).await.created();

    assert_eq!(reading(&server, "queue_depth").await, 0.0);
    assert_eq!(reading(&server, "queue_wait_seconds_count").await, 2.0);
    assert_eq!(reading(&server, r#"queue_wait_seconds_bucket{le="10"}"#).await, 1.0);
}

#[tokio::test]
async fn refusals_are_counted_by_transport_and_code_and_a_client_adds_no_label() {
    let server = Process::start().await;
    let table = server.table("chess").await;

    table.bob.play(&table.id, "e5").await.refused("not_your_turn");
    table.alice.socket().await.play(&table.id, "invented").await.refused("illegal_move");
    server.fetch("/invented").await.refused("not_found");
    server.fetch("/api/user/invented").await.expect_status(404);

    for (transport, code, count) in [
        ("http", "not_your_turn", 1.0),
        ("socket", "illegal_move", 1.0),
        ("http", "not_found", 2.0),
        ("connection", "unavailable", 0.0),
    ] {
        let series = format!(r#"refusals_total{{transport="{transport}",code="{code}"}}"#);
        assert_eq!(reading(&server, &series).await, count, "{series}");
    }
    assert!(!scrape(&server).await.contains("invented"));
}

#[cfg(unix)]
#[tokio::test]
async fn a_scrape_reports_that_the_database_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("hall.db");
    let server = Process::on(&format!("sqlite://{}", file.display()), &[]).await;

    std::fs::remove_file(file).unwrap();

    eventually("the outage to show", async || reading(&server, "database_up").await == 0.0).await;
}

#[tokio::test]
async fn the_manual_names_every_metric() {
    let manual = std::fs::read_to_string(crate::harness::repository_file("docs/monitoring.md")).unwrap();
    let page = scrape(&*TestServer::start().await).await;

    let names: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.split(' ').next()).collect();

    assert!(!names.is_empty());
    assert_eq!(names.iter().find(|name| !manual.contains(&format!("`{name}`"))), None);
}
