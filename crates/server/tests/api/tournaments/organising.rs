//! What an organiser does while a tournament runs.

use serde_json::json;

use crate::harness::{TestServer, assert_has, eventually, text};

#[tokio::test]
async fn over_the_board_the_organiser_enters_results_gives_byes_and_pairs_each_round() {
    let server = TestServer::start().await;
    let cup = server.tournament(5, json!({"format": "swiss", "rounds": 2, "venue": "board", "pace": "manual"})).await;
    let bye = |round, player| cup.path(&format!("/rounds/{round}/byes/{player}"));
    cup.admin.put(&bye(1, "p4"), json!({"points": 1})).await.refused("invalid_request").naming("0.5 or 0");
    for player in ["p0", "p4"] {
        cup.admin.put(&bye(1, player), json!({"points": 0.5})).await.ok();
    }
    cup.admin.delete(&bye(1, "p0")).await.expect_status(204);

    cup.order("/start").await.ok();

    cup.order("/start").await.refused("not_allowed");
    assert_eq!(cup.pairings(1).await, ["p0-p2", "p3-p1"]);
    cup.admin.put(&bye(1, "p0"), json!({"points": 0})).await.refused("not_allowed").naming("paired");
    cup.enter(1, 3, "1-0").await.refused("not_found");
    cup.enter(1, 1, "2-0").await.refused("invalid_request").naming("1/2");
    cup.enter(1, 1, "1-0").await.ok();
    cup.order("/rounds").await.refused("not_allowed").naming("missing");
    cup.enter(1, 2, "-+").await.ok();
    server.player("late").await.post_bytes(&cup.path("/join"), "").await.ok();
    assert_eq!(cup.state().await["round"], 1);
    cup.order("/rounds").await.ok();
    let second = cup.pairings(2).await;
    cup.enter(1, 1, "0-1").await.ok();
    assert_eq!(cup.pairings(2).await, second);
    for board in 1..=3 {
        cup.enter(2, board, "1/2").await.ok();
    }
    assert_has(&cup.state().await, json!({"status": "finished", "entrants": 6}));
    assert_has(&cup.line(2).await, json!({"points": 1.5}));
    assert_eq!(server.database().count("matches").await, 0);
}

#[tokio::test]
async fn it_starts_at_its_time_and_leaves_a_gap_between_rounds() {
    let server = TestServer::start().await;
    let starts_at = jiff::Timestamp::now() + jiff::SignedDuration::from_secs(100);
    let settings =
        json!({"format": "round_robin", "cycles": 2, "starts_at": starts_at.to_string(), "round_gap_ms": 50_000});
    let cup = server.tournament(2, settings).await;
    let empty = json!({"name": "Empty", "game": "chess", "format": "knockout", "starts_at": starts_at.to_string()});
    let empty = format!("/tournaments/{}", text(&cup.admin.post("/tournaments", empty).await.created()["id"]));
    assert_eq!(cup.state().await["status"], "scheduled");

    server.skip_seconds(101).await;

    cup.win(0).await;
    eventually("the gap", async || cup.state().await["next_in_ms"].is_i64()).await;
    assert_eq!(cup.state().await["round"], 1);
    server.skip_seconds(51).await;
    cup.reach("round", 2).await;
    assert_has(
        &server.get(&empty).await.ok(),
        json!({"status": "cancelled", "note": "fewer than two players had entered at its start"}),
    );
}

#[tokio::test]
async fn a_result_or_a_cancellation_stops_a_game_and_finishing_early_does_not() {
    let server = TestServer::start().await;
    let cup = server.tournament(4, json!({"format": "round_robin"})).await;
    cup.order("/start").await.ok();
    let (stopped, other) = (cup.table_of(0).await, cup.table_of(1).await);

    cup.enter(1, 1, "0-1").await.ok();
    assert_eq!(stopped.state().await["status"], "aborted");
    assert_has(&cup.order("/finish").await.ok(), json!({"status": "finished", "winner": {"name": "p3"}}));
    other.bob.resign(&other.id).await.ok();
    cup.order("/cancel").await.refused("not_allowed").naming("finished");

    let again = json!({"name": "Again", "game": "chess", "format": "knockout", "players": ["p0", "p1"]});
    let path = format!("/tournaments/{}", text(&cup.admin.post("/tournaments", again).await.created()["id"]));
    cup.admin.post_bytes(&format!("{path}/start"), "").await.ok();
    let table = cup.table_of(0).await;
    assert_has(
        &cup.admin.post_bytes(&format!("{path}/cancel"), "").await.ok(),
        json!({"status": "cancelled", "winner": null}),
    );
    assert_eq!(table.state().await["status"], "aborted");
    assert_eq!(cup.round(1).await["boards"][1]["outcome"], json!(null));
}

