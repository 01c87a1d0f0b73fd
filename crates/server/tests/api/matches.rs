//! Creating, joining and reading a match.

use serde_json::json;

use crate::harness::{TestServer, UNKNOWN_ID, array, assert_has, number, text};

const CHESS_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[tokio::test]
async fn a_match_waits_until_its_last_seat_is_taken() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);

    let waiting = alice.post("/matches", json!({"game": "chess"})).await.created();
    assert_has(
        &waiting,
        json!({
            "game": "chess", "options": {"variant": "standard", "draws": "automatic"},
            "rated": false, "visibility": "public", "tag": null, "status": "waiting",
            "started_at": null, "ended_at": null, "ply": 0, "turn": null,
            "start_position": CHESS_START, "position": CHESS_START,
            "legal_moves": [], "moves": [], "clock": null, "result": null, "aborted": null,
            "seats": [
                {"seat": 0, "side": "white", "invited": null, "out": false,
                 "player": {"id": alice.id, "name": "alice", "bot": false, "rating": 1000}},
                {"seat": 1, "side": "black", "player": null},
            ],
        }),
    );

    let started = bob.join(text(&waiting["id"])).await.ok();
    assert_has(&started, json!({"status": "in_progress", "turn": 0, "in_check": false}));
    assert_eq!(started["seats"][1]["player"]["id"], bob.id);
    assert_eq!(array(&started["legal_moves"]).len(), 20);
    assert_eq!(number(&started["seq"]), number(&waiting["seq"]) + 1);
    for time in [text(&started["created_at"]), text(&started["started_at"])] {
        assert!(time.ends_with('Z') && time.parse::<jiff::Timestamp>().is_ok(), "{time}");
    }
}

#[tokio::test]
async fn joining_again_changes_nothing_and_a_third_player_is_turned_away() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let id = alice.create_match(json!({"game": "tic_tac_toe"})).await;

    assert_eq!(alice.join(&id).await.ok()["status"], "waiting");
    let seq = bob.join(&id).await.ok()["seq"].take();

    assert_eq!(bob.join(&id).await.ok()["seq"], seq);
    server.player("charlie").await.join(&id).await.refused("match_full");
}

#[tokio::test]
async fn the_creator_chooses_a_seat() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;

    let second = alice.post("/matches", json!({"game": "chess", "seat": 1})).await.created();
    assert_has(&second["seats"], json!([{"player": null}, {"player": {"id": alice.id}}]));

    let random = alice.post("/matches", json!({"game": "chess", "seat": "random"})).await.created();
    let taken = array(&random["seats"]).iter().filter(|seat| seat["player"]["id"] == alice.id);
    assert_eq!(taken.count(), 1);

    let missing = alice.post("/matches", json!({"game": "chess", "seat": 2})).await;
    missing.refused("invalid_request").naming("seat");
}

#[tokio::test]
async fn game_names_are_read_as_people_write_them() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;

    for (written, game) in [(" Chess ", "chess"), ("Connect Four", "connect_four"), ("TIC-TAC-TOE", "tic_tac_toe")] {
        assert_eq!(alice.post("/matches", json!({"game": written})).await.created()["game"], game);
    }
}

#[tokio::test]
async fn unknown_games_and_options_are_refused_by_name() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;

    let game = alice.post("/matches", json!({"game": "backgammon"})).await;
    game.refused("invalid_options").naming("backgammon");
    let option = alice.post("/matches", json!({"game": "chess", "options": {"colour": 1}})).await;
    option.refused("invalid_options").naming("colour");
    alice.post("/matches", json!({})).await.refused("invalid_request").naming("game");
    assert_eq!(server.get("/matches").await.ok()["items"], json!([]));
}

#[tokio::test]
async fn options_come_back_in_a_form_that_can_be_sent_again() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;

    for game in ["chess", "connect_four", "tic_tac_toe"] {
        let first = alice.post("/matches", json!({"game": game})).await.created();
        let again = json!({"game": game, "options": first["options"], "rated": true});
        assert_eq!(alice.post("/matches", again).await.created()["options"], first["options"]);
    }
}

#[tokio::test]
async fn an_unknown_match_is_not_found() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;

    for rest in ["", "/board", "/chat"] {
        alice.get(&format!("/matches/{UNKNOWN_ID}{rest}")).await.refused("not_found");
    }
    alice.join(UNKNOWN_ID).await.refused("not_found");
    alice.play(UNKNOWN_ID, "e4").await.refused("not_found");
    alice.resign(UNKNOWN_ID).await.refused("not_found");
    alice.say(UNKNOWN_ID, "hello?").await.refused("not_found");
    alice.get("/matches/not-an-id").await.refused("not_found");
}

#[tokio::test]
async fn the_board_is_drawn_as_text() {
    for (game, moves, rows) in [
        ("chess", ["e4", "e5"], &["rnbqkbnr", "pppp.ppp", "....p...", "....P...", "RNBQKBNR"][..]),
        ("connect_four", ["3", "3"], &[".......", "...Y...", "...R..."]),
        ("tic_tac_toe", ["0,0", "1,1"], &["X..", ".O.", "..."]),
    ] {
        let server = TestServer::start().await;
        let table = server.table(game).await;
        table.play(&moves).await;

        let board = server.get(&table.path("/board")).await;

        assert!(board.expect_status(200).header("content-type").starts_with("text/plain"));
        let mut lines = board.body.lines().map(|line| line.replace([' ', '|'], ""));
        for row in rows {
            assert!(lines.any(|line| line.contains(row)), "no {row} in order in\n{}", board.body);
        }
    }
}
