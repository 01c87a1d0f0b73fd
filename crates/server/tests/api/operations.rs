//! What an operator relies on: probes, and logs that are safe to share.

use serde_json::json;

use crate::harness::{ADMIN_TOKEN, Process, TestServer};

#[tokio::test]
async fn a_started_server_is_healthy_and_ready() {
    let server = TestServer::unconfigured().await;

    server.fetch("/healthz").await.expect_status(200);
    server.fetch("/readyz").await.expect_status(200);
}

#[tokio::test]
async fn the_most_verbose_log_shows_requests_but_no_token() {
    let mut server = Process::logging("trace").await;
    let table = server.table("chess").await;
    let charlie = server.rated_player("charlie", 1500).await;
    table.alice.socket().await.play(&table.id, "e4").await.ok();
    let mut browser = server.socket().await;
    browser.ask(json!({"type": "auth", "token": table.bob.token})).await.ok();
    browser.play(&table.id, "e5").await.ok();
    // Tokens do not belong in URLs, but people put them there.
    server.get(&format!("/me?token={}", charlie.token)).await.refused("unauthorized");
    server.kill().await;

    let log = server.log();

    assert!(log.contains("/api/v1/matches"), "requests are not traced:\n{log}");
    for token in [ADMIN_TOKEN, &table.alice.token, &table.bob.token, &charlie.token] {
        for form in [token, &hex::encode(token)] {
            assert_eq!(log.lines().find(|line| line.contains(form)), None);
        }
    }
}

#[tokio::test]
async fn help_does_not_show_a_secret_from_the_environment() {
    let mut command = Process::command();

    let output = command.arg("--help").env("BOARDHALL_ADMIN_TOKEN", ADMIN_TOKEN).output().await.unwrap();

    let help = String::from_utf8(output.stdout).unwrap();
    assert!(help.contains("BOARDHALL_ADMIN_TOKEN") && !help.contains(ADMIN_TOKEN), "{help}");
}
