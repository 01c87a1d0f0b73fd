//! Which moves are refused, in what order, and how `ply` makes a repeat safe.

use serde_json::json;

use crate::harness::{Table, TestServer, X_WINS, assert_has};

#[tokio::test]
async fn a_legal_move_passes_the_turn() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;

    let state = table.alice.play(&table.id, "b1c3").await.ok();

    assert_has(
        &state,
        json!({
            "ply": 1, "turn": 1,
            "position": "rnbqkbnr/pppppppp/8/8/8/2N5/PPPPPPPP/R1BQKBNR b KQkq - 1 1",
            "moves": [{"seat": 0, "move": "b1c3", "notation": "Nc3", "captured": null}],
        }),
    );
}

#[tokio::test]
async fn black_may_not_move_first() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;

    table.bob.play(&table.id, "e7e5").await.refused("not_your_turn").naming("white");

    assert_has(&table.state().await, json!({"ply": 0, "turn": 0}));
}

#[tokio::test]
async fn an_illegal_move_names_its_cause_and_changes_nothing() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    let cases: [(&str, &[&str], &str, &str); 9] = [
        ("chess", &[], "b1b3", "knight"),
        ("chess", &[], "e4e5", "e4"),
        ("chess", &[], "banana", "banana"),
        ("chess", &["d4", "e6", "Nc3", "Bb4"], "c3e4", "check"),
        ("chess", &["d4", "d5", "Nf3", "Nf6"], "Nd2", "Nbd2"),
        ("connect_four", &["3"; 6], "3", "column 3 is full"),
        ("connect_four", &[], "7", "column"),
        ("tic_tac_toe", &["1,1", "0,0"], "1,1", "taken"),
        ("tic_tac_toe", &[], "3,0", "3"),
    ];

    for (game, opening, illegal, cause) in cases {
        let table = Table::seat(&alice, &bob, json!({"game": game})).await;
        let before = table.play(opening).await;

        alice.play(&table.id, illegal).await.refused("illegal_move").naming(cause);

        let after = table.state().await;
        for field in ["seq", "turn", "position", "moves"] {
            assert_eq!(after[field], before[field], "{field} after {illegal}");
        }
    }
}

#[tokio::test]
async fn checks_run_in_a_fixed_order() {
    let server = TestServer::start().await;
    let Table { id, alice, bob } = server.table("chess").await;
    let charlie = server.player("charlie").await;
    alice.play(&id, "e4").await.ok();

    // Each move also fails every later check.
    bob.play_at(&id, "nonsense", 1).await.refused("illegal_move");
    alice.play_at(&id, "nonsense", 1).await.refused("not_your_turn");
    alice.play_at(&id, "nonsense", 7).await.refused("stale_move");
    bob.resign(&id).await.ok();
    alice.play_at(&id, "nonsense", 7).await.refused("not_in_progress");
    alice.play_at(&id, "e4", 0).await.ok();
    charlie.play_at(&id, "e4", 0).await.refused("forbidden");
}

#[tokio::test]
async fn nobody_moves_before_the_match_starts() {
    let server = TestServer::start().await;
    let alice = server.player("alice").await;
    let id = alice.create_match(json!({"game": "chess"})).await;

    alice.play(&id, "e4").await.refused("not_in_progress");
}

#[tokio::test]
async fn repeating_a_move_with_its_ply_changes_nothing_however_it_is_spelt() {
    let server = TestServer::start().await;
    let table = server.table("chess").await;
    let seq = table.play(&["Nf3", "d5"]).await["seq"].take();

    for spelling in ["Nf3", "g1f3"] {
        let repeated = table.alice.play_at(&table.id, spelling, 0).await.ok();
        assert_has(&repeated, json!({"ply": 2, "turn": 0, "seq": seq}));
    }
}

#[tokio::test]
async fn the_winning_move_may_be_repeated_after_the_end() {
    let server = TestServer::start().await;
    let table = server.table("tic_tac_toe").await;
    let end = table.play(&X_WINS).await;

    let repeated = table.alice.play_at(&table.id, X_WINS[4], 4).await.ok();

    assert_has(&repeated, json!({"seq": end["seq"], "result": end["result"]}));
    table.alice.play(&table.id, X_WINS[4]).await.refused("not_in_progress");
}

#[tokio::test]
async fn any_other_wrong_ply_is_stale_and_the_game_goes_on() {
    let server = TestServer::start().await;
    let table = server.table("connect_four").await;
    table.play(&["3", "4"]).await;
    let Table { id, alice, .. } = table;

    // Another move at her own old ply, her opponent's move, and a ply yet to come.
    for (column, ply) in [("5", 0), ("4", 1), ("3", 3)] {
        alice.play_at(&id, column, ply).await.refused("stale_move");
    }

    assert_eq!(alice.play_at(&id, "3", 2).await.ok()["ply"], 3);
}

#[tokio::test]
async fn matches_between_the_same_players_are_isolated() {
    let server = TestServer::start().await;
    let first = server.table("tic_tac_toe").await;
    let second = Table::seat(&first.alice, &first.bob, json!({"game": "tic_tac_toe"})).await;

    first.play(&X_WINS).await;

    assert_has(&second.play(&["0,0"]).await, json!({"status": "in_progress", "position": "X../.../... O"}));
}
