//! Taking moves back by agreement.

use serde_json::{Value, json};

use crate::harness::{Table, TestServer, assert_has, each, number};
use crate::offers::{offer, rapid, table_for_three};

async fn take_back(table: &Table, asker: i64) -> Value {
    offer(table.player_in(asker), &table.id, "takeback").await.ok();
    offer(table.player_in(1 - asker), &table.id, "takeback").await.ok()
}

#[tokio::test]
async fn a_takeback_undoes_the_askers_last_move_and_any_reply() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let earlier = table.play(&["e4", "d5"]).await;

    for moves in [&["exd5"][..], &["exd5", "Qxd5"]] {
        table.play(moves).await;
        let after = take_back(&table, 0).await;

        for field in ["ply", "turn", "position", "board", "legal_moves", "moves", "offers"] {
            assert_eq!(after[field], earlier[field], "{field}");
        }
    }
}

#[tokio::test]
async fn watchers_are_sent_the_shorter_game_and_seq_keeps_rising() {
    let server = TestServer::start().await;
    let table = server.table("connect_four").await;
    table.play(&["3", "4"]).await;
    let mut socket = table.alice.socket().await;
    let seq = number(&socket.watch(&table.id).await["seq"]);

    offer(&table.bob, &table.id, "takeback").await.ok();
    socket.ask(json!({"type": "offer", "match_id": table.id, "kind": "takeback"})).await.ok();
    table.bob.play_at(&table.id, "4", 2).await.refused("stale_move");
    table.bob.play_at(&table.id, "2", 1).await.ok();

    assert_has(&socket.expect("updated").await, json!({"seq": seq + 1, "match": {"offers": {"takeback": [1]}}}));
    assert_has(&socket.expect("updated").await, json!({"seq": seq + 2, "cause": "takeback", "match": {"ply": 1}}));
    assert_has(&socket.expect("moved").await, json!({"seq": seq + 3, "ply": 2, "move": "2"}));
}

#[tokio::test]
async fn a_takeback_offer_lapses_on_anyones_move() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    table.play(&["e4"]).await;

    for played in ["e5", "Nf3"] {
        assert_eq!(offer(&table.alice, &table.id, "takeback").await.ok()["offers"]["takeback"], json!([0]));
        assert_eq!(table.play(&[played]).await["offers"]["takeback"], json!([]));
    }
}

#[tokio::test]
async fn with_60_seconds_against_6_each_gets_its_own_time_back_and_only_the_mover_is_charged() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "clock": {"initial_ms": 120_000, "increment_ms": 0}})).await;
    table.play(&["e4", "e5"]).await;
    server.skip_seconds(60).await;
    let white = number(&table.play(&["Nf3"]).await["clock"]["remaining_ms"][0]);
    server.skip_seconds(114).await;
    let black = number(&table.play(&["Nc6"]).await["clock"]["remaining_ms"][1]);
    assert!(white <= 60_000 && black <= 6_000, "{white} against {black}");
    server.skip_seconds(25).await;
    table.play(&["Bc4"]).await;

    let restored = take_back(&table, 0).await;
    server.skip_seconds(20).await;
    let later = table.state().await;

    for (state, charged) in [(restored, 0), (later, 20_000)] {
        assert_has(&state, json!({"ply": 4, "status": "in_progress", "clock": {"running": 0}}));
        let remaining = &state["clock"]["remaining_ms"];
        assert!((charged..charged + 15_000).contains(&(white - number(&remaining[0]))), "{remaining}");
        assert_eq!(remaining[1], black);
    }
}

#[tokio::test]
async fn a_takeback_returns_the_increment_too() {
    let server = TestServer::start().await;
    let clock = json!({"initial_ms": 600_000, "increment_ms": 100_000});
    let table = server.table_with(json!({"game": "chess", "clock": clock})).await;
    table.play(&["e4", "e5", "Nf3", "Nc6"]).await;

    let clock = take_back(&table, 0).await["clock"].take();

    assert!(number(&clock["remaining_ms"][0]) <= 600_000, "{clock}");
    assert_eq!(clock["remaining_ms"][1], 600_000);
}

#[tokio::test]
async fn going_back_before_a_first_move_stops_the_clocks_and_restarts_that_timer() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "clock": rapid()})).await;
    table.play(&["e4", "e5"]).await;
    server.skip_seconds(100).await;

    take_back(&table, 1).await;

    server.skip_seconds(35).await;
    let stopped = json!({"remaining_ms": [600_000, 600_000], "running": null});
    assert_has(&table.state().await, json!({"status": "in_progress", "ply": 1, "clock": stopped}));
    server.skip_seconds(26).await;
    assert_has(&table.state().await["aborted"], json!({"reason": "no_first_move", "seat": 1}));
}

#[tokio::test]
async fn moves_given_at_creation_cannot_be_taken_back() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "moves": ["e4", "e5"]})).await;
    table.play(&["Nf3"]).await;
    offer(&table.bob, &table.id, "takeback").await.refused("not_allowed").naming("no move");

    assert_eq!(each(&take_back(&table, 0).await["moves"], "notation"), ["e4", "e5"]);

    offer(&table.alice, &table.id, "takeback").await.refused("not_allowed").naming("no move");
}

#[tokio::test]
async fn a_rated_match_has_no_takebacks() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "rated": true})).await;
    let before = table.play(&["e4"]).await;

    offer(&table.alice, &table.id, "takeback").await.refused("not_allowed").naming("rated");

    assert_eq!(table.state().await, before);
}

#[tokio::test]
async fn takebacks_that_are_granted_are_not_pestering_and_leave_no_repetition_behind() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;

    for _ in 0..8 {
        assert_eq!(table.play(&["Nf3"]).await["status"], "in_progress");
        assert_eq!(take_back(&table, 0).await["ply"], 0);
    }
}

#[tokio::test]
async fn with_three_seats_all_must_agree_and_a_seat_that_resigned_stays_out() {
    let server = TestServer::start().await;
    let (id, [ann, ben, cat]) = table_for_three(&server, Value::Null).await;
    for (player, cell) in [(&ann, "0,0"), (&ben, "1,1"), (&cat, "2,2"), (&ann, "4,0")] {
        player.play(&id, cell).await.ok();
    }
    offer(&cat, &id, "takeback").await.ok();
    assert_eq!(offer(&ann, &id, "takeback").await.ok()["ply"], 4);
    assert_has(&offer(&ben, &id, "takeback").await.ok(), json!({"ply": 2, "turn": 2}));

    ben.resign(&id).await.ok();
    offer(&ann, &id, "takeback").await.ok();
    assert_has(&offer(&cat, &id, "takeback").await.ok(), json!({"ply": 0, "seats": [{}, {"out": true}, {}]}));

    let _server = server.restart().await;
    assert_eq!(ann.play(&id, "3,3").await.ok()["turn"], 2);
}
