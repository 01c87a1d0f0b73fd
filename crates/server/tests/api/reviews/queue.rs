//! Reviews as stored jobs. An engine that is slow to start holds the first, so that the rest wait.

use serde_json::json;

use super::fake_engine::FakeEngine;
use super::finished;
use crate::harness::{ADMIN_TOKEN, Player, Reply, Table, TestServer, assert_pending, eventually};

async fn held_server(engine: &FakeEngine, more: &[&str]) -> TestServer {
    let flags = ["--admin-token", ADMIN_TOKEN, "--review-threads", "1", "--uci-engine", engine.path()];
    TestServer::launch_alone(&[&flags, more].concat()).await
}

async fn game_of(first_move: &str, alice: &Player, bob: &Player) -> Table {
    finished(alice, bob, json!({"game": "chess"}), &[first_move]).await
}

async fn ask(player: &Player, table: &Table) -> Reply {
    player.post(&table.path("/review"), json!({})).await
}

async fn until_running(table: &Table) {
    eventually("the review to start", async || {
        table.alice.get(&table.path("/review")).await.ok()["status"] == "running"
    })
    .await;
}

#[tokio::test]
async fn players_take_turns() {
    let engine = FakeEngine::new("held");
    let server = held_server(&engine, &["--rate-limits", "off"]).await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let mut tables = Vec::new();
    for (first_move, asker) in [("b2b3", &alice), ("c2c3", &alice), ("d2d3", &alice), ("e2e3", &alice), ("h2h3", &bob)]
    {
        tables.push(game_of(first_move, &alice, &bob).await);
        ask(asker, tables.last().unwrap()).await.ok();
        until_running(&tables[0]).await;
    }
    assert_eq!(ask(&bob, &tables[4]).await.ok()["status"], "queued");
    let mut last = Box::pin(tables[3].review());
    assert_pending(&mut last).await;

    engine.release();

    assert_eq!(last.await["status"], "done");
    let positions = engine.positions();
    let mut order: Vec<_> = positions.iter().filter_map(|line| Some(line.split_once("moves ")?.1)).collect();
    order.dedup();
    assert_eq!(order, ["b2b3", "c2c3", "h2h3", "d2d3", "e2e3"]);
}

#[tokio::test]
async fn a_full_queue_is_unavailable_until_it_has_room() {
    let engine = FakeEngine::new("held");
    let server = held_server(&engine, &["--max-reviews", "1"]).await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let (first, second) = (game_of("e4", &alice, &bob).await, game_of("d4", &alice, &bob).await);
    ask(&alice, &first).await.ok();

    let refusal = ask(&bob, &second).await;

    refusal.refused("unavailable").naming("full");
    assert_eq!(refusal.header("retry-after"), "10");
    ask(&bob, &first).await.ok();
    engine.release();
    first.review().await;
    assert_eq!(second.review().await["status"], "done");
}

#[tokio::test]
async fn one_player_cannot_fill_the_queue() {
    let engine = FakeEngine::new("held");
    let server = held_server(&engine, &[]).await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    for _ in 0..10 {
        ask(&alice, &game_of("e4", &alice, &bob).await).await.ok();
    }
    let eleventh = game_of("e4", &alice, &bob).await;

    ask(&alice, &eleventh).await.refused("rate_limited").naming("reviews");
    ask(&bob, &eleventh).await.ok();
}

#[tokio::test]
async fn a_review_that_a_restart_cuts_short_is_done_afterwards() {
    let engine = FakeEngine::new("held");
    let server = held_server(&engine, &[]).await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let (running, queued) = (game_of("e4", &alice, &bob).await, game_of("d4", &alice, &bob).await);
    ask(&alice, &running).await.ok();
    until_running(&running).await;
    ask(&alice, &queued).await.ok();

    let server = server.restart().await;
    engine.release();
    assert_eq!(alice.get(&queued.path("/review?wait=25")).await.ok()["status"], "done");
    server.skip_seconds(10).await;

    assert_eq!(alice.get(&running.path("/review?wait=25")).await.ok()["status"], "done");
}
