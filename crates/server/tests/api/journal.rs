//! The journal's cycle: moves are folded into their match, and what is folded is trimmed.

use serde_json::json;

use crate::harness::{Table, TestServer, X_WINS, each, eventually};

async fn journal_empties(server: &TestServer) {
    eventually("the journal to be trimmed", async || {
        server.skip_seconds(1).await;
        server.database().count("journal").await == 0
    })
    .await;
}

#[tokio::test]
async fn a_match_left_open_does_not_keep_the_moves_of_others_in_the_journal() {
    let server = TestServer::with_flags(&["--fold-seconds", "2"]).await;
    let open = server.table("chess").await;
    let opening = ["e4", "e5", "Nf3"];
    // A watcher keeps the room in memory, so only the age of its move can make it fold.
    let mut watcher = server.socket().await;
    watcher.watch(&open.id).await;

    for played in opening {
        open.play(&[played]).await;
        for _ in 0..3 {
            Table::seat(&open.alice, &open.bob, json!({"game": "tic_tac_toe"})).await.play(&X_WINS).await;
        }

        journal_empties(&server).await;

        watcher.expect("moved").await;
    }

    drop(watcher);
    let _server = server.restart().await;
    assert_eq!(each(&open.state().await["moves"], "notation"), opening);
}

#[tokio::test]
async fn a_move_stays_in_the_journal_until_its_match_is_saved() {
    let server = TestServer::start().await;
    let open = server.table("chess").await;
    let finished = Table::seat(&open.alice, &open.bob, json!({"game": "tic_tac_toe"})).await;
    finished.play(&X_WINS[..4]).await;
    open.play(&["e4"]).await;
    assert_eq!(server.database().count("journal").await, 5);

    finished.play(&X_WINS[4..]).await;

    server.skip_seconds(1).await;
    eventually("the finished game to be trimmed", async || server.database().count("journal").await < 5).await;
    assert_eq!(server.database().count(&format!("journal WHERE entries LIKE '%{}%'", open.id)).await, 1);
    open.alice.resign(&open.id).await.ok();
    journal_empties(&server).await;
}

#[tokio::test]
async fn a_clean_stop_leaves_nothing_to_recover() {
    let server = TestServer::start().await;
    server.table("chess").await.play(&["e4", "e5"]).await;
    assert_eq!(server.database().count("journal").await, 2);

    let database = server.stop().await;

    assert_eq!(database.count("journal").await, 0);
}
