//! Which accounts may become bots, and what follows them.

use reqwest::Method;
use serde_json::json;

use crate::harness::{Client, Reply, TestServer, array, text};

async fn upgrade(player: &Client) -> Reply {
    Reply::to(player.request(Method::POST, "/api/bot/account/upgrade")).await
}

async fn is_bot_after_asking(player: &Client) -> bool {
    let is_granted = upgrade(player).await.status == 200;
    assert_eq!(player.get("/me").await.ok()["bot"], is_granted);
    is_granted
}

#[tokio::test]
async fn a_rated_game_keeps_an_account_human_from_its_start() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let id = alice.create_match(json!({"game": "tic_tac_toe", "rated": true})).await;
    bob.join(&id).await.ok();
    assert!(!is_bot_after_asking(&alice).await);

    alice.play(&id, "0,0").await.ok();
    bob.play(&id, "1,1").await.ok();
    bob.resign(&id).await.ok();
    assert!(!is_bot_after_asking(&alice).await);
}

#[tokio::test]
async fn an_account_becomes_a_bot_once_out_of_the_queue_and_takes_its_rating_along() {
    let server = TestServer::start().await;
    let alice = server.rated_player("alice", 1500).await;
    let ticket = alice.post("/queue", json!({"game": "chess"})).await.created();
    assert!(!is_bot_after_asking(&alice).await);

    alice.delete(&format!("/queue/{}", text(&ticket["id"]))).await.expect_status(204);
    assert!(is_bot_after_asking(&alice).await);
    assert!(is_bot_after_asking(&alice).await, "asking again changes nothing");
    for (bots, ranked) in [(false, 0), (true, 1)] {
        let board = server.get(&format!("/leaderboards/chess?provisional=true&bots={bots}")).await.ok();
        assert_eq!(array(&board["items"]).len(), ranked);
    }
}
