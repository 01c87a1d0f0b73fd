//! Passwords, signing in and out, and what a revoked token can still do: nothing.

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{Client, Process, Reply, Socket, TestServer, assert_has, text};

pub const PASSWORD: &str = "correct horse battery";
pub const NEW_PASSWORD: &str = "a quite different one";

pub async fn patch(client: &Client, path: &str, body: Value) -> Reply {
    Reply::to(client.request(Method::PATCH, &format!("/api/v1{path}")).json(&body)).await
}

pub async fn sign_in(server: &Client, name: &str, password: &str) -> Reply {
    server.post("/sessions", json!({"name": name, "password": password})).await
}

/// Signs up with [`PASSWORD`].
pub async fn member(server: &Client, name: &str) -> Client {
    holder(server, &server.post("/players", json!({"name": name, "password": PASSWORD})).await)
}

/// A client with the token that this reply gave.
pub fn holder(server: &Client, session: &Reply) -> Client {
    server.with_token(text(&session.created()["token"]))
}

#[tokio::test]
async fn a_password_earns_another_token_even_after_a_restart() {
    let server = TestServer::start().await;
    let first = member(&server, "Zoë").await;
    let server = server.restart().await;

    let session = sign_in(&server.with_token("stale"), " ZOË ", PASSWORD).await;

    let me = holder(&server, &session).get("/me").await.ok();
    assert_has(&me, json!({"name": "Zoë", "has_password": true, "muted": false, "banned": false}));
    assert_eq!(session.created()["player"], me);
    assert_eq!(first.get("/me").await.ok(), me);
    assert_eq!(server.get("/players/zoë").await.ok().get("has_password"), None);
}

#[tokio::test]
async fn a_password_is_the_same_in_any_unicode_form_but_not_in_any_case() {
    let server = TestServer::start().await;
    server.post("/players", json!({"name": "alice", "password": "caf\u{e9} 1234"})).await.created();

    sign_in(&server, "alice", "cafe\u{301} \u{ff11}234").await.created();
    sign_in(&server, "alice", "CAF\u{c9} 1234").await.refused("unauthorized");
}

#[tokio::test]
async fn a_password_has_8_to_256_characters() {
    let server = TestServer::start().await;

    for length in [0, 7, 257] {
        let reply = server.post("/players", json!({"password": "é".repeat(length)})).await;
        reply.refused("invalid_request").naming("8 to 256");
    }
    for length in [8, 256] {
        server.post("/players", json!({"password": "é".repeat(length)})).await.created();
    }
}

#[tokio::test]
async fn every_failed_sign_in_reads_the_same() {
    let server = TestServer::start().await;
    member(&server, "alice").await;
    server.player("bob").await;
    let wrong = sign_in(&server, "alice", NEW_PASSWORD).await;
    wrong.refused("unauthorized");

    let others = [("bob", PASSWORD), ("bob", ""), ("nobody", PASSWORD), ("a/b", PASSWORD), ("\u{430}lice", PASSWORD)];
    for (name, password) in others {
        assert_eq!(sign_in(&server, name, password).await.body, wrong.body, "{name}");
    }
}

#[tokio::test]
async fn ten_failures_shut_a_name_for_a_minute_whether_or_not_it_exists() {
    let server = TestServer::unconfigured().await;
    member(&server, "alice").await;
    member(&server, "bob").await;
    sign_in(&server, "alice", PASSWORD).await.created();

    for name in ["ALICE", "nobody"] {
        let replies = join_all((0..13).map(|_| sign_in(&server, name, NEW_PASSWORD))).await;
        let answered = |status| replies.iter().filter(|reply| reply.status == status).count();
        assert_eq!((answered(401), answered(429)), (10, 3), "{name}");
    }

    sign_in(&server, "alice", PASSWORD).await.refused("rate_limited");
    sign_in(&server, "bob", PASSWORD).await.created();
    server.skip_seconds(60).await;
    sign_in(&server, "alice", PASSWORD).await.created();
}

#[tokio::test]
async fn signing_out_ends_that_token_and_its_sockets_alone() {
    let server = TestServer::start().await;
    let home = member(&server, "alice").await;
    let session = sign_in(&server, "alice", PASSWORD).await;
    let school = holder(&server, &session);
    let auth = json!({"type": "auth", "token": session.created()["token"]});
    let (mut at_home, mut by_header) = (home.socket().await, school.socket().await);
    let (mut by_frame, mut moved_over) = (server.socket().await, home.socket().await);
    by_frame.ask(auth.clone()).await.ok();
    moved_over.ask(auth.clone()).await.ok();

    school.delete("/sessions/current").await.expect_status(204);

    school.get("/me").await.refused("unauthorized");
    for socket in [&mut by_header, &mut by_frame, &mut moved_over] {
        assert_eq!(socket.closed().await, Some(1008));
    }
    server.socket().await.ask(auth).await.refused("unauthorized");
    home.get("/me").await.ok();
    at_home.expect_nothing().await;
}

