//! SIGTERM and Ctrl-C stop the real binary in good order.

use crate::harness::{Process, assert_pending, each};

async fn stops_in_good_order_on(signal: &str) {
    let mut server = Process::start().await;
    let table = server.table("chess").await;
    let seq = table.play(&["e4", "e5"]).await["seq"].take();
    let mut watcher = server.socket().await;
    watcher.watch(&table.id).await;
    // This one never reads, so it never answers the close.
    let _silent = table.alice.socket().await;
    let path = table.path(&format!("?after={seq}&wait=25"));
    let mut poll = Box::pin(table.bob.get(&path));
    assert_pending(&mut poll).await;

    server.signal(signal).await;

    assert_eq!(watcher.closed().await, Some(1012));
    assert_eq!(poll.await.ok()["seq"], seq);
    assert_eq!(server.exited().await.code(), Some(0), "{}", server.log());
    server.restart().await;
    assert_eq!(each(&table.play(&["Nf3"]).await["moves"], "notation"), ["e4", "e5", "Nf3"]);
}

#[tokio::test]
async fn sigterm_closes_sockets_with_1012_answers_polls_and_exits_0() {
    stops_in_good_order_on("TERM").await;
}

#[tokio::test]
async fn ctrl_c_does_the_same() {
    stops_in_good_order_on("INT").await;
}
