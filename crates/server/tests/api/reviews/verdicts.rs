//! What the built-in engine says of a match.

use boardhall_core::Catalogue;
use serde_json::json;

use super::{column, finished};
use crate::added_game::nim;
use crate::harness::{FOOLS_MATE, TestServer, UNKNOWN_ID, X_WINS, array, assert_has};

#[tokio::test]
async fn tic_tac_toe_is_proved_move_by_move() {
    let server = TestServer::start().await;
    let table = server.table("tic_tac_toe").await;
    table.play(&X_WINS).await;

    let review = table.review().await;

    assert_has(
        &review,
        json!({"status": "done", "engine": "Boardhall", "start": {"win_percent": 50.0, "exact": true}}),
    );
    assert_eq!(column(&review, "win_percent"), json!([50.0, 100.0, 100.0, 100.0, 100.0]));
    assert_eq!(column(&review, "exact"), json!(vec![true; 5]));
    assert_eq!(column(&review, "judgement"), json!([null, "blunder", null, null, null]));
    assert_eq!(review["moves"][1]["best"], "1,1");
    assert!(review["accuracy"][0] == 100.0 && review["accuracy"][1].as_f64() < Some(60.0), "{review}");
}

#[tokio::test]
async fn connect_four_is_proved_from_the_first_move() {
    let server = TestServer::start().await;
    let table = server.table("connect_four").await;
    table.play(&["0", "6", "0", "6", "0", "6", "0"]).await;

    let review = table.review().await;

    assert_has(&review["start"], json!({"win_percent": 100.0, "exact": true, "win_in": 21}));
    assert_has(&review["moves"][0], json!({"win_percent": 0.0, "best": "3", "judgement": "blunder"}));
    assert_eq!(column(&review, "exact"), json!(vec![true; 7]));
    assert_has(&review["moves"][6], json!({"win_percent": 100.0, "best": "0", "judgement": null}));
}

#[tokio::test]
async fn a_larger_board_is_estimated() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let gomoku = json!({"game": "tic_tac_toe", "options": {"size": 15, "connect": 5}});

    let review = finished(&alice, &bob, gomoku, &["7,7", "0,0"]).await.review().await;

    assert_eq!(column(&review, "exact"), json!([false, false]));
    assert!(review["moves"][1]["win_percent"].as_f64() > Some(50.0), "{review}");
}

#[tokio::test]
async fn allowing_mate_is_a_blunder_and_the_pgn_says_so() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    table.play(&FOOLS_MATE).await;

    let review = table.review().await;

    assert_has(&review["moves"][2], json!({"judgement": "blunder", "win_percent": 0.0, "exact": true, "win_in": 1}));
    assert_has(&review["moves"][3], json!({"judgement": null, "best": "d8h4"}));
    assert_has(&review["moves"][0], json!({"exact": false}));
    let pgn = server.get(&table.path("/review/pgn")).await.expect_status(200).body.clone();
    let better = review["moves"][2]["line_notation"][0].as_str().unwrap();
    let words = pgn.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains(&format!("2. g4 $4 {{ [%eval #-1] Blunder. {better} was best. }} (2. {better}")), "{pgn}");
    let read_back = server.post_bytes("/pgn", pgn).await.ok();
    assert_eq!(column(&read_back["games"][0], "move"), json!(FOOLS_MATE));
}

#[tokio::test]
async fn a_variant_is_judged_by_its_own_goal() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let options = json!({"variant": "king_of_the_hill", "position": "8/8/4k3/8/8/4K3/8/8 w - - 0 1"});

    let table = finished(&alice, &bob, json!({"game": "chess", "options": options}), &["Ke2", "Ke5"]).await;

    let review = table.review().await;
    assert_eq!(review["start"]["win_percent"], 100.0);
    assert_eq!(column(&review, "judgement"), json!(["blunder", null]));
}

#[tokio::test]
async fn an_added_game_is_reviewed_too() {
    let server = TestServer::hosting(Catalogue::standard().with::<nim::Nim>()).await;
    let table = server.table_with(json!({"game": "nim", "options": {"sticks": 5}})).await;
    table.play(&["2", "3"]).await;

    assert_has(&table.review().await["moves"][0], json!({"judgement": "blunder", "best": "1", "exact": true}));
}

#[tokio::test]
async fn asking_again_starts_nothing_and_a_review_outlasts_a_restart() {
    let server = TestServer::start().await;
    let table = server.table("tic_tac_toe").await;
    table.play(&X_WINS).await;
    let review = table.review().await;

    let server = server.restart().await;

    assert_eq!(table.bob.post(&table.path("/review"), json!({})).await.ok(), review);
    assert_eq!(server.database().count("reviews WHERE attempts = 1").await, 1);
    server.get(&table.path("/review/pgn")).await.refused("not_found").naming("chess");
}

#[tokio::test]
async fn only_a_finished_match_of_two_seats_is_reviewed() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let ask = async |id: &str| table.alice.post(&format!("/matches/{id}/review"), json!({})).await;

    ask(&table.id).await.refused("not_allowed").naming("ended");
    ask(UNKNOWN_ID).await.refused("not_found");
    server.get(&table.path("/review")).await.refused("not_found");
    table.alice.abort(&table.id).await.ok();
    ask(&table.id).await.refused("not_allowed").naming("aborted");

    let three = json!({"game": "tic_tac_toe", "options": {"size": 7, "players": 3}});
    let id = table.alice.create_match(three).await;
    table.alice.abort(&id).await.ok();
    ask(&id).await.refused("not_allowed").naming("two seats");
}

#[tokio::test]
async fn a_match_resigned_before_any_move_has_an_empty_review() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);

    let review = finished(&alice, &bob, json!({"game": "tic_tac_toe"}), &[]).await.review().await;

    assert_eq!((review["status"].as_str(), array(&review["moves"]).len()), (Some("done"), 0));
}
