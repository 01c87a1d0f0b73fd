//! What a client hears when a stream of its own, or its opponent's, is lost.

use reqwest::Method;
use serde_json::json;

use super::{Stream, blitz, post};
use crate::harness::{TestServer, assert_has, assert_pending, eventually};

#[tokio::test]
async fn a_live_game_that_loses_its_stream_starts_again() {
    let server = TestServer::start().await;
    let table = blitz(&server).await;
    let mut events = Stream::events(&table.alice).await;
    assert_eq!(events.next().await["type"], "gameStart");

    for _ in 0..2 {
        Stream::game(&table.alice, &table.id).await.next().await;
        assert_has(&events.next().await, json!({"type": "gameStart", "game": {"id": table.id}}));
    }

    table.bob.resign(&table.id).await.ok();
    assert_eq!(events.next().await["type"], "gameFinish");
}

#[tokio::test]
async fn lichess_bot_is_not_told_again_of_a_game_that_it_is_still_playing() {
    let server = TestServer::start().await;
    let table = blitz(&server).await;
    let mut game = Stream::game(&table.alice, &table.id).await;
    game.next().await;
    let request = table.alice.request(Method::GET, "/api/stream/event");

    let mut events = Stream::of(request.header("user-agent", "lichess-bot/2026.8 user:alice")).await;

    assert_pending(&mut Box::pin(events.next())).await;
    drop(game);
    assert_eq!(events.next().await["type"], "gameStart");
}

#[tokio::test]
async fn an_opponent_who_goes_is_counted_down_until_the_win_can_be_claimed() {
    let server = TestServer::with_flags(&["--away-seconds", "20"]).await;
    let table = blitz(&server).await;
    table.play(&["e4", "e5", "Nf3"]).await;
    let bobs = Stream::game(&table.bob, &table.id).await;
    let mut alices = Stream::game(&table.alice, &table.id).await;
    alices.next().await;
    let leave = async |stream: Stream| {
        drop(stream);
        eventually("bob to leave", async || table.state().await["seats"][1]["connected"] == false).await;
    };

    leave(bobs).await;
    let (gone, _) = server.outwait(alices.next()).await;
    assert_has(&gone, json!({"type": "opponentGone", "gone": true}));
    assert!(gone["claimWinInSeconds"].as_u64().is_some_and(|left| (1..20).contains(&left)), "{gone}");
    let bobs = Stream::game(&table.bob, &table.id).await;
    assert_eq!(alices.next().await, json!({"type": "opponentGone", "gone": false}));

    leave(bobs).await;
    server.outwait(alices.next()).await;
    assert_eq!(server.outwait(alices.next()).await.0["claimWinInSeconds"], 0);
    server.skip_seconds(1).await;
    post(&table.alice, &format!("/api/bot/game/{}/claim-victory", table.id)).await.ok();
    assert_has(&alices.next().await, json!({"status": "timeout", "winner": "white"}));
}
