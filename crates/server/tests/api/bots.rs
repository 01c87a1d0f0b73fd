//! Built-in bots in real matches. How well they play is tested in their own crate.

use serde_json::{Value, json};

use crate::harness::{Player, TestServer, array, assert_has, each, text};

/// Follows the match until `is_ready` holds.
async fn until(player: &Player, id: &str, is_ready: impl Fn(&Value) -> bool) -> Value {
    let mut state = player.get(&format!("/matches/{id}")).await.ok();
    while !is_ready(&state) {
        state = player.get(&format!("/matches/{id}?after={}&wait=50", state["seq"])).await.ok();
    }
    state
}

async fn offer(player: &Player, id: &str, kind: &str) -> Value {
    player.post(&format!("/matches/{id}/offers/{kind}"), json!({})).await.ok()
}

#[tokio::test]
async fn bots_fill_the_other_seats_and_play_every_kind_of_game() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let games = [
        ("chess", json!({"variant": "knightmate"})),
        ("chess", json!({"variant": "three_check"})),
        ("connect_four", json!({"rows": 9, "columns": 12, "connect": 5})),
        ("tic_tac_toe", json!({"size": 9, "connect": 4, "players": 4})),
    ];

    for (game, options) in games {
        let id = alice.create_match(json!({"game": game, "options": options, "bot_level": 1, "seat": 1})).await;
        let state = until(&alice, &id, |state| state["turn"] == 1).await;
        alice.play(&id, text(&state["legal_moves"][0])).await.ok();
        let state = until(&alice, &id, |state| state["turn"] == 1).await;

        assert_eq!(state["ply"], array(&state["seats"]).len() + 1);
        assert_has(&state["seats"][0], json!({"connected": true, "player": {"bot": true, "bot_level": 1}}));
    }
}

#[tokio::test]
async fn a_bot_takes_a_win_and_then_accepts_a_rematch() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;

    let id = alice.create_match(json!({"game": "chess", "moves": ["f3", "e5", "g4"], "bot_level": 5})).await;

    assert_eq!(until(&alice, &id, |state| !state["result"].is_null()).await["result"]["reason"], "checkmate");
    offer(&alice, &id, "rematch").await;
    let state = until(&alice, &id, |state| state["rematch_id"].is_string()).await;
    let rematch = until(&alice, text(&state["rematch_id"]), |state| state["ply"] == 1).await;
    assert_eq!(rematch["seats"][1]["player"]["id"], alice.id);
}

#[tokio::test]
async fn a_bot_grants_a_takeback_and_accepts_a_draw_only_when_it_stands_worse() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let id = alice.create_match(json!({"game": "chess", "bot_level": 2})).await;
    alice.play(&id, "e4").await.ok();
    until(&alice, &id, |state| state["ply"] == 2).await;

    offer(&alice, &id, "takeback").await;
    until(&alice, &id, |state| state["ply"] == 0).await;
    offer(&alice, &id, "draw").await;
    assert_eq!(until(&alice, &id, |state| state["offers"]["draw"] == json!([])).await["status"], "in_progress");

    let options = json!({"position": "4k3/p7/8/8/8/8/8/3QK3 w - -"});
    let id = alice.create_match(json!({"game": "chess", "options": options, "bot_level": 2})).await;
    offer(&alice, &id, "draw").await;
    assert_eq!(until(&alice, &id, |state| state["offers"]["draw"] == json!([])).await["result"]["reason"], "agreement");
}

#[tokio::test]
async fn a_bot_that_was_thinking_moves_after_a_restart() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let id = alice.create_match(json!({"game": "chess", "bot_level": 5, "clock": {"initial_ms": 600_000}})).await;
    alice.play(&id, "e4").await.ok();

    let _server = server.restart().await;

    let state = until(&alice, &id, |state| state["ply"] == 2).await;
    assert_eq!(state["seats"][1]["player"]["name"], "Computer (level 5)");
    assert_eq!(each(&alice.get("/me/matches").await.ok()["items"], "id"), [id]);
}

#[tokio::test]
async fn settings_that_do_not_go_with_a_bot_are_refused() {
    let server = TestServer::start().await;
    let (alice, _bob) = (server.player("alice").await, server.player("bob").await);

    for level in [0, 6, 300] {
        alice
            .post("/matches", json!({"game": "chess", "bot_level": level}))
            .await
            .refused("invalid_request")
            .naming("bot_level");
    }
    alice.post("/matches", json!({"game": "chess", "bot_level": 1, "rated": true})).await.refused("invalid_options");
    alice.post("/matches", json!({"game": "chess", "bot_level": 1, "invite": "bob"})).await.refused("invalid_request");
}
