//! Claiming a win against someone who has left, and a draw under FIDE's rules.

use std::pin::pin;

use serde_json::{Value, json};

use crate::harness::{Client, Player, Reply, Table, TestServer, assert_has, eventually};
use crate::offers::{rapid, table_for_three};

/// Just past the default `--away-seconds`, and well short of it.
const AWAY: u64 = 61;
const A_WHILE: u64 = 35;

const KNIGHTS_OUT_AND_BACK: [&str; 4] = ["Nf3", "Nf6", "Ng1", "Ng8"];

async fn claim(player: &Player, id: &str, kind: &str) -> Reply {
    player.post_bytes(&format!("/matches/{id}/claims/{kind}"), "").await
}

/// A rated real-time game, with Bob to move.
async fn waiting_for_bob(server: &Client) -> Table {
    let table = server.table_with(json!({"game": "chess", "rated": true, "clock": rapid()})).await;
    table.play(&["e4", "e5", "Nf3"]).await;
    table
}

async fn assert_bob_is_not_away(table: &Table) {
    claim(&table.alice, &table.id, "win").await.refused("not_allowed").naming("not away");
}

async fn until_bob_is_connected(table: &Table, connected: bool) {
    eventually("Bob's presence", async || table.state().await["seats"][1]["connected"] == connected).await;
}

#[tokio::test]
async fn a_player_who_stays_away_loses_a_rated_game_to_a_claim() {
    let server = TestServer::start().await;
    let table = waiting_for_bob(&server).await;
    let mut socket = table.alice.socket().await;
    socket.watch(&table.id).await;
    let frame = json!({"type": "claim", "match_id": table.id, "kind": "win"});
    server.skip_seconds(A_WHILE).await;
    socket.ask(frame.clone()).await.refused("not_allowed").naming("not away");
    socket.expect_nothing().await;

    server.skip_seconds(A_WHILE).await;
    claim(&server.player("carol").await, &table.id, "win").await.refused("forbidden");
    socket.ask(frame).await.ok();

    let result = json!({"winner": 0, "reason": "abandoned", "rating_changes": [162, -162]});
    assert_has(&socket.expect("updated").await["match"], json!({"result": result, "clock": {"running": null}}));
    claim(&table.alice, &table.id, "win").await.refused("not_allowed").naming("over");
}

#[tokio::test]
async fn a_watching_socket_is_presence_and_absence_counts_from_its_closing() {
    let server = TestServer::start().await;
    let table = waiting_for_bob(&server).await;
    let (mut watching, _elsewhere) = (table.bob.socket().await, table.bob.socket().await);
    watching.watch(&table.id).await;
    server.skip_seconds(AWAY).await;
    assert_bob_is_not_away(&table).await;

    drop(watching);
    until_bob_is_connected(&table, false).await;
    server.skip_seconds(A_WHILE).await;
    assert_bob_is_not_away(&table).await;

    server.skip_seconds(A_WHILE).await;
    assert_eq!(claim(&table.alice, &table.id, "win").await.ok()["result"]["winner"], 0);
}

#[tokio::test]
async fn an_open_poll_is_presence() {
    let server = TestServer::with_flags(&["--away-seconds", "10"]).await;
    let table = waiting_for_bob(&server).await;
    let path = table.path(&format!("?after={}&wait=50", table.state().await["seq"]));
    let poll = pin!(table.bob.get(&path));

    tokio::select! {
        reply = poll => panic!("the poll did not wait: {reply:?}"),
        () = async {
            until_bob_is_connected(&table, true).await;
            server.skip_seconds(11).await;
            assert_bob_is_not_away(&table).await;
        } => {}
    }
}

#[tokio::test]
async fn looking_talking_and_even_a_refused_move_are_presence() {
    let server = TestServer::start().await;
    let table = waiting_for_bob(&server).await;

    for request in ["", "/board", "/chat", "/pgn", "chat", "illegal move"] {
        server.skip_seconds(AWAY).await;
        match request {
            "chat" => _ = table.bob.say(&table.id, "thinking").await.created(),
            "illegal move" => _ = table.bob.play(&table.id, "Ke1").await.refused("illegal_move"),
            path => _ = table.bob.get(&table.path(path)).await.expect_status(200),
        }
        assert_eq!(claim(&table.alice, &table.id, "win").await.status, 409, "after {request:?}");
    }

    server.skip_seconds(AWAY).await;
    table.bob.get("/me/matches").await.ok();
    claim(&table.alice, &table.id, "win").await.ok();
}

