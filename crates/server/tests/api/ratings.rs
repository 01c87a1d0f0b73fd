//! Glicko-2 from 1000, changed once, with the result.

use serde_json::json;

use crate::harness::{FOOLS_MATE, Table, TestServer, UNKNOWN_ID, assert_has, number};

#[tokio::test]
async fn a_win_between_newcomers_moves_162_points_in_that_game_only() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "rated": true})).await;

    let end = table.play(&FOOLS_MATE).await;
    table.bob.play_at(&table.id, FOOLS_MATE[3], 3).await.ok();

    assert_eq!(end["result"]["rating_changes"], json!([-162, 162]));
    assert_has(
        &table.alice.record("chess").await,
        json!({"rating": 838, "games": 1, "wins": 0, "losses": 1, "draws": 0}),
    );
    assert_has(
        &table.bob.record("chess").await,
        json!({"rating": 1162, "games": 1, "wins": 1, "losses": 0, "draws": 0}),
    );
    assert_has(&table.bob.record("connect_four").await, json!({"rating": 1000, "games": 0}));
}

#[tokio::test]
async fn resigning_is_a_rated_loss_and_watchers_see_the_change() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "connect_four", "rated": true})).await;
    let mut watcher = server.socket().await;
    watcher.watch(&table.id).await;

    table.bob.resign(&table.id).await.ok();

    let updated = watcher.expect("updated").await;
    assert_eq!(updated["match"]["result"]["rating_changes"], json!([162, -162]));
    assert_has(&table.bob.record("connect_four").await, json!({"rating": 838, "losses": 1}));
    let next = table.bob.post("/matches", json!({"game": "connect_four"})).await.created();
    assert_eq!(next["seats"][0]["player"]["rating"], 838);
}

#[tokio::test]
async fn a_draw_moves_ratings_towards_each_other() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.rated_player("alice", 1400).await, server.player("bob").await);
    let table = Table::seat(&alice, &bob, json!({"game": "chess", "rated": true})).await;

    let end = table.play(&["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2)).await;

    let [lost, gained] = [0, 1].map(|seat| number(&end["result"]["rating_changes"][seat]));
    assert!(lost < 0 && gained > 0, "{lost}, {gained}");
    assert_has(&alice.record("chess").await, json!({"rating": 1400 + lost, "draws": 1}));
    assert_has(&bob.record("chess").await, json!({"rating": 1000 + gained, "draws": 1}));
}

#[tokio::test]
async fn unrated_and_aborted_matches_leave_ratings_alone() {
    let server = TestServer::start().await;
    let casual = server.table("chess").await;
    let (alice, bob) = (&casual.alice, &casual.bob);
    let rated = Table::seat(alice, bob, json!({"game": "chess", "rated": true})).await;

    assert_has(&casual.play(&FOOLS_MATE).await["result"], json!({"rating_changes": null}));
    bob.abort(&rated.id).await.ok();

    for player in [alice, bob] {
        assert_has(&player.record("chess").await, json!({"rating": 1000, "games": 0}));
    }
}

#[tokio::test]
async fn only_the_admin_sets_a_rating() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let path = format!("/admin/players/{}/ratings/chess", alice.id);

    server.put(&path, json!({"rating": 2800})).await.refused("unauthorized");
    server.with_token("made-up").put(&path, json!({"rating": 2800})).await.refused("unauthorized");
    alice.put(&path, json!({"rating": 2800})).await.refused("forbidden");
    assert_eq!(alice.record("chess").await["rating"], 1000);

    let player = server.admin().put(&path, json!({"rating": 1850})).await.ok();
    assert_has(&player["ratings"], json!({"chess": {"rating": 1850}, "tic_tac_toe": {"rating": 1000}}));
    assert_eq!(alice.get("/me").await.ok(), player);
}

#[tokio::test]
async fn a_rating_needs_a_player_and_a_sane_number() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let set = async |player: &str, rating: serde_json::Value| {
        let path = format!("/admin/players/{player}/ratings/chess");
        server.admin().put(&path, json!({"rating": rating})).await
    };

    set(UNKNOWN_ID, json!(1500)).await.refused("not_found");
    for rating in [json!("high"), json!(1_000_000_000), json!(null)] {
        set(&alice.id, rating).await.refused("invalid_request").naming("rating");
    }
}

#[tokio::test]
async fn a_rating_in_an_unknown_game_is_refused() {
    let server = TestServer::start().await;
    let path = format!("/admin/players/{}/ratings/backgammon", server.player("alice").await.id);

    let reply = server.admin().put(&path, json!({"rating": 1500})).await;

    reply.refused("invalid_options").naming("backgammon");
}

#[tokio::test]
async fn without_an_admin_token_there_are_no_admin_routes() {
    let server = TestServer::unconfigured().await;
    let alice = server.player("alice").await;
    let path = format!("/admin/players/{}/ratings/chess", alice.id);

    for caller in [&server, &*alice, &server.admin()] {
        caller.put(&path, json!({"rating": 2800})).await.refused("not_found");
    }
}
