//! The event feed.

use std::pin::pin;

use serde_json::{Value, json};

use crate::harness::{Client, TestServer, X_WINS, array, assert_has, assert_pending, each, eventually, text};

async fn page(server: &Client, query: &str) -> Value {
    server.admin().get(&format!("/admin/events?{query}")).await.ok()
}

#[tokio::test]
async fn each_change_is_listed_once_and_in_order_with_what_it_is_about() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "tic_tac_toe", "rated": true, "visibility": "unlisted"})).await;
    table.play(&X_WINS).await;
    for player in [&table.alice, &table.bob] {
        player.post(&table.path("/offers/rematch"), json!({})).await.ok();
    }
    table.bob.delete("/me").await.expect_status(204);
    let unjoined = table.alice.create_match(json!({"game": "chess"})).await;
    table.alice.abort(&unjoined).await.ok();
    let server = server.restart().await;

    let (mut events, mut cursor) = (Vec::new(), String::new());
    for _ in 0..4 {
        let page = page(&server, &format!("limit=3&cursor={cursor}")).await;
        events.extend_from_slice(array(&page["items"]));
        cursor = text(&page["next_cursor"]).to_owned();
    }

    let expected = json!([
        {"type": "player.created", "data": {"player": {"id": table.alice.id, "name": "alice"}}},
        {"type": "player.created", "data": {"player": {"id": table.bob.id, "name": "Deleted player"}}},
        {"type": "match.started", "data": {"match": {"id": table.id}}},
        {"type": "match.ended", "data": {"match": {"id": table.id, "result": {"winner": 0, "rating_changes": [162, -162]}}}},
        {"type": "match.started"},
        {"type": "player.deleted", "data": {"player": {"id": table.bob.id}}},
        {"type": "match.ended"},
        {"type": "match.ended", "data": {"match": {"id": unjoined, "status": "aborted"}}},
    ]);
    assert_has(&events.clone().into(), expected);
    assert_eq!(events[7]["data"]["match"], server.admin().get("/matches?limit=1").await.ok()["items"][0]);
    assert_eq!(page(&server, "").await["items"], json!(events));
}

#[tokio::test]
async fn a_wait_ends_at_the_first_event_of_a_wanted_type() {
    let server = TestServer::start().await;
    let start = page(&server, "").await;
    let query = format!("types=match.ended,+player.deleted&wait=50&cursor={}", text(&start["next_cursor"]));
    let mut waiting = pin!(page(&server, &query));
    assert_pending(&mut waiting).await;
    let table = server.table("chess").await;
    assert_pending(&mut waiting).await;

    table.alice.resign(&table.id).await.ok();

    assert_eq!(each(&waiting.await["items"], "type"), ["match.ended"]);
}

#[tokio::test]
async fn a_wrong_type_or_cursor_is_refused() {
    let server = TestServer::start().await;
    for (query, cause) in
        [("types=match.end", "match.ended"), ("cursor=x", "cursor"), ("cursor=9", "cursor"), ("cursor=-1", "cursor")]
    {
        server.admin().get(&format!("/admin/events?{query}")).await.refused("invalid_request").naming(cause);
    }
}

#[tokio::test]
async fn a_cursor_is_gone_once_an_event_after_it_has_been_dropped() {
    let server = TestServer::with_flags(&["--event-days", "2"]).await;
    let path = |page: Value| format!("/admin/events?cursor={}", text(&page["next_cursor"]));
    let behind = path(page(&server, "").await);
    server.player("alice").await;
    let current = path(page(&server, "").await);
    server.skip_seconds(86_400).await;
    server.player("bob").await;
    assert_eq!(array(&server.admin().get(&behind).await.ok()["items"]).len(), 2);

    server.skip_seconds(86_500).await;

    eventually("the feed to be trimmed", async || {
        server.skip_seconds(60).await;
        server.admin().get(&behind).await.status == 410
    })
    .await;
    server.admin().get(&behind).await.refused("gone");
    for kept in [server.admin().get(&current).await.ok(), page(&server, "").await] {
        assert_has(&kept["items"], json!([{"data": {"player": {"name": "bob"}}}]));
    }
}

#[tokio::test]
async fn a_cursor_from_after_a_backup_is_gone_once_that_is_restored() {
    let server = TestServer::start().await;
    server.table("chess").await;
    let cursor = format!("/admin/events?cursor={}", text(&page(&server, "").await["next_cursor"]));

    server.database().query("DELETE FROM events WHERE position > 1").await;

    for name in ["carol", "dave", "erin"] {
        server.admin().get(&cursor).await.refused("gone").naming("restored");
        server.player(name).await;
        page(&server, "").await;
    }
}
