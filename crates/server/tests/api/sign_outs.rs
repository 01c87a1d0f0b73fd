//! An account is not lost by accident, and whoever is signed out can learn why.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{Client, Reply, TestServer, each, text};

const KEY: &str = "0123456789abcdef0123456789abcdef";

fn alice() -> Value {
    json!({"name": "alice", "password": "a long password"})
}

async fn sign_up(server: &Client, key: &str, body: Value) -> Reply {
    Reply::to(server.request(Method::POST, "/api/v1/players").header("idempotency-key", key).json(&body)).await
}

async fn sign_in(server: &Client) -> Client {
    server.with_token(text(&server.post("/sessions", alice()).await.created()["token"]))
}

async fn patch(client: &Client, path: &str, body: Value) {
    Reply::to(client.request(Method::PATCH, &format!("/api/v1{path}")).json(&body)).await.ok();
}

async fn reason(client: &Client) -> Value {
    client.get("/sessions/current/revocation").await.ok()["reason"].clone()
}

#[tokio::test]
async fn a_sign_up_that_is_repeated_with_its_key_gives_the_same_player_for_ten_minutes() {
    let server = TestServer::start().await;
    let first = sign_up(&server, KEY, alice()).await.created();
    let server = server.restart().await;

    let again = sign_up(&server, &format!("\"{KEY}\""), alice()).await;

    assert_eq!(again.header("idempotent-replayed"), "true");
    let token = text(&again.created()["token"]).to_owned();
    assert_eq!(server.with_token(&token).get("/me").await.ok()["id"], first["player"]["id"]);
    assert!(!server.database().holds(KEY.as_bytes()).await);
    assert_eq!(sign_up(&server, KEY, json!({"name": "alice"})).await.problem(422)["code"], "key_reused");
    sign_up(&server, "guessable", alice()).await.refused("invalid_request").naming("32");
    server.skip_seconds(601).await;
    sign_up(&server, KEY, alice()).await.refused("name_taken");
}

#[tokio::test]
async fn signing_in_again_and_again_spares_a_programs_token() {
    let server = TestServer::start().await;
    let first = server.with_token(text(&server.post("/players", alice()).await.created()["token"]));
    first.post("/me/tokens", json!({"label": "x".repeat(61)})).await.refused("invalid_request").naming("label");
    let program =
        server.with_token(text(&first.post("/me/tokens", json!({"label": " My bot "})).await.created()["token"]));

    for _ in 0..21 {
        sign_in(&server).await;
    }

    assert_eq!(program.get("/me/tokens").await.ok()["items"][19]["label"], "My bot");
    assert_eq!(each(&program.get("/me/tokens").await.ok()["items"], "id").len(), 20);
    assert_eq!(reason(&first).await, "displaced");
}

#[tokio::test]
async fn a_revoked_token_can_ask_why() {
    let server = TestServer::start().await;
    server.post("/players", alice()).await.created();
    let (admin, password) = (server.admin(), &alice()["password"]);

    let (other, own) = (sign_in(&server).await, sign_in(&server).await);
    patch(&own, "/me", json!({"password": password, "current_password": password})).await;
    assert_eq!([reason(&other).await, reason(&own).await], [json!("password_changed"), Value::Null]);

    patch(&admin, "/admin/players/alice", json!({"password": password})).await;
    assert_eq!(reason(&own).await, "password_reset");

    let own = sign_in(&server).await;
    patch(&admin, "/admin/players/alice", json!({"banned": true})).await;
    assert_eq!(reason(&own).await, "banned");

    patch(&admin, "/admin/players/alice", json!({"banned": false})).await;
    let own = sign_in(&server).await;
    admin.delete("/admin/players/alice").await.expect_status(204);
    assert_eq!([reason(&own).await, reason(&server.with_token("unknown")).await], [json!("deleted"), Value::Null]);
}
