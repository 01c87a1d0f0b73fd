//! Matches that begin with options, or with moves already played.

use serde_json::json;

use crate::harness::{FOOLS_MATE, Table, TestServer, assert_has, each, text};

#[tokio::test]
async fn given_moves_continue_a_game_and_count_as_nobody_having_moved() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "moves": ["e4", {"move": "e7e5"}, "Nf3"]})).await;
    let _server = server.restart().await;

    assert_has(&table.state().await, json!({"ply": 3, "turn": 1}));
    let state = table.play(&["Nc6"]).await;

    assert_eq!(each(&state["moves"], "notation"), ["e4", "e5", "Nf3", "Nc6"]);
    assert!(text(&state["start_position"]).starts_with("rnbqkbnr/pppppppp/8/8/8/8/"));
    assert_eq!(table.alice.abort(&table.id).await.ok()["status"], "aborted");
}

#[tokio::test]
async fn given_moves_must_be_legal_unrated_and_leave_something_to_play() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;

    alice.post("/matches", json!({"game": "chess", "moves": ["e4", "e4"]})).await.refused("illegal_move");
    alice.post("/matches", json!({"game": "chess", "moves": FOOLS_MATE})).await.refused("invalid_options");
    alice.post("/matches", json!({"game": "chess", "moves": ["e4"], "rated": true})).await.refused("invalid_options");

    assert_eq!(server.database().count("matches").await, 0);
}

#[tokio::test]
async fn a_random_start_is_kept_across_a_restart_and_rated_in_its_own_pool() {
    let server = TestServer::start().await;
    let table = server.table_with(json!({"game": "chess", "options": {"variant": "Chess960"}, "rated": true})).await;
    let before = table.play(&["a2a3"]).await;

    let _server = server.restart().await;

    assert_eq!(table.state().await, before);
    table.alice.resign(&table.id).await.ok();
    assert_eq!(table.bob.record("chess/chess960").await["wins"], 1);
    assert_eq!(table.bob.record("chess").await["games"], 0);
}

#[tokio::test]
async fn the_queue_pairs_two_wishes_for_a_random_start() {
    let server = TestServer::start().await;
    let wish = json!({"game": "chess", "options": {"variant": "chess960"}});

    server.player("alice").await.post("/queue", wish.clone()).await.created();

    assert_eq!(server.player("bob").await.post("/queue", wish).await.created()["status"], "matched");
}

#[tokio::test]
async fn a_custom_piece_plays_in_a_real_match_whose_options_can_be_sent_again() {
    let server = TestServer::start().await;
    let options = json!({"pieces": {"C": "RN"}, "position": "4k3/8/8/8/8/8/8/C3K3 w - - 0 1"});
    let table = server.table_with(json!({"game": "chess", "options": options})).await;

    let state = table.play(&["Cb3", "Kd7", "Cc5"]).await;

    assert_has(&state, json!({"in_check": true, "moves": [{}, {}, {"move": "b3c5", "notation": "Cc5+"}]}));
    let again = Table::seat(&table.alice, &table.bob, json!({"game": "chess", "options": state["options"]})).await;
    assert_eq!(again.state().await["options"], state["options"]);
}

#[tokio::test]
async fn four_play_gomoku_and_three_go_on_when_one_resigns() {
    let server = TestServer::start().await;
    let mut players = Vec::new();
    for name in ["ann", "ben", "cat", "dan"] {
        players.push(server.player(name).await);
    }
    let options = json!({"size": 15, "connect": 5, "players": 4, "lines": ["horizontal"]});
    let id = players[0].create_match(json!({"game": "tic_tac_toe", "options": options})).await;
    for player in &players {
        player.join(&id).await.ok();
    }

    players[1].resign(&id).await.ok();
    for column in 0..4 {
        for seat in [0, 2, 3] {
            players[seat].play(&id, &format!("{seat},{column}")).await.ok();
        }
    }

    assert_has(&players[0].play(&id, "0 4").await.ok()["result"], json!({"winner": 0, "scores": [1, -1, -1, -1]}));
}
