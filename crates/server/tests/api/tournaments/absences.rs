//! Players who do not come, or are removed, and games that are stopped.

use serde_json::json;

use crate::harness::{TestServer, assert_has, eventually};

#[tokio::test]
async fn a_no_show_forfeits_unrated_with_or_without_a_clock_and_two_withdraw_the_player() {
    for clock in [json!(null), json!({"initial_ms": 600_000})] {
        let server = TestServer::start().await;
        let settings = json!({"format": "round_robin", "cycles": 3, "rated": true, "clock": clock});
        let cup = server.tournament(2, settings).await;
        cup.order("/start").await.ok();

        cup.table_of(0).await.play(&["1,1"]).await;
        server.skip_seconds(61).await;
        cup.reach("round", 2).await;
        cup.table_of(0).await;
        server.skip_seconds(61).await;

        cup.reach("status", "finished").await;
        assert_eq!(cup.round(1).await["boards"][0]["outcome"], "+-");
        assert_has(&cup.round(3).await["boards"], json!([{"outcome": "+-", "match_ids": []}]));
        assert_has(&cup.line(1).await, json!({"withdrawn": "no_show", "points": 0.0, "games": 0}));
        assert_eq!(cup.players[0].record("tic_tac_toe").await["games"], 0);
    }
}

#[tokio::test]
async fn a_ban_or_a_deletion_loses_the_game_and_withdraws_the_player() {
    let server = TestServer::start().await;
    let cup = server.tournament(4, json!({"format": "swiss", "rounds": 2})).await;
    cup.order("/start").await.ok();
    cup.table_of(0).await.play(&["1,1", "0,0"]).await;

    cup.admin.patch(&format!("/admin/players/{}", cup.players[2].id), json!({"banned": true})).await.ok();
    cup.players[3].delete("/me").await.expect_status(204);

    cup.reach("round", 2).await;
    assert_has(&cup.round(1).await["boards"], json!([{"outcome": "1-0"}, {"outcome": "-+"}]));
    assert_eq!(cup.pairings(2).await, ["p1-p0"]);
    let standings = cup.standings().await;
    assert_eq!(standings.iter().filter(|line| line["withdrawn"] == "removed").count(), 2);
    assert!(standings.iter().all(|line| line["player"]["name"] != "p3"));
    cup.admin.post(&cup.path("/join"), json!({"player": "p2"})).await.refused("not_allowed");
}

#[tokio::test]
async fn a_game_that_an_admin_aborts_scores_nothing_and_holds_nothing_up() {
    let server = TestServer::start().await;
    let cup = server.tournament(2, json!({"format": "round_robin", "cycles": 2})).await;
    cup.order("/start").await.ok();
    let table = cup.table_of(0).await;
    table.alice.abort(&table.id).await.refused("not_allowed");

    cup.admin.post_bytes(&format!("/admin{}", table.path("/abort")), "").await.ok();

    cup.reach("round", 2).await;
    assert_eq!(cup.round(1).await["boards"][0]["outcome"], "--");
}

#[tokio::test]
async fn a_first_move_is_still_limited_after_a_restart() {
    let server = TestServer::start().await;
    let cup = server.tournament(2, json!({"format": "swiss", "rounds": 1})).await;
    cup.order("/start").await.ok();

    let server = server.restart().await;

    eventually("the forfeit", async || {
        server.skip_seconds(20).await;
        cup.state().await["status"] == "finished"
    })
    .await;
    assert_eq!(cup.round(1).await["boards"][0]["outcome"], "-+");
}

#[tokio::test]
async fn an_arena_pairs_only_those_who_are_there() {
    let server = TestServer::start().await;
    let cup = server.tournament(1, json!({"format": "arena", "duration_ms": 3_600_000})).await;
    cup.order("/start").await.ok();
    server.skip_seconds(61).await;
    let late = server.player("late").await;

    assert_eq!(late.post_bytes(&cup.path("/join"), "").await.ok()["round"], 0);

    let mut socket = cup.players[0].socket().await;
    socket.expect("match_started").await;
}

#[tokio::test]
async fn a_win_can_be_claimed_from_a_player_who_leaves_a_game_with_no_clock() {
    let server = TestServer::start().await;
    let cup = server.tournament(2, json!({"format": "round_robin"})).await;
    cup.order("/start").await.ok();
    let table = cup.table_of(0).await;
    table.play(&["1,1", "0,0", "0,1"]).await;
    table.alice.post(&table.path("/claims/win"), json!({})).await.refused("not_allowed").naming("not away");
    let mut waiting = table.alice.socket().await;
    waiting.watch(&table.id).await;

    server.skip_seconds(61).await;

    table.alice.post(&table.path("/claims/win"), json!({})).await.ok();
    assert_eq!(cup.reach("status", "finished").await["winner"]["name"], "p0");
}

#[tokio::test]
async fn in_a_game_of_days_a_no_show_forfeits_unrated_when_their_clock_runs_out() {
    let server = TestServer::start().await;
    let cup = server
        .tournament(2, json!({"format": "round_robin", "rated": true, "clock": {"initial_ms": 14_400_000}}))
        .await;
    cup.order("/start").await.ok();
    let table = cup.table_of(0).await;

    server.skip_seconds(14_401).await;

    assert_has(&table.state().await["result"], json!({"reason": "forfeit", "cause": "no_first_move"}));
    assert_eq!(cup.players[0].record("tic_tac_toe").await["games"], 0);
}

#[tokio::test]
async fn whoever_is_removed_before_the_start_leaves_the_list_and_stays_out() {
    let server = TestServer::start().await;
    let cup = server.tournament(3, json!({"format": "knockout"})).await;

    cup.admin.post(&cup.path("/withdraw"), json!({"player": "p0"})).await.ok();
    cup.admin.patch("/admin/players/p1", json!({"banned": true})).await.ok();

    cup.reach("entrants", 1).await;
    cup.players[0].post(&cup.path("/join"), json!({})).await.refused("forbidden");
    assert_eq!(cup.admin.post(&cup.path("/join"), json!({"player": "p0"})).await.ok()["entrants"], 2);
}
