//! Commands that arrive together. These run on several threads, so that they really race.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::harness::{Player, Reply, Table, TestServer, array, assert_has, each, number, text};

async fn crowd(server: &TestServer, size: usize) -> Vec<Player> {
    let names: Vec<String> = (0..size).map(|n| format!("player {n}")).collect();
    join_all(names.iter().map(|name| server.player(name))).await
}

/// Asserts that one request succeeded and the rest were refused with `code`; says which one.
#[track_caller]
fn only_winner(replies: &[Reply], code: &str) -> usize {
    let winner = replies.iter().position(|reply| reply.status < 300).expect("nobody won");
    for (_, reply) in replies.iter().enumerate().filter(|(index, _)| *index != winner) {
        reply.refused(code);
    }
    winner
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn one_of_many_gets_a_name() {
    let server = TestServer::start().await;

    let replies = join_all((0..10).map(|_| server.post("/players", json!({"name": "alice"})))).await;

    let session = replies[only_winner(&replies, "name_taken")].created();
    assert_eq!(server.get("/players/alice").await.ok()["id"], session["player"]["id"]);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn one_of_many_gets_the_last_seat() {
    let server = TestServer::start().await;
    let (alice, rivals) = (server.player("alice").await, crowd(&server, 8).await);

    for _ in 0..10 {
        let id = alice.create_match(json!({"game": "chess"})).await;

        let replies = join_all(rivals.iter().map(|rival| rival.join(&id))).await;

        let seated = &rivals[only_winner(&replies, "match_full")];
        let state = server.get(&format!("/matches/{id}")).await.ok();
        assert_eq!(state["seats"][1]["player"]["id"], seated.id);
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn one_of_many_moves_is_played_at_a_ply() {
    let server = TestServer::start().await;
    let table = server.table("connect_four").await;
    let columns = ["0", "1", "2", "3", "4", "5", "6"];
    let mut accepted = Vec::new();

    for (ply, mover) in [&table.alice, &table.bob].repeat(3).into_iter().enumerate() {
        let replies = join_all(columns.map(|column| mover.play_at(&table.id, column, ply))).await;
        accepted.push(columns[only_winner(&replies, "stale_move")]);
    }

    assert_eq!(each(&table.state().await["moves"], "move"), accepted);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn a_move_sent_many_times_is_played_once() {
    let server = TestServer::start().await;
    let Table { id, alice, bob } = server.table("connect_four").await;

    for reply in join_all((0..10).map(|_| alice.play_at(&id, "3", 0))).await {
        assert_eq!(reply.ok()["ply"], 1);
    }

    let without_ply = join_all((0..10).map(|_| bob.play(&id, "3"))).await;
    assert_eq!(without_ply[only_winner(&without_ply, "not_your_turn")].ok()["ply"], 2);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn when_both_resign_at_once_one_loses_and_is_rated_once() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "rated": true})).await;
    let players = [&table.alice, &table.bob];

    let replies = join_all(players.map(|player| player.resign(&table.id))).await;

    let loser = only_winner(&replies, "not_in_progress");
    assert_has(&players[loser].record("chess").await, json!({"games": 1, "losses": 1}));
    assert_has(&players[1 - loser].record("chess").await, json!({"games": 1, "wins": 1}));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn results_that_land_together_all_count() {
    let server = TestServer::start().await;
    let (alice, rivals) = (server.player("alice").await, crowd(&server, 8).await);
    let rated = json!({"game": "chess", "rated": true});
    let tables = join_all(rivals.iter().map(|rival| Table::seat(&alice, rival, rated.clone()))).await;

    let ends = join_all(tables.iter().map(|table| table.bob.resign(&table.id))).await;

    let gain = |end: &Reply| number(&end.ok()["result"]["rating_changes"][0]);
    let rating = 1000 + ends.iter().map(gain).sum::<i64>();
    assert_has(&alice.record("chess").await, json!({"games": 8, "wins": 8, "rating": rating}));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn a_crowd_entering_the_queue_gets_one_match_each() {
    let server = TestServer::start().await;
    let players = crowd(&server, 20).await;

    let tickets = join_all(players.iter().map(|p| p.post("/queue", json!({"game": "chess"})))).await;

    for (player, ticket) in players.iter().zip(tickets) {
        let id = ticket.created()["id"].take();
        let ticket = player.get(&format!("/queue/{}?wait=20", text(&id))).await.ok();
        let own = server.get(&format!("/matches?player={}", player.id)).await.ok();
        assert_has(&own["items"], json!([{"id": ticket["match_id"], "status": "in_progress"}]));
    }
    assert_eq!(array(&server.get("/matches").await.ok()["items"]).len(), 10);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn messages_sent_together_are_numbered_without_gap_or_repeat() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;

    let sent = join_all((0..20).map(|n| table.player_in(n % 2).say(&table.id, "hello"))).await;

    let mut sent: Vec<Value> = sent.iter().map(Reply::created).collect();
    sent.sort_by_key(|message| message["n"].as_u64());
    assert!(sent.iter().zip(1..).all(|(message, n)| message["n"] == n), "{sent:?}");
    assert_eq!(array(&table.alice.get(&table.path("/chat")).await.ok()["items"]), sent);
}
