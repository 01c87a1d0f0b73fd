//! `--uci-engine`.

use serde_json::{Value, json};

use super::fake_engine::FakeEngine;
use super::{column, finished};
use crate::harness::{Database, FOOLS_MATE, Process, TestServer, assert_has, eventually, text};

async fn server_with(engine: &str) -> TestServer {
    TestServer::with_flags(&["--uci-engine", engine]).await
}

#[tokio::test]
async fn its_scores_and_moves_are_the_reviews_and_it_is_told_no_secret() {
    let (engine, database) = (FakeEngine::new("honest"), Database::create().await);
    let server = Process::on(&database.url(), &["--uci-engine", engine.path()]).await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);

    let review = finished(&alice, &bob, json!({"game": "chess"}), &["e4", "e5"]).await.review().await;

    assert_eq!(review["engine"], "Fake");
    assert_eq!(column(&review, "centipawns"), json!([-300, 0]));
    assert_eq!(column(&review, "best"), json!(["a2a3", "a7a6"]));
    assert_eq!(column(&review, "judgement"), json!(["blunder", "blunder"]));
    assert_has(&alice.post("/games/chess/evaluation", json!({})).await.ok(), json!({"engine": "Fake", "best": "a2a3"}));
}

#[tokio::test]
async fn it_is_not_asked_about_a_variant_that_it_does_not_play() {
    let engine = FakeEngine::new("honest");
    let server = server_with(engine.path()).await;
    let ann = server.player("ann").await;

    for variant in ["three_check", "chess960"] {
        let evaluation = ann.post("/games/chess/evaluation", json!({"options": {"variant": variant}})).await.ok();
        assert_eq!(evaluation["engine"], "Boardhall");
    }
    assert!(engine.positions().is_empty());
}

async fn assert_falls_back(engine: &FakeEngine, review: Value) {
    assert_has(&review, json!({"status": "done", "engine": "Boardhall"}));
    assert_eq!(review["moves"][2]["judgement"], "blunder");
    assert_eq!(engine.positions().len(), 1);
    eventually("the engine to be ended", async || !engine.is_running()).await;
}

#[tokio::test]
async fn one_that_crashes_or_talks_nonsense_costs_only_a_fallback() {
    for manner in ["crashing", "illegal", "boastful", "absurd", "scoreless", "flooding"] {
        let engine = FakeEngine::new(manner);
        let server = server_with(engine.path()).await;
        let table = server.table("chess").await;
        table.play(&FOOLS_MATE).await;

        assert_falls_back(&engine, table.review().await).await;
    }
}

#[tokio::test]
async fn one_that_hangs_costs_only_a_fallback() {
    let engine = FakeEngine::new("hanging");
    let server = TestServer::launch_alone(&["--uci-engine", engine.path()]).await;
    let table = server.table("chess").await;
    table.play(&FOOLS_MATE).await;
    table.alice.post(&table.path("/review"), json!({})).await.ok();
    eventually("the engine to be asked", async || !engine.positions().is_empty()).await;

    server.skip_seconds(6).await;

    assert_falls_back(&engine, table.review().await).await;
}

#[tokio::test]
async fn one_that_is_missing_stops_the_start() {
    let database = Database::sqlite();
    let flags = ["--listen", "127.0.0.1:0", "--database-url", &database.url(), "--uci-engine", "/no/such/engine"];
    Process::refuses(&flags, "--uci-engine /no/such/engine").await;
}

#[tokio::test]
#[ignore = "needs Stockfish"]
async fn stockfish_reviews_chess_and_chess960() {
    let server = server_with(&std::env::var("BOARDHALL_TEST_STOCKFISH").unwrap()).await;
    let table = server.table("chess").await;
    table.play(&FOOLS_MATE).await;
    // Castling is mate, and Chess960 writes it as the king taking its rook.
    let castles = json!({"variant": "chess960", "position": "4rkr1/4p1p1/8/8/8/8/8/1K5R w H - 0 1"});
    let shuffled = finished(&table.alice, &table.bob, json!({"game": "chess", "options": castles}), &["O-O"]).await;

    let (orthodox, shuffled) = (table.review().await, shuffled.review().await);

    assert_has(&orthodox["moves"][2], json!({"judgement": "blunder", "win_in": 1}));
    assert_has(&shuffled["start"], json!({"win_percent": 100.0, "win_in": 1}));
    for review in [orthodox, shuffled] {
        assert!(text(&review["engine"]).starts_with("Stockfish"), "{review}");
    }
}
