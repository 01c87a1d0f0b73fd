//! Sessions for an app's own users.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::harness::{Client, TestServer, assert_has, each, text};

async fn session(server: &Client, body: Value) -> Value {
    server.admin().post("/admin/sessions", body).await.created()
}

#[tokio::test]
async fn an_outside_id_is_one_managed_player_whose_id_only_the_admin_sees() {
    let server = TestServer::with_flags(&["--registration", "closed"]).await;
    let body = json!({"external_id": "auth|Ü 42&", "name": "Ada"});

    let sessions = join_all((0..5).map(|_| session(&server, body.clone()))).await;

    let id = &sessions[0]["player"]["id"];
    for session in &sessions {
        assert_has(session, json!({"player": {"id": id, "name": "Ada", "managed": true, "external_id": "auth|Ü 42&"}}));
        let me = server.with_token(text(&session["token"])).get("/me").await.ok();
        assert!(me["id"] == *id && me.get("external_id").is_none(), "{me}");
    }
    assert!(server.get("/players/Ada").await.ok().get("external_id").is_none());
    let find = async |id: &str| server.admin().get(&format!("/admin/players?external_id={id}")).await.ok();
    assert_eq!(each(&find("auth%7C%C3%9C+42%26").await["items"], "name"), ["Ada"]);
    assert_eq!(find("auth").await["items"], json!([]));
    let ada = server.with_token(text(&sessions[0]["token"]));
    ada.patch("/me", json!({"name": "Eve"})).await.refused("forbidden");
    ada.patch("/me", json!({"password": "a way around the app"})).await.refused("forbidden");
    ada.delete("/me").await.refused("forbidden");
}

#[tokio::test]
async fn a_taken_or_unusable_name_is_adjusted() {
    let server = TestServer::start().await;
    server.player("Ada").await;
    let long = "x".repeat(40);
    let mut names = BTreeSet::new();

    for (index, wanted) in
        ["ada", "ada", "a/b\u{200B}\nc", &long, &long, "", "..", "Deleted player"].into_iter().enumerate()
    {
        let made = session(&server, json!({"external_id": index.to_string(), "name": wanted})).await;
        names.insert(text(&made["player"]["name"]).to_owned());
    }

    assert_eq!(names.len(), 8);
    for expected in ["ada 2", "a b c", &"x".repeat(32), &("x".repeat(30) + " 2")] {
        assert!(names.contains(expected), "{expected} is not in {names:?}");
    }
}

#[tokio::test]
async fn a_bad_id_or_expiry_is_refused() {
    let server = TestServer::start().await;
    for id in [String::new(), "x".repeat(256), "a\0b".to_owned(), " a".to_owned()] {
        server
            .admin()
            .post("/admin/sessions", json!({"external_id": id}))
            .await
            .refused("invalid_request")
            .naming("external_id");
    }
    server.admin().get("/admin/players?external_id=").await.refused("invalid_request");
    for ms in [0, -1, i64::MAX] {
        let body = json!({"external_id": "a", "expires_in_ms": ms});
        server.admin().post("/admin/sessions", body).await.refused("invalid_request").naming("expires_in_ms");
    }
}

#[tokio::test]
async fn an_expired_token_is_refused_with_those_it_issued_and_its_sockets_close() {
    let server = TestServer::start().await;
    let body = json!({"external_id": "a", "expires_in_ms": 10_000});
    let first = server.with_token(text(&session(&server, body).await["token"]));
    let issued = server.with_token(text(&first.post("/me/tokens", json!({})).await.created()["token"]));
    let (mut left, mut renewed) = (first.socket().await, first.socket().await);
    let lasting = session(&server, json!({"external_id": "a"})).await;
    renewed.ask(json!({"type": "auth", "token": lasting["token"]})).await.ok();

    server.skip_seconds(11).await;

    assert_eq!(left.closed().await, Some(1008));
    renewed.ping().await.ok();
    for expired in [&first, &issued] {
        expired.get("/me").await.refused("unauthorized").naming("expired");
        assert_eq!(expired.get("/sessions/current/revocation").await.ok()["reason"], "expired");
    }
    let tokens = server.with_token(text(&lasting["token"])).get("/me/tokens").await.ok();
    assert_has(&tokens["items"], json!([{"current": true, "expires_at": null}]));
}

#[tokio::test]
async fn a_banned_user_gets_no_session_and_a_deleted_one_starts_afresh() {
    let server = TestServer::start().await;
    let body = json!({"external_id": "secret-id-7", "name": "Ada"});
    let first = session(&server, body.clone()).await;

    server.admin().patch("/admin/players/Ada", json!({"banned": true})).await.ok();
    server.admin().post("/admin/sessions", body.clone()).await.refused("forbidden").naming("banned");
    server.admin().delete("/admin/players/Ada").await.expect_status(204);

    assert!(!server.admin().get("/admin/events").await.body.contains("secret-id-7"));
    assert_ne!(session(&server, body).await["player"]["id"], first["player"]["id"]);
}
