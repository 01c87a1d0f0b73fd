//! The catalogue, and the rules without a match.

use serde_json::{Value, json};

use crate::harness::{FOOLS_MATE, TestServer, array, assert_has, each, text};

#[tokio::test]
async fn the_catalogue_describes_each_game_with_defaults_that_can_be_sent_back() {
    let server = TestServer::start().await;

    let games = server.get("/games").await.ok();

    assert_eq!(each(&games["items"], "game"), ["chess", "connect_four", "tic_tac_toe"]);
    assert_has(&games["items"][1], json!({"sides": ["red", "yellow"], "options": {"rows": {"maximum": 20}}}));
    for game in array(&games["items"]) {
        let path = format!("/games/{}/analysis", text(&game["game"]));
        assert_eq!(server.post(&path, json!({"options": game["defaults"]})).await.ok()["options"], game["defaults"]);
        for name in game["defaults"].as_object().unwrap().keys() {
            assert!(game["options"][name].is_object(), "{name} is not described");
        }
        for name in game["options"].as_object().unwrap().keys() {
            let refusal = server.post(&path, json!({"options": {name: true}})).await;
            refusal.refused("invalid_options").naming(name);
            assert!(!refusal.body.contains("unknown field"), "{name} is described, but is no option");
        }
    }
}

#[tokio::test]
async fn analysis_answers_as_a_match_would_and_stores_nothing() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;

    for ply in 0..=FOOLS_MATE.len() {
        let analysis = server.post("/games/Chess/analysis", json!({"moves": FOOLS_MATE[..ply]})).await.ok();

        assert_has(&table.state().await, analysis);
        table.play(&FOOLS_MATE[ply..FOOLS_MATE.len().min(ply + 1)]).await;
    }
    assert_eq!(server.database().count("matches").await, 1);
}

#[tokio::test]
async fn a_finished_start_is_analysed_but_cannot_begin_a_match() {
    let server = TestServer::start().await;
    let options = json!({"position": "XXX/OO./... O"});

    let analysis = server.post("/games/tic-tac-toe/analysis", json!({"options": options})).await.ok();

    assert_has(&analysis, json!({"turn": null, "legal_moves": [], "result": {"winner": 0, "scores": [1, -1]}}));
    let alice = server.player("alice").await;
    alice.post("/matches", json!({"game": "tic_tac_toe", "options": options})).await.refused("invalid_options");
}

#[tokio::test]
async fn a_bad_move_or_game_is_named() {
    let server = TestServer::start().await;
    let analyse =
        async |game: &str, moves: Value| server.post(&format!("/games/{game}/analysis"), json!({"moves": moves})).await;

    analyse("connect_four", json!([3, "3", 9])).await.refused("illegal_move").naming("moves[2]");
    analyse("chess", json!([["e4"]])).await.refused("invalid_request").naming("moves");
    analyse("chess", json!(vec!["e4"; 3_001])).await.refused("invalid_request").naming("3000");
    analyse("go", json!([])).await.refused("invalid_options").naming("connect_four");
}
