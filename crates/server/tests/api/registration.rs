//! Keeping strangers out: registration modes and private servers.

use std::process::Stdio;

use serde_json::json;
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::harness::{Database, Process, Reply, TestServer, assert_has, in_time};
use crate::sessions::{PASSWORD, holder, member, sign_in};

#[tokio::test]
async fn the_server_describes_itself_to_anyone() {
    let usual = TestServer::unconfigured().await;
    let club = TestServer::with_flags(&["--private", "--registration", "closed", "--chat", "off"]).await;

    let expected = json!({
        "version": env!("CARGO_PKG_VERSION"), "registration": "open", "chat": "all", "private": false,
        "rating_system": "glicko2", "limits": {"name_chars": 32, "password_min_chars": 8, "tokens_per_player": 20},
    });
    assert_has(&usual.get("/server").await.ok(), expected);
    for client in [&club, &club.with_token("stale")] {
        assert_has(
            &client.get("/server").await.ok(),
            json!({"registration": "closed", "chat": "off", "private": true}),
        );
    }
}

#[tokio::test]
async fn the_code_is_checked_before_the_name_is() {
    let server = TestServer::with_flags(&["--registration", "code", "--registration-code", "rook-lift"]).await;

    server.post("/players", json!({"name": "alice", "code": " rook-lift\n"})).await.created();

    for code in [None, Some(""), Some("rook"), Some("rook-lifts")] {
        for name in ["alice", "bob", "a/b"] {
            server.post("/players", json!({"name": name, "code": code})).await.refused("forbidden").naming("code");
        }
    }
    assert!(!server.get("/server").await.body.contains("rook-lift"));
    server.get("/players/bob").await.refused("not_found");
}

#[tokio::test]
async fn when_registration_is_closed_the_admin_makes_the_accounts() {
    let server = TestServer::with_flags(&["--registration", "closed", "--registration-code", "rook-lift"]).await;
    server.post("/players", json!({"code": "rook-lift"})).await.refused("forbidden").naming("closed");

    let made =
        server.admin().post("/admin/players", json!({"name": "engine", "password": PASSWORD, "bot": true})).await;

    assert_has(&holder(&server, &made).get("/me").await.ok(), json!({"name": "engine", "bot": true}));
    sign_in(&server, "engine", PASSWORD).await.created();
}

#[tokio::test]
async fn registration_by_code_refuses_to_start_without_one() {
    let database = Database::sqlite();
    let flags = ["--listen", "127.0.0.1:0", "--database-url", &database.url(), "--registration", "code"];

    for extra in [&[][..], &["--registration-code", " "]] {
        Process::refuses(&[&flags, extra].concat(), "--registration-code").await;
    }
    assert!(!database.file().exists());
}

#[tokio::test]
async fn on_a_private_server_reading_needs_a_token() {
    let server = TestServer::with_flags(&["--private"]).await;
    let table = server.table("chess").await;

    for path in ["/games", "/matches", "/players/alice", &table.path(""), &table.path("/pgn")] {
        server.get(path).await.refused("unauthorized");
        table.bob.get(path).await.expect_status(200);
        server.admin().get(path).await.expect_status(200);
    }
    server.get("/players/nobody").await.refused("unauthorized");
    for path in ["/healthz", "/readyz", "/openapi.yaml", "/docs"] {
        server.fetch(path).await.expect_status(200);
    }
    member(&server, "carol").await;
    sign_in(&server, "carol", PASSWORD).await.created();
}

#[tokio::test]
async fn on_a_private_server_a_socket_watches_only_after_auth() {
    let server = TestServer::with_flags(&["--private"]).await;
    let table = server.table("chess").await;
    let mut socket = server.socket().await;

    socket.ask(json!({"type": "watch", "match_id": table.id})).await.refused("unauthorized");
    table.play(&["e4"]).await;
    socket.expect_nothing().await;

    socket.ask(json!({"type": "auth", "token": table.bob.token})).await.ok();
    assert_eq!(socket.watch(&table.id).await["match"]["ply"], 1);
}

#[tokio::test]
async fn a_boolean_variable_is_read_as_people_write_it() {
    let http = reqwest::Client::builder().no_proxy().build().unwrap();
    for (value, expected) in [("true", true), ("1", true), ("TRUE", true), ("false", false), ("0", false), ("", false)]
    {
        let database = Database::sqlite();
        let mut command = Process::command();
        command.args(["--listen", "127.0.0.1:0", "--database-url", &database.url()]).env("BOARDHALL_PRIVATE", value);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        let greeting = in_time("the greeting", lines.next_line()).await.unwrap().expect("the server starts");

        let url = format!("{}/api/v1/server", greeting.rsplit(' ').next().unwrap());
        assert_eq!(Reply::to(http.get(url)).await.ok()["private"], expected, "{value:?}");
    }

    let refusal = in_time(
        "the refusal",
        Process::command().env("BOARDHALL_PRIVATE", "maybe").args(["--listen", "127.0.0.1:0"]).output(),
    )
    .await
    .unwrap();
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("expected true or false"), "{refusal:?}");
}
