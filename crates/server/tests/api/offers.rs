//! Draw offers, and what all kinds of offer have in common.

use serde_json::{Value, json};

use crate::harness::{Client, Player, Process, Reply, Table, TestServer, X_WINS, assert_has, number};

pub async fn offer(player: &Player, id: &str, kind: &str) -> Reply {
    player.post_bytes(&format!("/matches/{id}/offers/{kind}"), "").await
}

pub async fn decline(player: &Player, id: &str, kind: &str) -> Reply {
    player.delete(&format!("/matches/{id}/offers/{kind}")).await
}

/// Ten minutes each.
pub fn rapid() -> Value {
    json!({"initial_ms": 600_000, "increment_ms": 0})
}

/// Starts tic-tac-toe for three on a 5×5 board, and returns its id and the players in seat order.
pub async fn table_for_three(server: &Client, clock: Value) -> (String, [Player; 3]) {
    let players = [server.player("ann").await, server.player("ben").await, server.player("cat").await];
    let settings = json!({"game": "tic_tac_toe", "options": {"size": 5, "players": 3}, "clock": clock});
    let id = players[0].create_match(settings).await;
    for player in &players[1..] {
        player.join(&id).await.ok();
    }
    (id, players)
}

#[tokio::test]
async fn a_draw_is_agreed_once_both_have_said_so_and_is_rated() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "rated": true, "clock": rapid()})).await;
    let seq = number(&table.play(&["e4", "e5"]).await["seq"]);

    let offered = json!({"status": "in_progress", "seq": seq + 1, "offers": {"draw": [1], "takeback": []}});
    for _ in 0..2 {
        assert_has(&offer(&table.bob, &table.id, "draw").await.ok(), offered.clone());
    }
    let drawn = offer(&table.alice, &table.id, "draw").await.ok();

    let result = json!({"winner": null, "reason": "agreement", "scores": [0, 0], "rating_changes": [0, 0]});
    assert_has(&drawn, json!({"seq": seq + 2, "result": result, "offers": {"draw": []}, "clock": {"running": null}}));
    assert_has(&table.bob.record("chess").await, json!({"games": 1, "draws": 1}));
}

#[tokio::test]
async fn an_offer_is_declined_or_withdrawn_and_declining_nothing_changes_nothing() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    table.play(&["e4", "e5"]).await;

    for kind in ["draw", "takeback"] {
        for refuser in [&table.bob, &table.alice] {
            offer(&table.alice, &table.id, kind).await.ok();
            let declined = decline(refuser, &table.id, kind).await.ok();

            assert_has(&declined, json!({"status": "in_progress", "ply": 2, "offers": {kind: []}}));
            assert_eq!(decline(refuser, &table.id, kind).await.ok(), declined);
        }
        assert_eq!(offer(&table.bob, &table.id, kind).await.ok()["offers"][kind], json!([1]));
    }
}

#[tokio::test]
async fn a_draw_offer_survives_its_makers_move_and_lapses_on_the_reply() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    offer(&table.alice, &table.id, "draw").await.ok();
    let mut socket = server.socket().await;
    socket.watch(&table.id).await;

    for (played, agreed) in [("e4", json!([0])), ("e5", json!([]))] {
        assert_eq!(table.play(&[played]).await["offers"]["draw"], agreed);
        assert_eq!(socket.expect("moved").await["offers"]["draw"], agreed);
    }

    let late = offer(&table.bob, &table.id, "draw").await.ok();
    assert_has(&late, json!({"status": "in_progress", "offers": {"draw": [1]}}));
}

#[tokio::test]
async fn offers_are_made_declined_and_accepted_by_frame() {
    let server = TestServer::start().await;
    let table = server.table("connect_four").await;
    let mut sockets = [table.alice.socket().await, table.bob.socket().await];
    let mut seq = number(&sockets[0].watch(&table.id).await["seq"]);

    for (seat, command, after) in [
        (0, "offer", json!({"cause": "offer", "match": {"offers": {"draw": [0]}}})),
        (1, "decline", json!({"cause": "offer", "match": {"offers": {"draw": []}}})),
        (1, "offer", json!({"cause": "offer", "match": {"offers": {"draw": [1]}}})),
        (0, "offer", json!({"match": {"result": {"reason": "agreement"}}})),
    ] {
        sockets[seat].ask(json!({"type": command, "match_id": table.id, "kind": "draw"})).await.ok();

        let event = sockets[0].expect("updated").await;
        seq += 1;
        assert_eq!(event["seq"], seq);
        assert_has(&event, after);
    }
}

