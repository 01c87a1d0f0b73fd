//! The real binary's log: request ids in it, and secrets and forgeries out of it.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{ADMIN_TOKEN, Client, Database, Process, Reply, Table, TestServer, assert_has, text};

const FORMATS: [&str; 2] = ["text", "json"];
/// Everything, with the libraries that log frames and statements asked for by name.
const MOST_VERBOSE: &str = "trace,tungstenite::protocol=trace,sqlx::query=trace";

async fn with_id(client: &Client, path: &str, id: &str) -> Reply {
    Reply::to(client.request(Method::GET, path).header("x-request-id", id.as_bytes())).await
}

fn objects(log: &str) -> Vec<Value> {
    log.lines().map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}"))).collect()
}

#[tokio::test]
async fn every_kind_of_response_has_an_id_of_its_own() {
    let server = TestServer::start().await;
    let mut ids = std::collections::HashSet::new();

    for path in ["/", "/healthz", "/api/v1/games", "/api/v1/me", "/api/account", "/nowhere"] {
        for method in [Method::GET, Method::PUT, Method::OPTIONS] {
            let reply = Reply::to(server.request(method, path)).await;
            assert!(ids.insert(reply.header("x-request-id").to_owned()), "{reply:?}");
        }
    }
}

#[tokio::test]
async fn a_clients_own_id_is_kept_only_if_it_is_short_and_plain() {
    let server = TestServer::start().await;

    for id in ["edge-7.a_B", &"a".repeat(64)] {
        assert_eq!(with_id(&server, "/healthz", id).await.header("x-request-id"), id);
    }
    for id in ["", "two words", "a\"b", "a}:b=c", "é", &"a".repeat(65)] {
        assert_eq!(with_id(&server, "/healthz", id).await.header("x-request-id").len(), 32, "{id}");
    }
}

#[tokio::test]
async fn a_request_is_found_in_the_log_by_its_id() {
    let database = Database::create().await;
    let server = Process::on(&database.url(), &["--log", "debug", "--log-format", "json"]).await;

    let reply = server.get("/players/nobody").await;

    let line = objects(&server.log()).into_iter().find(|line| line["span"]["id"] == reply.header("x-request-id"));
    let line = line.unwrap();
    assert_has(&line, json!({"level": "DEBUG", "status": 404, "code": "not_found", "span": {"method": "GET"}}));
    assert!(text(&line["span"]["route"]).starts_with("/api/v1/players/{"), "{line}");
}

#[tokio::test]
async fn no_token_password_code_or_chat_reaches_the_most_verbose_log_in_either_format() {
    let [code, metrics_token, password, new_password, wrong_password, chat] =
        ["club-code-91", "metrics-c41f", "first-pass-x7", "second-pass-y8", "wrong-pass-z9", "meet-me-at-noon"];
    for format in FORMATS {
        let database = Database::create().await;
        let flags = [
            ["--log", MOST_VERBOSE],
            ["--log-format", format],
            ["--registration", "code"],
            ["--registration-code", code],
            ["--metrics-token", metrics_token],
        ];
        let mut server = Process::on(&database.url(), flags.as_flattened()).await;
        let mut tokens = Vec::new();
        for name in ["alice", "bob"] {
            let sign_up = json!({"name": name, "password": password, "code": code});
            tokens.push(text(&server.post("/players", sign_up).await.created()["token"]).to_owned());
        }
        let (alice, bob) = (server.with_token(&tokens[0]), server.with_token(&tokens[1]));
        let id = text(&alice.post("/matches", json!({"game": "chess"})).await.created()["id"]).to_owned();
        bob.post(&format!("/matches/{id}/join"), json!({})).await.ok();
        alice.post(&format!("/matches/{id}/chat"), json!({"text": chat})).await.created();
        let mut socket = server.socket().await;
        socket.ask(json!({"type": "auth", "token": tokens[1]})).await.ok();
        socket.watch(&id).await;
        socket.say(&id, chat).await.ok();
        server.post("/sessions", json!({"name": "bob", "password": wrong_password})).await.refused("unauthorized");
        server.post("/sessions", json!({"name": "bob", "password": [password]})).await.refused("invalid_request");
        let change = json!({"password": new_password, "current_password": password});
        Reply::to(alice.request(Method::PATCH, "/api/v1/me").json(&change)).await.ok();
        server.fetch(&format!("/api/v1/me/{0}/x?token={0}", tokens[0])).await.refused("not_found");
        server.with_token(metrics_token).fetch("/metrics").await.expect_status(200);
        server.admin().fetch("/metrics").await.expect_status(200);
        server.kill().await;

        let log = server.log();

        assert!(log.contains("/api/v1/sessions"), "requests are not logged:\n{log}");
        let secrets = [code, metrics_token, password, new_password, wrong_password, chat];
        for secret in secrets.into_iter().chain([ADMIN_TOKEN, &tokens[0], &tokens[1]]) {
            let bytes = format!("{:?}", secret.as_bytes());
            for form in [secret, &hex::encode(secret), bytes.trim_matches(['[', ']'])] {
                assert_eq!(log.lines().find(|line| line.contains(form)), None, "{secret} in {format}");
            }
        }
    }
}

#[tokio::test]
async fn a_users_text_cannot_forge_a_line() {
    let forgery = "x\"}\r\n\u{1b}[2J ERROR FORGED\n{\"level\":\"FORGED\"}";
    for format in FORMATS {
        let database = Database::create().await;
        let server = Process::on(&database.url(), &["--log", MOST_VERBOSE, "--log-format", format]).await;
        let Table { id, alice, .. } = server.table("chess").await;
        let escaped: String = forgery.bytes().map(|byte| format!("%{byte:02X}")).collect();

        server.post("/players", json!({"name": forgery})).await.refused("invalid_request");
        server.get(&format!("/players/{escaped}")).await.refused("not_found");
        alice.play(&id, forgery).await.refused("illegal_move");
        alice.say(&id, "\"} ERROR FORGED").await.created();
        alice.socket().await.ask(json!({"type": forgery})).await.refused("invalid_request");
        with_id(&server, "/healthz", "x\"}: ERROR FORGED").await.expect_status(200);
        Reply::to(server.request(Method::from_bytes(b"FORGED").unwrap(), "/healthz")).await.expect_status(405);

        let log = server.log();
        assert!(log.contains("/moves") && !log.contains("FORGED") && !log.contains('\u{1b}'), "{log}");
        if format == "json" {
            assert!(objects(&log).iter().all(|line| line["timestamp"].is_string()), "{log}");
        }
    }
}

#[tokio::test]
async fn refusals_add_nothing_to_the_usual_log() {
    let database = Database::create().await;
    let server = Process::on(&database.url(), &["--max-rooms", "1"]).await;
    let table = server.table("chess").await;
    let mut socket = server.socket().await;
    let before = server.log();

    for _ in 0..20 {
        table.alice.post("/matches", json!({"game": "chess"})).await.refused("unavailable");
        server.get("/me").await.refused("unauthorized");
        socket.play(&table.id, "e4").await.refused("unauthorized");
    }

    assert_eq!(server.log(), before);
}
