//! The club's settings, and the flags that outrank them.

use serde_json::json;

use crate::harness::{Club, Database, Process, TestServer, array, assert_has, assert_pending, text};

#[tokio::test]
async fn settings_hold_at_once_and_after_a_restart() {
    let server = TestServer::start().await;
    let (table, mut stranger) = (server.table("chess").await, server.socket().await);
    stranger.watch(&table.id).await;
    let path = table.path("?after=99&wait=1");
    let mut poll = Box::pin(server.get(&path));
    assert_pending(&mut poll).await;
    server.admin().patch("/admin/settings", json!({"registration": "code"})).await.refused("invalid_request");

    let change = json!({"name": " The  Knights ", "registration": "code", "registration_code": "pawn", "private": true, "chat": "off"});
    server.admin().patch("/admin/settings", change).await.ok();

    assert_eq!(stranger.closed().await, Some(1008));
    poll.await.refused("unauthorized");
    table.alice.say(&table.id, "hello").await.refused("forbidden");
    let server = server.restart().await;
    let described = server.get("/server").await;
    assert_has(&described.ok(), json!({"name": "The Knights", "private": true, "registration": "code"}));
    assert!(!described.body.contains("pawn"));
    assert!(!server.admin().get("/admin/audit").await.body.contains("pawn"));
    server.post("/players", json!({})).await.refused("forbidden");
    server.post("/players", json!({"code": "pawn"})).await.created();
}

#[tokio::test]
async fn a_flag_wins_and_is_named() {
    let server = TestServer::with_flags(&["--chat", "all", "--private"]).await;
    let admin = server.admin();

    admin.patch("/admin/settings", json!({"chat": "off", "name": "Rooks"})).await.refused("not_allowed").naming("chat");

    assert_has(&admin.get("/admin/settings").await.ok(), json!({"name": "Boardhall", "fixed": ["private", "chat"]}));
    assert_eq!(admin.patch("/admin/settings", json!({"chat": "all", "name": "Rooks"})).await.ok()["name"], "Rooks");
}

#[tokio::test]
async fn chat_by_phrases_takes_those_alone() {
    let server = TestServer::with_flags(&["--chat", "phrases"]).await;
    let table = server.table("chess").await;

    for phrase in array(&server.get("/server").await.ok()["phrases"]) {
        let typed = format!(" {} ", text(phrase).to_uppercase());
        assert_eq!(table.alice.say(&table.id, &typed).await.created()["text"], *phrase);
    }
    table.alice.say(&table.id, "Good luck, loser").await.refused("forbidden");
    table.bob.socket().await.say(&table.id, "meet me").await.refused("forbidden");
}

#[tokio::test]
async fn a_downloaded_backup_is_a_whole_database() {
    let (database, copy) = (Database::sqlite(), Database::sqlite());
    let server = Process::on(&database.url(), &[]).await;
    let club = Club::found(&server).await;

    let reply = server.admin().request(reqwest::Method::GET, "/api/v1/admin/backup").send().await.unwrap();
    std::fs::write(copy.file(), reply.error_for_status().unwrap().bytes().await.unwrap()).unwrap();

    club.plays_on_at(&*Process::on(&copy.url(), &[]).await).await;
    assert!(database.contents().await.keys().all(|file| !file.contains("download")));
}
