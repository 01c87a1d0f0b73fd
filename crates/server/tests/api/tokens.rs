//! Issuing, listing and revoking a player's own tokens.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::harness::{Client, TestServer, array, text};

/// A new token's id, and a client that holds it.
async fn issue(owner: &Client) -> (String, Client) {
    let issued = owner.post("/me/tokens", json!({})).await.created();
    (text(&issued["id"]).to_owned(), owner.with_token(text(&issued["token"])))
}

async fn listed(owner: &Client) -> Vec<Value> {
    array(&owner.get("/me/tokens").await.ok()["items"]).to_vec()
}

#[tokio::test]
async fn an_issued_token_stands_for_its_owner_and_is_never_shown_again() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let (id, program) = issue(&alice).await;
    let server = server.restart().await;

    assert_eq!(program.get("/me").await.ok()["name"], "alice");
    let tokens = listed(&program).await;
    assert_eq!(tokens.len(), 2);
    assert!(tokens.iter().all(|token| token["current"] == (token["id"] == id)), "{tokens:?}");
    assert!(!alice.get("/me/tokens").await.body.contains("bh_"));
    server.with_token(&id).get("/me").await.refused("unauthorized");
}

#[tokio::test]
async fn revoking_a_token_closes_its_sockets_and_no_others() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let (id, program) = issue(&alice).await;
    let (mut kept, mut lost) = (alice.socket().await, program.socket().await);
    lost.ping().await.ok();

    alice.delete(&format!("/me/tokens/{id}")).await.expect_status(204);

    assert_eq!(lost.closed().await, Some(1008));
    kept.ping().await.ok();
    program.get("/me").await.refused("unauthorized");
    assert_eq!(listed(&alice).await.len(), 1);
    alice.delete(&format!("/me/tokens/{id}")).await.refused("not_found");
}

#[tokio::test]
async fn issuing_stops_at_twenty_tokens_and_displaces_none() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;

    let replies = join_all((0..22).map(|_| alice.post("/me/tokens", json!({})))).await;

    let (issued, refused): (Vec<_>, Vec<_>) = replies.iter().partition(|reply| reply.status == 201);
    assert_eq!(issued.len(), 19);
    refused[0].refused("not_allowed").naming("revoke one");
    let pages = alice.pages("/me/tokens?limit=7").await;
    assert_eq!(pages.iter().map(Vec::len).collect::<Vec<_>>(), [7, 7, 6]);
    assert_eq!(pages.concat(), listed(&alice).await);
    alice.delete(&format!("/me/tokens/{}", text(&issued[0].created()["id"]))).await.expect_status(204);
    issue(&alice).await;
}
