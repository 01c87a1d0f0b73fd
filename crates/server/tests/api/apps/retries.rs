//! `Idempotency-Key`, on every request that makes something.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::harness::{Client, PRIVATE_HOOKS, Process, Receiver, TestServer, array, text};

const PASSWORD: &str = "a long password";
const LONG_KEY: &str = "0123456789abcdef0123456789abcdef";

/// What tells one thing that was made from another.
fn identity(made: &Value) -> Value {
    json!([made["id"], made["player"]["id"], made["n"]])
}

#[tokio::test]
async fn each_kind_of_thing_is_made_once_however_many_requests_race() {
    let (server, receiver) = (TestServer::with_flags(&[PRIVATE_HOOKS]).await, Receiver::start().await);
    let (table, admin) = (server.table("chess").await, server.admin());
    let alice: &Client = &table.alice;
    let requests = [
        (&*server, "/players", json!({"name": "carol", "password": PASSWORD}), Some("players")),
        (&*server, "/sessions", json!({"name": "carol", "password": PASSWORD}), None),
        (alice, "/me/tokens", json!({"label": "bot"}), None),
        (alice, "/matches", json!({"game": "chess"}), Some("matches")),
        (alice, &table.path("/chat"), json!({"text": "hello"}), Some("chat")),
        (alice, "/reports", json!({"player": "bob", "text": "Rude"}), Some("reports")),
        (&admin, "/admin/players", json!({"password": PASSWORD}), Some("players")),
        (&admin, "/admin/sessions", json!({"external_id": "7"}), Some("players")),
        (
            &admin,
            "/admin/matches",
            json!({"game": "chess", "players": ["alice", "bob"], "rated": true}),
            Some("matches"),
        ),
        (&admin, "/admin/webhooks", json!({"url": receiver.url}), Some("webhooks")),
        (&admin, "/tournaments", json!({"name": "Cup", "game": "chess", "format": "knockout"}), Some("tournaments")),
    ];
    let described: Value = yaml_serde::from_str(&boardhall::openapi_yaml()).unwrap();
    let takes_key = |item: &&Value| item["post"].to_string().contains("IdempotencyKey");
    assert_eq!(described["paths"].as_object().unwrap().values().filter(takes_key).count(), requests.len());

    for (index, (client, path, body, rows)) in requests.iter().enumerate() {
        let key = format!("{LONG_KEY}{index}");
        let count = async || server.database().count(rows.unwrap_or("players")).await;
        let before = count().await;

        let mut replies = join_all((0..4).map(|_| client.post_once(path, &key, body.clone()))).await;
        replies.retain(|reply| !reply.body.contains(r#""code":"in_progress""#));
        replies.push(client.post_once(path, &format!("\"{key}\""), body.clone()).await);

        assert_eq!(replies.iter().filter(|reply| !reply.is_replay()).count(), 1, "{path}");
        assert_eq!(count().await, before + usize::from(rows.is_some()), "{path}");
        for made in replies.iter().map(|reply| reply.created()) {
            assert_eq!(
                (identity(&made), &made["secret"]),
                (identity(&replies[0].created()), &replies[0].created()["secret"])
            );
            if let Some(token) = made["token"].as_str() {
                server.with_token(token).get("/me").await.ok();
                assert!(!server.database().holds(token.as_bytes()).await);
            }
        }
    }
}

#[tokio::test]
async fn a_key_is_its_callers_own_and_fits_one_request() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let first = alice.post_once("/matches", "k", json!({"game": "chess", "rated": true})).await.created();

    let reordered = alice.post_once("/matches", "k", json!({"clock": null, "rated": true, "game": "chess"})).await;
    assert_eq!(reordered.created()["id"], first["id"]);
    alice.post_once("/matches", "k", json!({"game": "chess"})).await.refused("key_reused");
    alice.post_once("/me/tokens", "k", json!({})).await.refused("key_reused");
    assert!(!bob.post_once("/matches", "k", json!({"game": "chess"})).await.expect_status(201).is_replay());
    alice
        .post_once("/matches", &"k".repeat(256), json!({"game": "chess"}))
        .await
        .refused("invalid_request")
        .naming("255");
    let enrol = async |password| server.admin().post_once("/admin/players", "k", json!({"password": password})).await;
    enrol(PASSWORD).await.created();
    enrol("another password").await.refused("key_reused");
}

#[tokio::test]
async fn a_refusal_leaves_its_key_free_and_a_repeat_is_not_checked_again() {
    let server = TestServer::with_flags(&["--max-matches", "1"]).await;
    let alice = server.player("alice").await;

    alice.post_once("/matches", "k", json!({"game": "go"})).await.problem(422);
    server.admin().post_once("/admin/players", "k", json!({"name": "alice"})).await.refused("name_taken");

    server.admin().post_once("/admin/players", "k", json!({"name": "bob"})).await.created();
    alice.post_once("/matches", "k", json!({"game": "chess"})).await.created();
    alice.post("/matches", json!({"game": "chess"})).await.refused("not_allowed");
    assert!(alice.post_once("/matches", "k", json!({"game": "chess"})).await.expect_status(201).is_replay());
}

#[tokio::test]
async fn a_repeated_token_is_listed_and_revoked_as_one() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let issue = async || alice.post_once("/me/tokens", "k", json!({})).await;
    let made = [issue().await.created(), issue().await.created()];

    assert_eq!(array(&alice.get("/me/tokens").await.ok()["items"]).len(), 2);
    alice.delete(&format!("/me/tokens/{}", text(&made[0]["id"]))).await.expect_status(204);

    for made in &made {
        server.with_token(text(&made["token"])).get("/me").await.refused("unauthorized");
    }
    issue().await.refused("not_found").naming("revoked");
}

#[tokio::test]
async fn a_key_outlives_a_crash() {
    let mut server = Process::start().await;
    let alice = server.player("alice").await;
    let first = alice.post_once("/matches", "k", json!({"game": "chess"})).await.created();

    server.kill().await;
    server.restart().await;

    assert_eq!(alice.post_once("/matches", "k", json!({"game": "chess"})).await.created()["id"], first["id"]);
}

#[tokio::test]
async fn a_key_lasts_a_day() {
    let server = TestServer::alone().await;
    let alice = server.player("alice").await;
    let is_replay =
        async || alice.post_once("/matches", "k", json!({"game": "chess"})).await.expect_status(201).is_replay();
    assert!(!is_replay().await);

    server.skip_seconds(86_000).await;
    assert!(is_replay().await);
    server.skip_seconds(401).await;

    assert!(!is_replay().await);
}

#[tokio::test]
async fn a_repeat_gives_no_way_into_an_account_that_has_since_changed_hands_or_gone() {
    let server = TestServer::start().await;
    let sign_up = async || server.post_once("/players", LONG_KEY, json!({"name": "ada", "password": PASSWORD})).await;
    let admit =
        async || server.admin().post_once("/admin/sessions", "k", json!({"external_id": "7", "name": "ben"})).await;
    sign_up().await.created();
    admit().await.created();

    server.admin().patch("/admin/players/ada", json!({"password": "another password"})).await.ok();
    server.admin().delete("/admin/players/ben").await.expect_status(204);

    sign_up().await.refused("forbidden").naming("new password");
    admit().await.refused("not_found");
}
