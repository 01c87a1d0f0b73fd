//! Every game played to its end, over HTTP and over sockets.

use serde_json::{Value, json};

use crate::harness::{FOOLS_MATE, TestServer, X_WINS, array, assert_has, each, number};

/// A whole game, and how it ends.
struct Script {
    game: &'static str,
    moves: Vec<&'static str>,
    position: &'static str,
    result: Value,
}

fn scripts() -> Vec<Script> {
    let draw = |reason: &str| json!({"winner": null, "reason": reason, "scores": [0, 0], "line": null});
    let line = |cells: Value| json!({"winner": 0, "reason": "line", "scores": [1, -1], "line": cells});
    vec![
        Script {
            game: "chess",
            moves: FOOLS_MATE.to_vec(),
            position: "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3",
            result: json!({"winner": 1, "reason": "checkmate", "scores": [-1, 1], "line": null}),
        },
        Script {
            game: "chess",
            moves: ["g1f3", "g8f6", "f3g1", "f6g8"].repeat(2),
            position: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 8 5",
            result: draw("repetition"),
        },
        Script {
            game: "chess",
            moves: "e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 h2h4 a6h6 a5c7 f7f6 \
                    c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 f7g6 c8e6"
                .split(' ')
                .collect(),
            position: "5bnr/4p1pq/4Qpkr/7p/7P/4P3/PPPP1PP1/RNB1KBNR b KQ - 2 10",
            result: draw("stalemate"),
        },
        Script {
            game: "connect_four",
            moves: vec!["0", "0", "1", "1", "2", "2", "3"],
            position: "1|6|01|01|01|0||||",
            result: line(json!([[5, 0], [5, 1], [5, 2], [5, 3]])),
        },
        Script {
            game: "connect_four",
            moves: "0 1 0 1 0 1 1 0 1 0 1 0 2 3 2 3 2 3 3 2 3 2 3 2 \
                    4 5 4 5 4 5 5 4 5 4 6 6 6 6 6 4 5 6"
                .split(' ')
                .collect(),
            position: "0|6|000111|111000|000111|111000|000111|111000|010101|",
            result: draw("board_full"),
        },
        Script {
            game: "tic_tac_toe",
            moves: X_WINS.to_vec(),
            position: "XXX/OO./... O",
            result: line(json!([[0, 0], [0, 1], [0, 2]])),
        },
        Script {
            game: "tic_tac_toe",
            moves: vec!["0,0", "0,1", "0,2", "1,1", "1,0", "1,2", "2,1", "2,0", "2,2"],
            position: "XOX/XOO/OXX O",
            result: draw("board_full"),
        },
    ]
}

#[tokio::test]
async fn every_game_is_played_to_its_end_over_http() {
    for script in scripts() {
        let server = TestServer::start().await;
        let table = server.table(script.game).await;

        let end = table.play(&script.moves).await;

        assert_has(
            &end,
            json!({
                "status": "completed", "ply": script.moves.len(), "position": script.position,
                "turn": null, "legal_moves": [], "result": script.result, "aborted": null,
            }),
        );
        assert_eq!(each(&end["moves"], "move"), script.moves);
        assert!(end["ended_at"].is_string());
        let read_back = server.get(&table.path("")).await.ok();
        for field in ["status", "seq", "moves", "position", "board", "result", "ended_at"] {
            assert_eq!(read_back[field], end[field], "{field}");
        }
    }
}

#[tokio::test]
async fn every_game_is_played_to_its_end_over_sockets() {
    for script in scripts() {
        let server = TestServer::start().await;
        let table = server.table(script.game).await;
        let mut sockets = [table.alice.socket().await, table.bob.socket().await, server.socket().await];
        for socket in &mut sockets {
            socket.watch(&table.id).await;
        }
        let mut seq = number(&table.state().await["seq"]);

        for (index, played) in script.moves.iter().enumerate() {
            let (seat, ply) = (index % 2, index + 1);
            sockets[seat].play(&table.id, played).await.ok();
            seq += 1;

            for socket in &mut sockets {
                let moved = socket.expect("moved").await;
                assert_has(&moved, json!({"seq": seq, "ply": ply, "seat": seat, "move": played}));
                if let Some(next) = script.moves.get(ply) {
                    assert_has(&moved, json!({"turn": 1 - seat, "result": null}));
                    assert!(array(&moved["legal_moves"]).contains(&json!(next)), "{moved}");
                } else {
                    assert_has(&moved, json!({"turn": null, "position": script.position, "result": script.result}));
                }
            }
        }
    }
}

#[tokio::test]
async fn chess_reads_san_and_records_captures_en_passant_promotion_and_castling() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let typed: Vec<&str> = "e4 d5 e5 f5 exf6 Nc6 fg7 Be6 gxh8=q Qd6 Ng1-f3 0-0-0".split(' ').collect();

    let state = table.play(&typed).await;

    let notation = each(&state["moves"], "notation").join(" ");
    assert_eq!(notation, "e4 d5 e5 f5 exf6 Nc6 fxg7 Be6 gxh8=Q Qd6 Nf3 O-O-O");
    assert_has(&state["moves"][4], json!({"seat": 0, "move": "e5f6", "captured": "p"}));
    assert_has(&state["moves"][8], json!({"seat": 0, "move": "g7h8q", "captured": "r"}));
    assert_has(&state["moves"][11], json!({"seat": 1, "move": "e8c8", "captured": null}));
    assert_eq!(state["board"][0], json!([null, null, "k", "r", null, "b", "n", "Q"]));
}

#[tokio::test]
async fn a_disc_falls_and_its_column_may_be_a_number() {
    let server = TestServer::start().await;
    let table = server.table("connect_four").await;

    let state = table.alice.post(&table.path("/moves"), json!({"move": 3})).await.ok();

    assert_has(&state["moves"], json!([{"move": "3", "notation": "3"}]));
    assert_eq!(each(&state["seats"], "side"), ["red", "yellow"]);
    assert_eq!(state["board"][5], json!([null, null, null, "R", null, null, null]));
}

#[tokio::test]
async fn a_cell_may_be_written_with_a_space() {
    let server = TestServer::start().await;
    let table = server.table("tic_tac_toe").await;

    let state = table.play(&["1 2"]).await;

    assert_has(&state, json!({"position": ".../..X/... O", "moves": [{"move": "1,2"}]}));
    assert_eq!(each(&state["seats"], "side"), ["x", "o"]);
}