#[tokio::test]
async fn a_restart_starts_the_away_timer_over() {
    let server = TestServer::start().await;
    let table = waiting_for_bob(&server).await;
    server.skip_seconds(AWAY).await;

    let server = server.restart().await;

    assert_bob_is_not_away(&table).await;
    server.skip_seconds(AWAY).await;
    assert_eq!(claim(&table.alice, &table.id, "win").await.ok()["result"]["reason"], "abandoned");
}

#[tokio::test]
async fn a_win_is_claimed_only_in_real_time_and_on_the_absent_players_turn() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let days = json!({"initial_ms": 86_400_000, "increment_ms": 0});

    for (clock, plies, cause) in [(Value::Null, 3, "real-time"), (days, 3, "real-time"), (rapid(), 2, "turn")] {
        let table = Table::seat(&alice, &bob, json!({"game": "chess", "clock": clock})).await;
        let before = table.play(&["e4", "e5", "Nf3"][..plies]).await;
        server.skip_seconds(AWAY).await;

        claim(&alice, &table.id, "win").await.refused("not_allowed").naming(cause);

        assert_has(&table.state().await, json!({"status": "in_progress", "seq": before["seq"]}));
    }
}

#[tokio::test]
async fn with_three_seats_a_claim_puts_the_absentee_out_and_the_others_play_on() {
    let server = TestServer::start().await;
    let (id, [ann, ben, cat]) = table_for_three(&server, rapid()).await;
    for (player, cell) in [(&ann, "0,0"), (&ben, "1,1"), (&cat, "2,2")] {
        player.play(&id, cell).await.ok();
    }
    server.skip_seconds(AWAY).await;

    let state = claim(&ben, &id, "win").await.ok();

    assert_has(&state, json!({"turn": 1, "clock": {"running": 1}, "seats": [{"out": true}, {"out": false}, {}]}));
    server.skip_seconds(AWAY).await;
    claim(&ann, &id, "win").await.refused("not_allowed").naming("out of");
    assert_has(&claim(&cat, &id, "win").await.ok()["result"], json!({"winner": 2, "scores": [-1, -1, 1]}));
}

#[tokio::test]
async fn a_third_repetition_is_a_draw_only_when_claimed() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "options": {"draws": "claim"}})).await;
    let twice = table.play(&KNIGHTS_OUT_AND_BACK).await;
    claim(&table.alice, &table.id, "draw").await.refused("not_allowed").naming("repetition");
    assert_eq!(table.state().await, twice);

    assert_eq!(table.play(&KNIGHTS_OUT_AND_BACK).await["status"], "in_progress");
    let _server = server.restart().await;

    let result = json!({"winner": null, "reason": "repetition", "scores": [0, 0]});
    assert_has(&claim(&table.alice, &table.id, "draw").await.ok()["result"], result);
}

#[tokio::test]
async fn fifty_quiet_moves_are_a_draw_when_claimed() {
    let server = TestServer::start().await;
    let options = json!({"draws": "claim", "position": "4k3/8/8/8/8/8/8/R3K3 w - - 99 80"});
    let table = server.table_with(json!({"game": "chess", "options": options})).await;
    let (mut socket, frame) =
        (table.bob.socket().await, json!({"type": "claim", "match_id": table.id, "kind": "draw"}));
    socket.ask(frame.clone()).await.refused("not_allowed");

    table.play(&["Ra2"]).await;
    socket.ask(frame).await.ok();

    assert_has(&table.state().await["result"], json!({"winner": null, "reason": "move_rule"}));
}

#[tokio::test]
async fn a_claimant_who_cannot_mate_gets_a_draw() {
    let server = TestServer::start().await;
    let options = json!({"position": "4k3/8/8/8/8/8/8/Q3K3 w - -"});
    let table = server.table_with(json!({"game": "chess", "options": options, "clock": rapid()})).await;
    table.play(&["Ke2", "Ke7"]).await;
    server.skip_seconds(AWAY).await;

    assert_has(
        &claim(&table.bob, &table.id, "win").await.ok()["result"],
        json!({"winner": null, "reason": "abandoned"}),
    );
}

#[tokio::test]
async fn no_rating_is_won_from_a_player_who_never_came() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "rated": true, "clock": rapid()})).await;
    server.skip_seconds(A_WHILE).await;
    table.alice.play(&table.id, "e4").await.ok();
    server.skip_seconds(A_WHILE).await;

    claim(&table.alice, &table.id, "win").await.refused("not_allowed").naming("has not moved");
}
