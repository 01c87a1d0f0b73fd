//! A database that is changed behind its server's back.

use serde_json::json;

use crate::harness::{Database, FOOLS_MATE, Process, Table, TestServer, each, eventually, text};

async fn exits_saying(server: &mut Process, cause: &str) {
    assert_eq!(server.exited().await.code(), Some(1));
    assert!(server.log().contains(cause), "{}", server.log());
}

#[tokio::test]
async fn a_server_stops_rather_than_build_on_a_database_that_went_back_in_time() {
    let database = Database::create().await;
    let mut server = Process::on(&database.url(), &[]).await;
    let table = server.table("chess").await;
    table.play(&["e4", "e5"]).await;

    database.query("DELETE FROM journal WHERE entries LIKE '%e7e5%'").await;

    exits_saying(&mut server, "gone back in time").await;
    server.restart().await;
    assert_eq!(each(&table.play(&["c5"]).await["moves"], "notation"), ["e4", "c5"]);
}

#[tokio::test]
async fn an_idle_server_stops_when_another_has_taken_its_database() {
    let database = Database::create().await;
    let mut server = Process::on(&database.url(), &[]).await;

    database.query("DELETE FROM writers").await;

    exits_saying(&mut server, "another server has taken over").await;
}

#[tokio::test]
async fn one_damaged_match_does_not_keep_the_others_from_being_served() {
    let database = Database::create().await;
    let mut server = Process::on(&database.url(), &[]).await;
    let damaged = server.table("chess").await;
    let sound = Table::seat(&damaged.alice, &damaged.bob, json!({"game": "connect_four"})).await;
    damaged.play(&["e4"]).await;
    sound.play(&["3"]).await;
    server.kill().await;
    database.query("UPDATE matches SET moves = 'garbled' WHERE game = 'chess'").await;

    server.restart().await;

    assert_eq!(sound.play(&["4"]).await["ply"], 2);
    server.get(&damaged.path("")).await.refused("unavailable");
    assert!(server.log().contains(&damaged.id));
    assert_eq!(database.count("salvage WHERE entries LIKE '%e2e4%'").await, 1);
}

#[tokio::test]
async fn an_unreadable_row_is_left_out_of_lists_and_ends_none_early() {
    let server = TestServer::start().await;
    let (alice, bob) = (server.player("alice").await, server.player("bob").await);
    for (index, tag) in ["sound", "damaged", "damaged", "sound"].into_iter().enumerate() {
        for is_over in [false, true] {
            let settings = json!({"game": "chess", "players": ["alice", "bob"], "tag": tag});
            let id = server.admin().post("/admin/matches", settings).await.created()["id"].take();
            if is_over {
                Table { id: text(&id).to_owned(), alice: alice.clone(), bob: bob.clone() }.play(&FOOLS_MATE).await;
            }
        }
        let tournament = json!({"name": format!("{tag} {index}"), "game": "chess", "format": "round_robin"});
        server.admin().post("/tournaments", tournament).await.created();
    }
    let server = server.restart().await;
    server.database().query("UPDATE matches SET summary = '{' WHERE tag = 'damaged'").await;
    server.database().query("UPDATE tournaments SET head = '{' WHERE head LIKE '%damaged%'").await;

    for (list, sound) in [("/matches?limit=1", 4), ("/me/matches?limit=1", 2), ("/tournaments?limit=1", 2)] {
        assert_eq!(alice.pages(list).await.concat().len(), sound, "{list}");
    }
    assert_eq!(alice.get("/players/alice/pgn").await.body.matches("[Event ").count(), 2);
    alice.get("/me/export").await.expect_status(200);
}

#[cfg(unix)]
#[tokio::test]
async fn nothing_more_is_acknowledged_once_the_file_is_found_to_be_deleted() {
    let database = Database::sqlite();
    let server = Process::on(&database.url(), &[]).await;
    let table = server.table("chess").await;

    std::fs::remove_file(database.file()).unwrap();

    eventually("the server to notice", async || server.log().contains("deleted, moved or replaced")).await;
    table.alice.play(&table.id, "e4").await.refused("unavailable");
    server.fetch("/readyz").await.refused("unavailable");
}
