//! A game from outside the library, hosted by a real server.

#[path = "../../examples/nim/game.rs"]
pub mod nim;

use boardhall::{Config, Server};
use boardhall_core::Catalogue;
use clap::Parser;
use serde_json::{Value, json};

use crate::harness::{Database, Reply, assert_has, text};

#[tokio::test]
async fn the_example_game_is_played_through_the_api() {
    let database = Database::create().await;
    let config = Config::parse_from(["boardhall", "--listen", "127.0.0.1:0", "--database-url", &database.url()]);
    let server = Server::start_with(config, Catalogue::standard().with::<nim::Nim>()).await.unwrap();
    let http = reqwest::Client::builder().no_proxy().build().unwrap();
    let url = |path: &str| format!("http://{}/api/v1{path}", server.address());
    let sign_up = async |name: &str| Reply::to(http.post(url("/players")).json(&json!({"name": name}))).await.created();
    let post = async |player: &Value, path: &str, body: Value| {
        Reply::to(http.post(url(path)).bearer_auth(text(&player["token"])).json(&body)).await
    };
    let (alice, bob) = (sign_up("alice").await, sign_up("bob").await);

    let made = post(&alice, "/matches", json!({"game": "nim", "options": {"sticks": 4}})).await.created();
    let [join, moves] = ["join", "moves"].map(|action| format!("/matches/{}/{action}", text(&made["id"])));
    post(&bob, &join, json!({})).await.ok();
    let midway = post(&alice, &moves, json!({"move": "2"})).await.ok();
    assert_has(&midway, json!({"board": [["I", "I", null, null]], "legal_moves": ["1", "2"]}));
    post(&bob, &moves, json!({"move": "3"})).await.refused("illegal_move").naming("the heap has only 2");
    let end = post(&bob, &moves, json!({"move": "2"})).await.ok();

    assert_has(&end, json!({"status": "completed", "result": {"winner": 1, "reason": "variant_end"}}));
    server.stop().await;
}
