//! A SQLite database that cannot be written: commands are refused, and play resumes by itself.

use serde_json::json;

use crate::harness::{Database, Process, each, eventually};

/// Plays a game through an outage, which `begin` starts and `end` lifts.
async fn play_through<T>(mut server: Process, begin: impl Future<Output = T>, end: impl AsyncFnOnce(T)) {
    let table = server.table("chess").await;
    table.play(&["e4"]).await;
    let mut socket = table.bob.socket().await;
    socket.watch(&table.id).await;

    let fault = begin.await;

    table.bob.play_at(&table.id, "e5", 1).await.refused("unavailable");
    server.post("/players", json!({"name": "carol"})).await.refused("unavailable");
    socket.say(&table.id, "anyone there?").await.refused("unavailable");
    server.fetch("/readyz").await.refused("unavailable");
    server.fetch("/healthz").await.expect_status(200);
    socket.expect_nothing().await;

    end(fault).await;

    eventually("the server to be ready", async || server.fetch("/readyz").await.status == 200).await;
    assert_eq!(each(&socket.expect("snapshot").await["match"]["moves"], "notation"), ["e4"]);
    table.bob.play_at(&table.id, "e5", 1).await.ok();
    socket.expect("moved").await;
    server.player("carol").await;
    server.kill().await;
    server.restart().await;
    assert_eq!(each(&table.state().await["moves"], "notation"), ["e4", "e5"]);
}

#[tokio::test]
async fn play_resumes_when_another_program_gives_up_its_write_lock() {
    let database = Database::sqlite();
    let server = Process::on(&database.url(), &[]).await;
    let lock = database.lock_sqlite();

    play_through(server, lock, async |other| other.close().unwrap()).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs prlimit"]
async fn play_resumes_when_a_full_disk_has_room_again() {
    let database = Database::sqlite();
    let server = Process::on(&database.url(), &[]).await;
    let process = format!("--pid={}", server.id());
    let limit_files_to = async |bytes: &str| {
        let mut prlimit = tokio::process::Command::new("prlimit");
        assert!(prlimit.args([&process, &format!("--fsize={bytes}:")]).status().await.unwrap().success());
    };

    play_through(server, limit_files_to("0"), async |()| limit_files_to("unlimited").await).await;
}
