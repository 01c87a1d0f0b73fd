//! Webhooks, to receivers on loopback. The guard's ranges are tested beside it, with no network.

use std::collections::BTreeSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ring::hmac;
use serde_json::{Value, json};

use crate::harness::{
    Client, Database, FOOLS_MATE, PRIVATE_HOOKS, Process, Receiver, TestServer, assert_has, eventually, text,
};

fn path(hook: &Value, rest: &str) -> String {
    format!("/admin/webhooks/{}{rest}", text(&hook["id"]))
}

/// The hook's newest delivery, once it has been tried this often.
async fn tried(server: &Client, hook: &Value, attempts: i64) -> Value {
    let mut newest = Value::Null;
    eventually("a try", async || {
        newest = server.admin().get(&path(hook, "/deliveries")).await.ok()["items"][0].clone();
        newest["attempts"] == attempts
    })
    .await;
    newest
}

#[tokio::test]
async fn later_events_of_the_wanted_types_are_posted_and_signed() {
    let (server, receiver) = (TestServer::with_flags(&[PRIVATE_HOOKS]).await, Receiver::start().await);
    let table = server.table("chess").await;
    let hook = receiver.subscribe(&server, json!(["match.ended", "match.started"])).await;
    server.player("carol").await;

    table.play(&FOOLS_MATE).await;

    assert_has(
        &tried(&server, &hook, 1).await,
        json!({"status": "delivered", "last_status": 204, "next_attempt_at": null}),
    );
    let [received] = &receiver.received()[..] else { panic!("not one delivery") };
    let event = received.event();
    assert_eq!(event, server.admin().get("/admin/events?types=match.ended").await.ok()["items"][0]);
    assert_eq!((received.header("webhook-id"), &event["timestamp"]), (text(&event["id"]), &event["at"]));
    let key = BASE64_STANDARD.decode(text(&hook["secret"]).strip_prefix("whsec_").unwrap()).unwrap();
    let signed = [received.header("webhook-id"), received.header("webhook-timestamp"), &received.body].join(".");
    let signature = BASE64_STANDARD.encode(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &key), signed.as_bytes()));
    assert_eq!(received.header("webhook-signature"), format!("v1,{signature}"));
    assert!(!server.admin().get("/admin/webhooks").await.body.contains("whsec_"));
}

#[tokio::test]
async fn a_failure_is_tried_again_under_one_id_for_three_days() {
    let (server, receiver) = (TestServer::with_flags(&[PRIVATE_HOOKS]).await, Receiver::start().await);
    let hook = receiver.subscribe(&server, Value::Null).await;
    receiver.reply_with(Some(307));
    server.player("alice").await;
    let seconds = |time: &Value| text(time).parse::<jiff::Timestamp>().unwrap().as_second();

    let mut waits = Vec::new();
    for attempts in 1..10 {
        let delivery = tried(&server, &hook, attempts).await;
        assert_has(&delivery, json!({"status": "pending", "last_status": 307}));
        waits.push(seconds(&delivery["next_attempt_at"]) - seconds(&delivery["last_attempt_at"]));
        server.skip_seconds(waits[waits.len() - 1].unsigned_abs() - 1).await;
        server.skip_seconds(2).await;
    }

    assert_eq!(tried(&server, &hook, 10).await["status"], "failed");
    assert!(
        (4..8).contains(&waits[0]) && (280..320).contains(&waits[1]) && (1_700..1_900).contains(&waits[2]),
        "{waits:?}"
    );
    assert!((71..80).contains(&(waits.iter().sum::<i64>() / 3_600)), "{waits:?}");
    let ids: Vec<_> = receiver.received().iter().map(|received| received.header("webhook-id").to_owned()).collect();
    assert_eq!((ids.len(), BTreeSet::from_iter(ids).len()), (10, 1));
}

#[tokio::test]
async fn a_hook_that_is_gone_or_deleted_is_sent_nothing_more() {
    let server = TestServer::with_flags(&[PRIVATE_HOOKS]).await;
    let [gone, deleted, kept] = [Receiver::start().await, Receiver::start().await, Receiver::start().await];
    let hook = gone.subscribe(&server, Value::Null).await;
    gone.reply_with(Some(410));
    server.player("alice").await;
    assert_eq!(tried(&server, &hook, 1).await["status"], "failed");
    assert_eq!(server.admin().get(&path(&hook, "")).await.ok()["disabled"], true);
    let unwanted = path(&deleted.subscribe(&server, Value::Null).await, "");
    server.admin().delete(&unwanted).await.expect_status(204);
    server.admin().delete(&unwanted).await.refused("not_found");
    let hook = kept.subscribe(&server, Value::Null).await;

    server.skip_seconds(10).await;
    server.player("bob").await;

    tried(&server, &hook, 1).await;
    assert_eq!([gone.received().len(), deleted.received().len()], [1, 0]);
}

