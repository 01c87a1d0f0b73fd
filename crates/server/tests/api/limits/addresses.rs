//! Rates on an address, and how the address is found.

use reqwest::Method;
use serde_json::json;

use super::{BEHIND_PROXY, StoppedClock, from};
use crate::harness::{Client, Reply, TestServer};

async fn status_from(server: &Client, address: &str) -> u16 {
    Reply::to(from(server, address, Method::GET, "/games")).await.status
}

#[tokio::test]
async fn requests_without_a_good_token_are_limited_but_players_probes_and_pages_are_not() {
    let server = TestServer::launch_alone(&["--request-rate=2"]).await;
    let alice = server.player("alice").await;
    let clock = StoppedClock::new();
    server.get("/games").await.ok();
    server.with_token("wrong").get("/games").await.refused("unauthorized");

    server.get("/games").await.refused("rate_limited").naming("requests from this address");
    server.with_token("wrong").get("/games").await.refused("rate_limited");
    alice.get("/games").await.ok();
    for path in ["/healthz", "/readyz", "/"] {
        server.fetch(path).await.expect_status(200);
    }

    clock.skip_seconds(1).await;
    server.get("/games").await.ok();
}

#[tokio::test]
async fn after_a_burst_of_sign_ups_one_a_second_is_let_in_with_or_without_a_token() {
    let server = TestServer::launch_alone(&["--sign-up-burst=2"]).await;
    let clock = StoppedClock::new();
    let (alice, _bob) = (server.player("alice").await, server.player("bob").await);

    server.post("/players", json!({"name": "carol"})).await.refused("rate_limited").naming("new players");
    alice.post("/players", json!({"name": "carol"})).await.refused("rate_limited");

    clock.skip_seconds(1).await;
    server.player("carol").await;
    server.post("/players", json!({"name": "dave"})).await.refused("rate_limited");
}

#[tokio::test]
async fn pgn_and_analysis_count_by_size_and_the_largest_still_fits_a_full_allowance() {
    let server = TestServer::launch_alone(&["--request-rate=3"]).await;
    let pgn = format!("1. e4 *{}", " ".repeat(200 * 1024));
    let moves = ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(100);
    let analysis = json!({"moves": moves}).to_string();
    let clock = StoppedClock::new();

    // The moves run on past the draw by repetition, which is found only by playing them.
    for (path, body, status) in [("/pgn", pgn, 200), ("/games/chess/analysis", analysis, 422)] {
        server.post_bytes(path, body).await.expect_status(status);
        server.get("/games").await.refused("rate_limited");
        clock.skip_seconds(1).await;
    }

    server.post_bytes("/pgn", "1. e4 *").await.ok();
    server.get("/games").await.ok();
}

#[tokio::test]
async fn wrong_passwords_lock_one_name_at_one_address_for_a_minute() {
    let server = TestServer::launch_alone(&[BEHIND_PROXY, "--sign-in-failures=1"]).await;
    server.post("/players", json!({"name": "alice", "password": "open sesame"})).await.created();
    let sign_in = async |address, name: &str, password: &str| {
        let request = from(&server, address, Method::POST, "/sessions");
        Reply::to(request.json(&json!({"name": name, "password": password}))).await
    };
    let clock = StoppedClock::new();
    sign_in("192.0.2.1", "alice", "a poor guess").await.refused("unauthorized");

    sign_in("192.0.2.1", "ALICE", "open sesame").await.refused("rate_limited").naming("wrong passwords");
    sign_in("192.0.2.1", "bob", "a poor guess").await.refused("unauthorized");
    sign_in("192.0.2.2", "alice", "open sesame").await.created();

    clock.skip_seconds(60).await;
    sign_in("192.0.2.1", "alice", "open sesame").await.created();
}

#[tokio::test]
async fn a_forwarded_address_is_ignored_unless_a_trusted_proxy_sent_it() {
    let server = TestServer::launch_alone(&["--request-rate=1", "--trusted-proxies=10.0.0.0/8"]).await;
    let _clock = StoppedClock::new();

    assert_eq!(status_from(&server, "192.0.2.1").await, 200);
    assert_eq!(status_from(&server, "192.0.2.2").await, 429);
}

#[tokio::test]
async fn the_client_is_the_nearest_untrusted_hop_and_ipv6_counts_by_its_64_bit_prefix() {
    let server = TestServer::launch_alone(&["--request-rate=1", "--trusted-proxies=127.0.0.1, 10.0.0.0/8"]).await;
    let _clock = StoppedClock::new();

    for (forwarded_for, status) in [
        ("192.0.2.1", 200),
        ("192.0.2.2", 200),
        ("198.51.100.7, 192.0.2.1", 429),
        ("192.0.2.1, 10.1.2.3", 429),
        ("192.0.2.1:4711", 429),
        ("::ffff:192.0.2.1", 429),
        ("2001:db8:0:1::1", 200),
        ("[2001:db8:0:1:ffff::2]:4711", 429),
        ("2001:db8:0:2::1", 200),
        // What cannot be read counts against the proxy that passed it on.
        ("unknown", 200),
        ("198.51.100.7, nonsense", 429),
    ] {
        assert_eq!(status_from(&server, forwarded_for).await, status, "{forwarded_for}");
    }
}
