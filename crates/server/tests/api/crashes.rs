//! `kill -9` of the real binary at chosen moments. The fault run tries random ones, under load.

use serde_json::json;

use crate::harness::{FOOLS_MATE, Process, assert_has};

#[tokio::test]
async fn a_game_is_finished_across_a_kill_at_every_move_and_rated_once() {
    let mut server = Process::start().await;
    let table = server.table_with(json!({"game": "chess", "rated": true})).await;

    for (ply, played) in FOOLS_MATE.into_iter().enumerate() {
        let mover = [&table.alice, &table.bob][ply % 2];
        mover.socket().await.play(&table.id, played).await.ok();
        server.kill().await;
        server.restart().await;

        assert_eq!(table.state().await["ply"], ply + 1);
        // A client that missed the answer sends the move again.
        assert_eq!(mover.play_at(&table.id, played, ply).await.ok()["ply"], ply + 1);
    }

    let result = json!({"winner": 1, "reason": "checkmate", "rating_changes": [-162, 162]});
    assert_has(&table.state().await["result"], result);
    assert_has(&table.alice.record("chess").await, json!({"rating": 838, "games": 1}));
    assert_has(&table.bob.record("chess").await, json!({"rating": 1162, "games": 1}));
}