#[tokio::test(flavor = "multi_thread")]
async fn no_socket_or_request_that_races_a_sign_out_keeps_the_token_alive() {
    let server = TestServer::start().await;

    for round in 0..20 {
        let player = server.player(&format!("player {round}")).await;
        let sockets = join_all((0..6).map(|_| Socket::connect(server.address(), Some(&player.token))));
        let reads = join_all((0..6).map(|_| player.get("/me")));
        let (signed_out, sockets, _) = tokio::join!(player.delete("/sessions/current"), sockets, reads);

        signed_out.expect_status(204);
        player.get("/me").await.refused("unauthorized");
        for mut socket in sockets.into_iter().flatten() {
            assert_eq!(socket.closed().await, Some(1008));
        }
    }
}

#[tokio::test]
async fn one_token_too_many_revokes_the_oldest() {
    let server = TestServer::unconfigured().await;
    let oldest = member(&server, "alice").await;
    let mut socket = oldest.socket().await;
    let second = holder(&server, &sign_in(&server, "alice", PASSWORD).await);
    for _ in 2..20 {
        sign_in(&server, "alice", PASSWORD).await.created();
    }
    oldest.get("/me").await.ok();

    sign_in(&server, "alice", PASSWORD).await.created();

    oldest.get("/me").await.refused("unauthorized");
    assert_eq!(socket.closed().await, Some(1008));
    second.get("/me").await.ok();
}

#[tokio::test]
async fn a_first_password_needs_only_the_token() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    assert_eq!(alice.get("/me").await.ok()["has_password"], false);

    assert_eq!(patch(&alice, "/me", json!({"password": PASSWORD})).await.ok()["has_password"], true);

    sign_in(&server, "alice", PASSWORD).await.created();
}

#[tokio::test]
async fn a_new_password_needs_the_old_and_revokes_the_other_tokens() {
    let server = TestServer::start().await;
    let home = member(&server, "alice").await;
    let school = holder(&server, &sign_in(&server, "alice", PASSWORD).await);
    let (mut at_home, mut at_school) = (home.socket().await, school.socket().await);
    for current in [None, Some("not the password")] {
        let change = json!({"name": "eve", "password": NEW_PASSWORD, "current_password": current});
        patch(&home, "/me", change).await.refused("forbidden").naming("current_password");
    }
    assert_eq!(school.get("/me").await.ok()["name"], "alice");

    patch(&home, "/me", json!({"password": NEW_PASSWORD, "current_password": PASSWORD})).await.ok();

    school.get("/me").await.refused("unauthorized");
    assert_eq!(at_school.closed().await, Some(1008));
    home.get("/me").await.ok();
    at_home.expect_nothing().await;
    sign_in(&server, "alice", PASSWORD).await.refused("unauthorized");
    sign_in(&server, "alice", NEW_PASSWORD).await.created();
}

#[tokio::test]
async fn a_token_does_not_buy_unlimited_guesses_at_the_password() {
    let server = TestServer::unconfigured().await;
    let alice = member(&server, "alice").await;
    let guess = json!({"password": NEW_PASSWORD, "current_password": "not the password"});

    for _ in 0..10 {
        patch(&alice, "/me", guess.clone()).await.refused("forbidden");
    }

    patch(&alice, "/me", guess).await.refused("rate_limited");
}

#[tokio::test]
async fn passwords_are_stored_as_salted_argon2id() {
    let server = TestServer::start().await;
    member(&server, "alice").await;
    member(&server, "bob").await;

    let database = server.stop().await;

    let hashes = database.query("SELECT password_hash FROM players WHERE password_hash IS NOT NULL").await;
    assert!(hashes.iter().all(|hash| hash.starts_with("$argon2id$")), "{hashes:?}");
    assert_ne!(hashes[0], hashes[1]);
    assert!(!database.holds(PASSWORD.as_bytes()).await);
}

#[tokio::test]
async fn the_most_verbose_log_shows_no_password_hash_or_code() {
    let mut server = Process::logging("trace").await;
    let sign_up = json!({"name": "alice", "password": PASSWORD, "code": "rook-lift"});
    let alice = holder(&server, &server.post("/players", sign_up).await);
    sign_in(&server, "alice", NEW_PASSWORD).await.refused("unauthorized");
    let session = sign_in(&server, "alice", PASSWORD).await.created();
    patch(&alice, "/me", json!({"password": NEW_PASSWORD, "current_password": PASSWORD})).await.ok();
    server.kill().await;

    let log = server.log();

    assert!(log.contains("/api/v1/sessions"), "requests are not traced:\n{log}");
    for secret in [PASSWORD, NEW_PASSWORD, "rook-lift", "$argon2id$", text(&session["token"])] {
        assert_eq!(log.lines().find(|line| line.contains(secret)), None);
    }
}
