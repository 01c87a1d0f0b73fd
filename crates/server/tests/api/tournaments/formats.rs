//! Each format, played to its end.

use serde_json::{Value, json};

use crate::harness::{Process, TestServer, array, assert_has, each, eventually};

#[tokio::test]
async fn a_swiss_pairs_by_rating_tells_its_players_and_finishes_with_its_last_game() {
    let server = TestServer::start().await;
    let cup = server.tournament(5, json!({"format": "swiss", "rounds": 2, "rated": true})).await;
    let rating = format!("/admin/players/{}/ratings/tic_tac_toe", cup.players[4].id);
    cup.admin.put(&rating, json!({"rating": 1500})).await.ok();
    let mut socket = cup.players[4].socket().await;
    socket.ping().await.ok();

    assert_has(&cup.order("/start").await.ok(), json!({"status": "running", "round": 1, "entrants": 5}));

    assert_eq!(cup.pairings(1).await, ["p4-p1", "p2-p0"]);
    assert_has(&cup.round(1).await["byes"], json!([{"player": {"name": "p3"}, "points": 1.0}]));
    let first = cup.win(4).await;
    assert_eq!(socket.expect("match_started").await["match_id"], first.id);
    assert_has(&first.state().await, json!({"tournament_id": cup.id, "organised": true, "rated": true, "tag": "Cup"}));
    cup.win(0).await;
    cup.reach("round", 2).await;
    assert_eq!(cup.pairings(2).await, ["p3-p4", "p0-p1"], "whoever had the bye does not float down again");
    cup.win(4).await;
    cup.win(1).await;
    assert_eq!(cup.reach("status", "finished").await["winner"]["name"], "p4");
    let tiebreaks = json!({"buchholz_cut1": 1.0, "buchholz": 2.0, "sonneborn_berger": 2.0, "wins": 2});
    assert_has(&cup.line(4).await, json!({"rank": 1, "seed": 1, "points": 2.0, "games": 2, "tiebreaks": tiebreaks}));
    assert_eq!(cup.players[4].record("tic_tac_toe").await["wins"], 2);
    let events =
        cup.admin.get("/admin/events?types=tournament.started,tournament.round_started,tournament.finished").await.ok();
    let expected =
        ["tournament.started", "tournament.round_started", "tournament.round_started", "tournament.finished"];
    assert_eq!(each(&events["items"], "type"), expected);
    assert_eq!(events["items"][3]["data"]["tournament"]["id"], cup.id);
}

#[tokio::test]
async fn a_round_robin_follows_bergers_table_and_a_withdrawal_forfeits_the_rest() {
    let server = TestServer::start().await;
    let cup = server.tournament(4, json!({"format": "round_robin"})).await;
    cup.order("/start").await.ok();
    assert_eq!(cup.pairings(1).await, ["p0-p3", "p1-p2"]);
    server.player("late").await.post_bytes(&cup.path("/join"), "").await.refused("not_allowed").naming("late entries");

    cup.players[3].post_bytes(&cup.path("/withdraw"), "").await.ok();
    for winner in [3, 1, 0, 2] {
        cup.win(winner).await;
    }

    cup.reach("status", "finished").await;
    assert_has(&cup.round(2).await["boards"], json!([{"outcome": "-+", "match_ids": []}, {"outcome": "1-0"}]));
    assert_eq!(cup.scores().await, ["p1 2", "p2 2", "p3 1", "p0 1"].map(String::from));
}

#[tokio::test]
async fn a_knockout_gives_the_top_seed_a_bye_and_a_level_tie_after_two_more_games() {
    let server = TestServer::start().await;
    let cup = server.tournament(3, json!({"format": "knockout"})).await;
    cup.order("/start").await.ok();
    assert_has(&cup.round(1).await, json!({"bracket": [{"name": "p0"}, null, {"name": "p1"}, {"name": "p2"}]}));
    cup.enter(1, 1, "1/2").await.refused("invalid_request").naming("who goes through");

    let mut first_seats = Vec::new();
    for winner in [1, 2, 2, 1, 1, 1] {
        let table = cup.win(winner).await;
        first_seats.extend(cup.players.iter().position(|player| player.id == table.alice.id));
    }

    assert_eq!(cup.reach("status", "finished").await["winner"]["name"], "p1");
    assert_eq!(first_seats, [1, 2, 1, 2, 0, 1]);
    assert_has(&cup.round(1).await["boards"], json!([{"outcome": "1-0", "score": [2.0, 2.0]}]));
    assert_has(&cup.round(2).await["boards"], json!([{"outcome": "0-1", "score": [0.0, 2.0]}]));
}

#[tokio::test]
async fn an_arena_pairs_again_at_once_doubles_a_streak_and_lets_a_player_pause() {
    let server = TestServer::start().await;
    let cup = server.tournament(2, json!({"format": "arena", "duration_ms": 45_000})).await;
    cup.order("/start").await.ok();

    cup.win(0).await;
    cup.win(0).await;
    cup.table_of(0).await;
    cup.players[1].post_bytes(&cup.path("/withdraw"), "").await.ok();
    cup.win(0).await;

    eventually("the third result", async || cup.line(0).await["games"] == 3).await;
    assert_has(&cup.line(0).await, json!({"points": 8.0, "streak": true, "match_id": null}));
    cup.players[1].post_bytes(&cup.path("/join"), "").await.ok();
    let last = cup.table_of(1).await;
    server.skip_seconds(46).await;
    assert_eq!(cup.reach("status", "finished").await["winner"]["name"], "p0");
    assert_has(&last.play(&crate::harness::X_WINS).await, json!({"status": "completed"}));
    assert_eq!(cup.scores().await, ["p0 8", "p1 0"]);
}

#[tokio::test]
async fn a_swiss_with_no_legal_pairing_left_finishes_and_says_why() {
    let server = TestServer::start().await;
    let cup = server.tournament(4, json!({"format": "swiss", "rounds": 3, "venue": "board"})).await;
    cup.order("/start").await.ok();
    for player in ["p1", "p3"] {
        cup.admin.post(&cup.path("/withdraw"), json!({"player": player})).await.ok();
    }

    cup.enter(1, 1, "1-0").await.ok();
    cup.enter(1, 2, "1/2").await.ok();

    let state = cup.state().await;
    assert_has(&state, json!({"status": "finished", "round": 1, "winner": {"name": "p0"}}));
    assert!(state["note"].as_str().unwrap().starts_with("round 2 could not be paired"), "{state}");
}

#[tokio::test]
async fn a_kill_after_each_game_loses_no_result_and_makes_no_game_twice() {
    let mut server = Process::start().await;
    let cup = server.tournament(3, json!({"format": "round_robin"})).await;
    cup.order("/start").await.ok();

    for winner in [1, 0, 0] {
        cup.win(winner).await;
        server.kill().await;
        server.restart().await;
    }

    cup.reach("status", "finished").await;
    assert_eq!(cup.scores().await, ["p0 2", "p1 1", "p2 0"]);
    let matches: Value = cup.admin.get("/matches").await.ok();
    assert_eq!(array(&matches["items"]).len(), 3);
}