#[tokio::test]
async fn with_three_seats_a_draw_needs_everyone_still_in() {
    let server = TestServer::start().await;
    let (id, [ann, ben, cat]) = table_for_three(&server, Value::Null).await;
    offer(&ann, &id, "draw").await.ok();
    assert_has(&offer(&ben, &id, "draw").await.ok(), json!({"status": "in_progress", "offers": {"draw": [0, 1]}}));
    assert_eq!(decline(&cat, &id, "draw").await.ok()["offers"]["draw"], json!([]));

    offer(&ben, &id, "draw").await.ok();
    ben.resign(&id).await.ok();
    offer(&ben, &id, "draw").await.refused("not_allowed").naming("out of");
    assert_eq!(offer(&ann, &id, "draw").await.ok()["status"], "in_progress");
    decline(&ben, &id, "draw").await.refused("not_allowed").naming("out of");

    assert_has(&offer(&cat, &id, "draw").await.ok()["result"], json!({"winner": null, "scores": [0, -1, 0]}));
}

#[tokio::test]
async fn pestering_is_cut_off_until_more_moves_are_played_but_accepting_is_not() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    for _ in 0..5 {
        offer(&table.alice, &table.id, "draw").await.ok();
        decline(&table.alice, &table.id, "draw").await.ok();
    }
    let before = table.state().await;
    let _server = server.restart().await;

    offer(&table.alice, &table.id, "draw").await.refused("not_allowed").naming("5 times");
    assert_eq!(table.state().await, before);

    table.play(&["a3", "a6", "b3", "b6", "c3", "c6", "d3", "d6", "e3", "e6"]).await;
    offer(&table.alice, &table.id, "draw").await.ok();
    decline(&table.bob, &table.id, "draw").await.ok();
    offer(&table.alice, &table.id, "draw").await.refused("not_allowed");
    offer(&table.bob, &table.id, "draw").await.ok();
    assert_eq!(offer(&table.alice, &table.id, "draw").await.ok()["result"]["reason"], "agreement");
}

#[tokio::test]
async fn an_offer_that_is_refused_says_why_and_changes_nothing() {
    let server = TestServer::start().await;
    let playing = server.table("chess").await;
    let (alice, carol) = (&playing.alice, &server.player("carol").await);
    let waiting = alice.create_match(json!({"game": "chess"})).await;
    let over = Table::seat(alice, &playing.bob, json!({"game": "tic_tac_toe"})).await;
    over.play(&X_WINS).await;

    for (player, id, kind, code, cause) in [
        (carol, &playing.id, "draw", "forbidden", "no seat"),
        (carol, &over.id, "rematch", "forbidden", "no seat"),
        (alice, &playing.id, "rematch", "not_allowed", "over"),
        (alice, &playing.id, "takeback", "not_allowed", "no move"),
        (alice, &waiting, "draw", "not_allowed", "waiting"),
        (alice, &waiting, "takeback", "not_allowed", "waiting"),
        (alice, &over.id, "draw", "not_allowed", "over"),
        (alice, &over.id, "takeback", "not_allowed", "over"),
    ] {
        let path = format!("/matches/{id}");
        let before = server.get(&path).await.ok();

        offer(player, id, kind).await.refused(code).naming(cause);
        let frame = json!({"type": "offer", "match_id": id, "kind": kind});
        player.socket().await.ask(frame).await.refused(code).naming(cause);

        assert_eq!(server.get(&path).await.ok(), before);
    }
    decline(carol, &playing.id, "draw").await.refused("forbidden");
    server.post_bytes(&playing.path("/offers/draw"), "").await.refused("unauthorized");
    offer(alice, &playing.id, "truce").await.refused("not_found");
    let frame = json!({"type": "offer", "match_id": playing.id, "kind": "truce"});
    alice.socket().await.ask(frame).await.refused("invalid_request").naming("kind");
}

#[tokio::test]
async fn offers_their_lapsing_and_their_effects_survive_a_kill() {
    let mut server = Process::start().await;
    let table = server.table("chess").await;
    let (id, alice, bob) = (&table.id, &table.alice, &table.bob);
    let mut survives = async |acknowledged: Value| {
        server.kill().await;
        server.restart().await;
        assert_eq!(table.state().await, acknowledged);
        acknowledged
    };

    offer(alice, id, "draw").await.ok();
    assert_eq!(survives(table.play(&["e4"]).await).await["offers"]["draw"], json!([0]));
    assert_eq!(survives(table.play(&["e5", "Nf3"]).await).await["offers"]["draw"], json!([]));
    survives(offer(bob, id, "takeback").await.ok()).await;
    assert_eq!(survives(offer(alice, id, "takeback").await.ok()).await["ply"], 1);
    assert_has(&survives(table.play(&["c5"]).await).await["moves"], json!([{}, {"notation": "c5"}]));
    bob.resign(id).await.ok();
    survives(offer(bob, id, "rematch").await.ok()).await;
    let rematch = survives(offer(alice, id, "rematch").await.ok()).await["rematch_id"].take();

    assert_has(&bob.get("/me/matches").await.ok()["items"], json!([{"id": rematch, "status": "in_progress"}]));
}