#[tokio::test]
async fn a_receiver_that_never_replies_holds_up_neither_play_nor_another_hook() {
    let server = TestServer::with_flags(&[PRIVATE_HOOKS]).await;
    let (silent, quick) = (Receiver::start().await, Receiver::start().await);
    silent.reply_with(None);
    quick.subscribe(&server, Value::Null).await;
    let hook = silent.subscribe(&server, Value::Null).await;

    for n in 0..40 {
        server.player(&format!("player {n}")).await;
    }
    server.table("chess").await.play(&FOOLS_MATE).await;

    quick.wait_for(44).await;
    let deliveries = async || server.admin().pages(&path(&hook, "/deliveries?limit=20")).await.concat();
    assert!(deliveries().await.iter().all(|delivery| delivery["attempts"] == 0));
    server.skip_seconds(16).await;
    eventually("a timeout", async || deliveries().await.iter().any(|it| it["last_error"] == "no reply within 15 s"))
        .await;
}

#[tokio::test]
async fn a_try_that_a_stop_cuts_short_is_made_again() {
    let (server, receiver) = (TestServer::with_flags(&[PRIVATE_HOOKS]).await, Receiver::start().await);
    receiver.subscribe(&server, Value::Null).await;
    receiver.reply_with(None);
    server.player("alice").await;
    receiver.wait_for(1).await;

    let server = server.restart().await;
    receiver.reply_with(Some(200));
    server.skip_seconds(21).await;

    let received = receiver.wait_for(2).await;
    assert_eq!(received[0].body, received[1].body);
}

#[tokio::test]
async fn the_servers_own_network_is_refused_at_creation_and_again_on_connecting() {
    let (database, receiver) = (Database::create().await, Receiver::start().await);
    let urls =
        ["127.0.0.1", "localhost", "0x7f.1", "[::ffff:127.0.0.1]"].map(|host| receiver.url.replace("127.0.0.1", host));
    let mut lenient = Process::on(&database.url(), &[PRIVATE_HOOKS]).await;
    let mut hooks = Vec::new();
    for url in &urls {
        hooks.push(lenient.admin().post("/admin/webhooks", json!({"url": url})).await.created());
    }
    lenient.kill().await;
    let server = Process::on(&database.url(), &[]).await;

    server.player("alice").await;

    for (url, hook) in urls.iter().zip(&hooks) {
        server
            .admin()
            .post("/admin/webhooks", json!({"url": url}))
            .await
            .refused("invalid_request")
            .naming(PRIVATE_HOOKS);
        assert!(text(&tried(&server, hook, 1).await["last_error"]).contains(PRIVATE_HOOKS));
    }
    assert!(receiver.received().is_empty());
}

#[tokio::test]
async fn a_bad_hook_or_one_too_many_is_refused() {
    let (server, receiver) = (TestServer::with_flags(&[PRIVATE_HOOKS]).await, Receiver::start().await);
    let make = async |body| server.admin().post("/admin/webhooks", body).await;
    for url in [
        receiver.url.replace("http", "ftp"),
        receiver.url.replace("http://", ""),
        receiver.url.clone() + &"x".repeat(2_000),
    ] {
        make(json!({"url": url})).await.refused("invalid_request").naming("url");
    }
    for types in [json!([]), json!(["match.won"])] {
        make(json!({"url": receiver.url, "types": types})).await.refused("invalid_request").naming("types");
    }

    let with_password = make(json!({"url": receiver.url.replace("//", "//app:s3cret@")})).await.created();
    assert!(text(&with_password["url"]).contains("app:hidden@"));
    for _ in 1..20 {
        receiver.subscribe(&server, Value::Null).await;
    }

    make(json!({"url": receiver.url})).await.refused("not_allowed").naming("20");
    assert_eq!(server.admin().pages("/admin/webhooks?limit=7").await.concat().len(), 20);
}
