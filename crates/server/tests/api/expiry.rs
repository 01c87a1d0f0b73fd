//! Matches that everyone has forgotten end by themselves, in memory or not.

use serde_json::{Value, json};

use crate::clocks::{DAY, ended_unasked};
use crate::harness::{Table, TestServer, assert_has};

const HOUR: u64 = 3600;

/// Skips to an hour short of `days`, where the match must be unchanged, and then the last hour
/// with a watcher holding it in memory. Returns the match as the watcher is told of it.
async fn watched_for(server: &TestServer, id: &str, days: u64) -> Value {
    server.skip_seconds(days * DAY - HOUR).await;
    let mut socket = server.socket().await;
    assert_has(&socket.watch(id).await["match"], json!({"ended_at": null}));
    server.skip_seconds(HOUR).await;
    socket.expect("updated").await["match"].take()
}

#[tokio::test]
async fn a_match_left_waiting_for_seven_days_is_aborted() {
    let server = TestServer::start().await;
    let id = server.player("alice").await.create_match(json!({"game": "chess"})).await;

    let ended = watched_for(&server, &id, 7).await;

    assert_has(&ended, json!({"status": "aborted", "aborted": {"reason": "expired", "seat": null}}));
    server.player("bob").await.join(&id).await.expect_status(409);
}

#[tokio::test]
async fn an_untimed_match_idle_for_ninety_days_since_its_last_move_is_lost_by_the_seat_to_move() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    table.play(&["e4", "e5"]).await;
    server.skip_seconds(60 * DAY).await;
    table.play(&["Nf3"]).await;

    let ended = watched_for(&server, &table.id, 90).await;

    assert_has(&ended["result"], json!({"winner": 0, "reason": "abandoned"}));
}

#[tokio::test]
async fn an_idle_match_is_aborted_instead_if_a_seat_never_moved() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    table.play(&["e4"]).await;

    let ended = watched_for(&server, &table.id, 90).await;

    assert_has(&ended, json!({"result": null, "aborted": {"reason": "expired"}}));
}

#[tokio::test]
async fn offers_and_chat_do_not_put_off_an_expiry() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    table.play(&["e4", "e5"]).await;
    server.skip_seconds(80 * DAY).await;
    table.alice.post_bytes(&table.path("/offers/draw"), "").await.ok();
    table.alice.say(&table.id, "thinking").await.created();

    let ended = watched_for(&server, &table.id, 10).await;

    assert_has(&ended["result"], json!({"winner": 1, "reason": "abandoned"}));
}

#[tokio::test]
async fn matches_that_are_not_in_memory_expire_too_each_in_its_time() {
    let server = TestServer::start().await;
    let played = server.table_with(json!({"game": "chess", "rated": true})).await;
    played.play(&["e4", "e5"]).await;
    let unplayed = Table::seat(&played.alice, &played.bob, json!({"game": "connect_four"})).await;
    let waiting = played.alice.create_match(json!({"game": "chess"})).await;
    let server = server.restart().await;

    server.skip_seconds(7 * DAY).await;
    assert_eq!(ended_unasked(&server, &waiting, "aborted").await["aborted"]["reason"], "expired");
    assert_eq!(server.pages("/matches?status=in_progress").await.concat().len(), 2);

    server.skip_seconds(83 * DAY).await;
    assert_eq!(ended_unasked(&server, &unplayed.id, "aborted").await["aborted"]["reason"], "expired");
    let result = json!({"winner": 1, "reason": "abandoned", "rating_changes": [-162, 162]});
    assert_has(&ended_unasked(&server, &played.id, "completed").await["result"], result);
}
