//! The Board API.

use reqwest::Method;
use serde_json::json;

use super::{Stream, assert_error, post, post_form};
use crate::harness::{Player, TestServer, assert_has, eventually, text};

async fn seek(player: &Player) -> Stream {
    let fields = [("time", "1.5"), ("increment", "2"), ("color", "random"), ("ratingRange", "")];
    Stream::of(player.request(Method::POST, "/api/board/seek").form(&fields)).await
}

#[tokio::test]
async fn two_seeks_make_a_game_that_is_played_on_the_boards_paths() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let mut events = Stream::events(&alice).await;

    for stream in [seek(&alice).await, seek(&bob).await] {
        stream.assert_ends().await;
    }

    let game = events.next().await["game"].take();
    assert_has(&game, json!({"color": "white", "rated": false, "compat": {"board": true}}));
    let id = text(&game["gameId"]);
    let mut stream = Stream::open(&bob, &format!("/api/board/game/stream/{id}")).await;
    assert_eq!(stream.next().await["clock"], json!({"initial": 90_000, "increment": 2_000}));
    post(&alice, &format!("/api/board/game/{id}/move/e2e4")).await.ok();
    assert_eq!(stream.next().await["moves"], "e2e4");
}

#[tokio::test]
async fn closing_a_seek_leaves_the_queue() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let (_events, stream) = (Stream::events(&alice).await, seek(&alice).await);
    let same = json!({"game": "chess", "rated": false, "clock": {"initial_ms": 90_000, "increment_ms": 2_000}});
    let ticket = format!("/queue/{}", text(&alice.post("/queue", same).await.created()["id"]));

    drop(stream);

    eventually("the ticket to go", async || alice.get(&ticket).await.ok()["status"] == "cancelled").await;
}

#[tokio::test]
async fn a_seek_of_days_answers_at_once_and_what_the_queue_cannot_do_is_refused() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;

    let made = post_form(&alice, "/api/board/seek", &[("days", "3")]).await.ok();

    assert_eq!(alice.get(&format!("/queue/{}", text(&made["id"]))).await.ok()["status"], "waiting");
    for (field, value) in [("time", "soon"), ("time", "NaN"), ("color", "white"), ("ratingRange", "1500-1800")] {
        assert_error(post_form(&alice, "/api/board/seek", &[("days", "3"), (field, value)]).await, 400, field);
    }
}
