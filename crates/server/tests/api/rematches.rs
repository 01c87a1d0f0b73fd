//! Playing again with the same people.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::harness::{Client, FOOLS_MATE, Table, TestServer, array, assert_has, each, number, text};
use crate::offers::{decline, offer, rapid, table_for_three};

async fn successor(client: &Client, finished: &Value) -> Value {
    client.get(&format!("/matches/{}", text(&finished["rematch_id"]))).await.ok()
}

async fn rematch(table: &Table) -> Value {
    assert_has(&offer(&table.bob, &table.id, "rematch").await.ok(), json!({"offers": {"rematch": [1]}}));
    successor(&table.alice, &offer(&table.alice, &table.id, "rematch").await.ok()).await
}

fn names(state: &Value) -> Vec<&str> {
    array(&state["seats"]).iter().map(|seat| text(&seat["player"]["name"])).collect()
}

#[tokio::test]
async fn a_rematch_swaps_seats_keeps_the_settings_and_rates_the_old_match_no_further() {
    let server = TestServer::start().await;
    let settings = json!({"game": "chess", "rated": true, "visibility": "unlisted", "clock": rapid()});
    let table = server.table_with(settings.clone()).await;
    table.play(&FOOLS_MATE[..2]).await;
    server.skip_seconds(100).await;
    let finished = table.play(&FOOLS_MATE[2..]).await;

    let next = rematch(&table).await;

    assert_has(&next, settings);
    let clock = json!({"remaining_ms": [600_000, 600_000], "running": null});
    assert_has(&next, json!({"status": "in_progress", "ply": 0, "result": null, "rematch_id": null, "clock": clock}));
    let seats = json!([
        {"side": "white", "player": {"name": "bob", "rating": 1162}},
        {"side": "black", "player": {"name": "alice", "rating": 838}},
    ]);
    assert_has(&next["seats"], seats);
    assert_has(&table.state().await, json!({"result": finished["result"], "ended_at": finished["ended_at"]}));
    assert_has(&table.bob.record("chess").await, json!({"rating": 1162, "games": 1}));
}

#[tokio::test]
async fn a_rematch_is_rated_from_the_ratings_of_the_day() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "rated": true})).await;
    table.play(&FOOLS_MATE).await;
    let path = format!("/admin/players/{}/ratings/chess", table.bob.id);
    server.admin().put(&path, json!({"rating": 1500})).await.ok();

    let result = table.bob.resign(text(&rematch(&table).await["id"])).await.ok()["result"].take();

    assert_eq!(table.bob.record("chess").await["rating"], 1500 + number(&result["rating_changes"][0]));
}

#[tokio::test]
async fn a_rematch_asked_for_many_times_at_once_is_one_match() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    table.play(&FOOLS_MATE).await;

    let replies = join_all((0..20).map(|click| offer(table.player_in(click % 2), &table.id, "rematch"))).await;

    let next = table.state().await["rematch_id"].take();
    for reply in replies {
        let told = reply.ok()["rematch_id"].take();
        assert!(told.is_null() || told == next, "{told} is not {next}");
    }
    let server = server.restart().await;
    assert_eq!(offer(&table.bob, &table.id, "rematch").await.ok()["rematch_id"], next);
    assert_eq!(each(&server.get("/matches").await.ok()["items"], "id"), [text(&next), &table.id]);
}

#[tokio::test]
async fn every_socket_of_both_players_hears_of_a_rematch_which_times_its_first_move_unasked() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "clock": rapid()})).await;
    table.bob.resign(&table.id).await.ok();
    let mut sockets = [table.alice.socket().await, table.alice.socket().await, table.bob.socket().await];
    for socket in &mut sockets {
        socket.ping().await.ok();
    }
    let mut spectator = server.socket().await;
    spectator.watch(&table.id).await;

    for socket in &mut sockets[1..] {
        socket.ask(json!({"type": "offer", "match_id": table.id, "kind": "rematch"})).await.ok();
    }

    spectator.expect("updated").await;
    let next = spectator.expect("updated").await["match"]["rematch_id"].take();
    for socket in &mut sockets {
        assert_eq!(socket.expect("match_started").await["match_id"], text(&next));
    }
    spectator.watch(text(&next)).await;
    server.skip_seconds(61).await;
    assert_has(&spectator.expect("updated").await["match"]["aborted"], json!({"reason": "no_first_move", "seat": 0}));
}

#[tokio::test]
async fn a_clock_of_days_runs_from_the_start_of_a_rematch() {
    let server = TestServer::start().await;
    let clock = json!({"initial_ms": 86_400_000, "increment_ms": 0});
    let table = server.table_with(json!({"game": "connect_four", "clock": clock})).await;
    table.bob.resign(&table.id).await.ok();

    assert_eq!(rematch(&table).await["clock"]["running"], 0);
}

#[tokio::test]
async fn a_chess960_rematch_gives_the_other_player_white_in_the_same_position() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "options": {"variant": "chess960"}})).await;
    let first = table.bob.resign(&table.id).await.ok();

    let next = rematch(&table).await;

    let start = &first["start_position"];
    assert_has(&next, json!({"options": first["options"], "start_position": start, "position": start}));
    table.bob.play(text(&next["id"]), "a3").await.ok();
}

#[tokio::test]
async fn a_rematch_of_a_continued_game_begins_without_the_given_moves() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "moves": ["e4"]})).await;
    table.bob.resign(&table.id).await.ok();

    assert_has(&rematch(&table).await, json!({"ply": 0, "turn": 0}));
}

#[tokio::test]
async fn with_three_seats_even_those_who_resigned_must_agree_and_everyone_moves_up() {
    let server = TestServer::start().await;
    let (id, [ann, ben, cat]) = table_for_three(&server, Value::Null).await;
    ann.resign(&id).await.ok();
    offer(&ann, &id, "rematch").await.refused("not_allowed");
    ben.resign(&id).await.ok();
    offer(&cat, &id, "rematch").await.ok();
    assert_eq!(decline(&ann, &id, "rematch").await.ok()["offers"]["rematch"], json!([]));

    for player in [&ben, &cat] {
        assert_eq!(offer(player, &id, "rematch").await.ok()["rematch_id"], Value::Null);
    }
    let next = successor(&server, &offer(&ann, &id, "rematch").await.ok()).await;

    assert_eq!(names(&next), ["ben", "cat", "ann"]);
    assert_has(&next, json!({"turn": 0, "seats": [{"out": false}, {"out": false}, {"out": false}]}));
}

#[tokio::test]
async fn an_aborted_match_has_a_rematch_only_if_it_had_all_its_players() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let lonely = table.alice.create_match(json!({"game": "chess"})).await;
    for id in [&table.id, &lonely] {
        table.alice.abort(id).await.ok();
    }

    assert_eq!(names(&rematch(&table).await), ["bob", "alice"]);
    offer(&table.alice, &lonely, "rematch").await.refused("not_allowed").naming("players");
}