#[tokio::test]
async fn only_the_organiser_enters_a_closed_tournament_or_brings_back_whom_they_withdrew() {
    let server = TestServer::start().await;
    let cup = server.tournament(4, json!({"format": "swiss", "rounds": 3, "entry": "closed", "venue": "board"})).await;
    let (join, withdraw) = (cup.path("/join"), cup.path("/withdraw"));
    server.player("outsider").await.post_bytes(&join, "").await.refused("forbidden");
    cup.order("/start").await.ok();

    cup.players[0].post_bytes(&withdraw, "").await.ok();
    cup.players[0].post_bytes(&join, "").await.ok();
    cup.admin.post(&withdraw, json!({"player": "p1"})).await.ok();
    cup.players[1].post_bytes(&withdraw, "").await.ok();
    cup.players[1].post_bytes(&join, "").await.refused("forbidden").naming("organiser");
    cup.admin.post(&join, json!({"player": "P1"})).await.ok();

    assert!(cup.standings().await.iter().all(|line| line["withdrawn"].is_null()));
    assert_has(
        &cup.admin.patch(&cup.path(""), json!({"rounds": 1, "name": "Short"})).await.ok(),
        json!({"rounds": 1, "name": "Short"}),
    );
}

#[tokio::test]
async fn with_the_flag_a_member_runs_their_own_and_nobody_elses() {
    let server = TestServer::with_flags(&["--tournaments", "members"]).await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let settings = json!({"name": "Ours", "game": "chess", "format": "knockout", "players": ["alice", "bob"]});

    let made = alice.post("/tournaments", settings.clone()).await.created();

    assert_eq!(made["owner"]["name"], "alice");
    let start = format!("/tournaments/{}/start", text(&made["id"]));
    bob.post_bytes(&start, "").await.refused("forbidden");
    alice.post_bytes(&start, "").await.ok();
    for _ in 0..4 {
        alice.post("/tournaments", settings.clone()).await.created();
    }
    alice.post("/tournaments", settings).await.refused("not_allowed").naming("5 unfinished");
}

#[tokio::test]
async fn a_wrong_tap_over_the_board_can_be_taken_back() {
    let server = TestServer::start().await;
    let cup = server.tournament(4, json!({"format": "knockout", "venue": "board", "pace": "manual"})).await;
    cup.order("/start").await.ok();
    for board in [1, 2] {
        cup.enter(1, board, "1-0").await.ok();
    }
    cup.order("/rounds").await.ok();
    cup.admin.delete(&cup.path("/rounds/1/boards/1")).await.refused("not_allowed");

    cup.admin.delete(&cup.path("/rounds/2")).await.expect_status(204);
    cup.admin.delete(&cup.path("/rounds/1/boards/1")).await.expect_status(204);

    cup.order("/rounds").await.refused("not_allowed");
    let _server = server.restart().await;
    assert_eq!(cup.state().await["round"], 1);
    cup.enter(1, 1, "0-1").await.ok();
    cup.order("/rounds").await.ok();
    assert_eq!(cup.pairings(2).await, ["p1-p3"]);
    cup.enter(2, 1, "--").await.ok();
    assert_has(&cup.state().await, json!({"status": "finished", "winner": null}));
}

#[tokio::test]
async fn an_organiser_puts_a_player_back_in_a_round_robin_and_cannot_outgrow_a_swiss() {
    let server = TestServer::start().await;
    let cup = server.tournament(4, json!({"format": "round_robin", "venue": "board"})).await;
    cup.order("/start").await.ok();
    cup.players[0].post(&cup.path("/withdraw"), json!({})).await.ok();

    cup.players[0].post(&cup.path("/join"), json!({})).await.refused("not_allowed");
    cup.admin.post(&cup.path("/join"), json!({"player": "p0"})).await.ok();

    assert_eq!(cup.line(0).await["withdrawn"], json!(null));
    let settings = json!({"name": "Swiss", "game": "chess", "format": "swiss", "rounds": 1, "players": ["p0", "p1"]});
    let path = format!("/tournaments/{}", text(&cup.admin.post("/tournaments", settings).await.created()["id"]));
    cup.admin.post(&format!("{path}/start"), json!({})).await.ok();
    cup.admin.patch(&path, json!({"rounds": 30})).await.refused("not_allowed").naming("at most 1");
}
