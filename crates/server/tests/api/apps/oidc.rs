//! Signing in with an issuer's ID token, or its code.

use std::collections::HashMap;

use reqwest::Url;
use ring::hmac;
use serde_json::{Value, json};

use super::issuer::{CLIENT, Issuer, new_key, sign_with};
use crate::harness::{Client, Process, Reply, TestServer, assert_has, text};

async fn exchange(server: &Client, id_token: String) -> Reply {
    server.post("/sessions", json!({"id_token": id_token})).await
}

#[tokio::test]
async fn a_player_is_the_subject_and_never_the_name_or_the_email_address() {
    let issuer = Issuer::start().await;
    let server = issuer.server(&[]).await;
    let local = server.player("Ada").await;
    let player = async |claims| exchange(&server, issuer.token(claims)).await.created()["player"].take();

    let first =
        player(json!({"preferred_username": "ada@school.example", "name": "Ada", "email": "ada@school.example"})).await;
    let renamed = player(json!({"name": "Countess"})).await;
    let namesake = player(json!({"sub": "pupil-2", "email": "ada@school.example"})).await;
    let apps = server.admin().post("/admin/sessions", json!({"external_id": "pupil-1"})).await.created();

    assert_has(&first, json!({"name": "Ada 2", "managed": false, "external": true}));
    assert_eq!(renamed, first);
    assert!(![&json!(local.id), &namesake["id"], &apps["player"]["id"]].contains(&&first["id"]));
}

#[tokio::test]
async fn a_token_that_is_wrong_in_any_way_is_unauthorized() {
    let issuer = Issuer::start().await;
    let server = issuer.server(&[]).await;
    let now = jiff::Timestamp::now().as_second();
    let with_secret = |content: &[u8]| {
        hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, b"the-client-secret"), content).as_ref().to_vec()
    };
    let claims = [
        json!({"iss": format!("{}/other", issuer.url)}),
        json!({"aud": "another-client"}),
        json!({"aud": [CLIENT, "another-client"], "azp": "another-client"}),
        json!({"exp": now - 1}),
        json!({"exp": null}),
        json!({"iat": now + 600}),
        json!({"nbf": now + 600}),
        json!({"sub": ""}),
    ];
    let forged = [
        issuer.sign(json!({"alg": "none"}), json!({}), |_| Vec::new()),
        issuer.sign(json!({"alg": "HS256", "kid": "first"}), json!({}), with_secret),
        issuer.sign(json!({"alg": "ES256", "kid": "first"}), json!({}), |content| sign_with(&new_key(), content)),
        issuer.sign(json!({"alg": "ES256", "kid": "first"}), json!({}), |_| Vec::new()),
        "not.a.token".to_owned(),
    ];

    for token in claims.map(|claims| issuer.token(claims)).into_iter().chain(forged) {
        exchange(&server, token).await.refused("unauthorized");
    }
    for claims in [json!({"nonce": "theirs"}), json!({})] {
        server
            .post("/sessions", json!({"id_token": issuer.token(claims), "nonce": "ours"}))
            .await
            .refused("unauthorized");
    }

    assert_eq!(server.database().count("players").await, 0);
    let sound = issuer.token(json!({"nonce": "ours", "aud": [CLIENT, "an-api"], "azp": CLIENT, "nbf": now + 30}));
    server.post("/sessions", json!({"id_token": sound, "nonce": "ours"})).await.created();
}

#[tokio::test]
async fn a_code_works_only_with_the_verifier_of_its_own_sign_in() {
    let issuer = Issuer::start().await;
    let server = issuer.server(&["--public-url", "http://127.0.0.1:8080/"]).await;
    let [ours, theirs] = [server.get("/sessions/oidc").await.ok(), server.get("/sessions/oidc").await.ok()];
    let query: HashMap<_, _> = Url::parse(text(&ours["url"])).unwrap().query_pairs().into_owned().collect();
    issuer.shared.lock().unwrap().id_token = issuer.token(json!({"nonce": query["nonce"]}));
    let redeem = async |begun: &Value| {
        server.post("/sessions", json!({"code": "c", "code_verifier": begun["code_verifier"]})).await
    };

    redeem(&theirs).await.refused("unauthorized");
    redeem(&ours).await.created();

    let callback = "http://127.0.0.1:8080/oidc/callback";
    assert_has(
        &json!(query),
        json!({"state": ours["state"], "code_challenge_method": "S256", "redirect_uri": callback}),
    );
}

#[tokio::test]
async fn new_players_need_open_registration_or_a_required_claim() {
    let issuer = Issuer::start().await;
    let closed = issuer.server(&["--registration", "closed"]).await;
    exchange(&closed, issuer.token(json!({}))).await.refused("forbidden").naming("registration");
    let flags = ["--registration=closed", "--oidc-require=groups=chess", "--oidc-require=email_verified=true"];
    let school = issuer.server(&flags).await;

    exchange(&school, issuer.token(json!({"groups": ["art", "chess"], "email_verified": true}))).await.created();

    for claims in [
        json!({"groups": ["chess club"], "email_verified": true}),
        json!({"groups": "chess", "email_verified": false}),
        json!({}),
    ] {
        exchange(&school, issuer.token(claims)).await.refused("forbidden");
    }
}

#[tokio::test]
async fn a_new_key_is_fetched_when_it_is_first_seen_but_unknown_ones_cause_few_fetches() {
    let mut issuer = Issuer::start().await;
    let server = issuer.server(&[]).await;
    let old = issuer.token(json!({}));
    exchange(&server, old.clone()).await.created();

    issuer.rotate_key("second");

    exchange(&server, issuer.token(json!({}))).await.created();
    for _ in 0..60 {
        exchange(&server, old.clone()).await.refused("unauthorized");
    }
    assert!(issuer.shared.lock().unwrap().key_fetches < 25);
}

#[tokio::test]
async fn an_issuer_that_is_down_stops_nobody_who_is_signed_in() {
    let issuer = Issuer::start().await;
    let server = issuer.server(&[]).await;
    let me = server.with_token(text(&exchange(&server, issuer.token(json!({}))).await.created()["token"]));
    issuer.shared.lock().unwrap().is_down = true;

    server.skip_seconds(7_200).await;
    exchange(&server, issuer.token(json!({}))).await.created();
    let server = server.restart().await;

    me.post("/matches", json!({"game": "chess"})).await.created();
    exchange(&server, issuer.token(json!({}))).await.refused("unavailable");
    issuer.shared.lock().unwrap().is_down = false;
    exchange(&server, issuer.token(json!({}))).await.created();
}

#[tokio::test]
async fn flags_or_a_request_that_cannot_work_are_refused() {
    let server = TestServer::start().await;
    exchange(&server, "a.b.c".to_owned()).await.refused("not_found").naming("--oidc-issuer");
    server.post("/sessions", json!({"name": "a", "id_token": "b"})).await.refused("invalid_request");
    for (flag, cause) in [
        ("--oidc-client-id=a", "--oidc-issuer"),
        ("--oidc-issuer=ftp://127.0.0.1", "https://"),
        ("--oidc-require=hd", "CLAIM=VALUE"),
    ] {
        Process::refuses(&["--listen=127.0.0.1:0", flag], cause).await;
    }
}
