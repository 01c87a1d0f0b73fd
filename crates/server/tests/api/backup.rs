//! `boardhall backup`, and the `pg_dump` recipe that stands in for it on PostgreSQL.

use std::cell::Cell;
use std::path::Path;
use std::{env, fs};

use serde_json::json;
use tokio::process::Command;

use crate::harness::{Club, Database, Process, Table, eventually};

async fn back_up(live: &Database, copy: &Database) {
    Process::succeeds(&["backup", copy.file().to_str().unwrap(), "--database-url", &live.url()]).await;
}

#[tokio::test]
async fn a_backup_taken_during_play_is_restored_and_played_on() {
    let (live, copy) = (Database::sqlite(), Database::sqlite());
    let server = Process::on(&live.url(), &[]).await;
    let club = Club::found(&server).await;
    let (carol, dave) = (server.player("carol").await, server.player("dave").await);
    let (games, copied) = (Cell::new(0), Cell::new(false));
    let play = async {
        while !copied.get() {
            let table = Table::seat(&carol, &dave, json!({"game": "chess", "rated": true})).await;
            carol.resign(&table.id).await.ok();
            games.set(games.get() + 1);
        }
    };
    let backup = async {
        eventually("play to begin", async || games.get() >= 3).await;
        back_up(&live, &copy).await;
        copied.set(true);
    };

    tokio::join!(play, backup);

    assert_eq!(copy.contents().await.len(), 1, "a backup is one file");
    let restored = Process::on(&copy.url(), &[]).await;
    club.plays_on_at(&restored).await;
    let results = restored.pages(&format!("/matches?player={}&status=completed", dave.id)).await.concat().len();
    assert!(results >= 3, "only {results} results were copied");
    assert_eq!(restored.get("/players/dave").await.ok()["ratings"]["chess"]["wins"], results);
}

#[tokio::test]
async fn a_backup_after_a_crash_has_every_move() {
    let (crashed, copy) = (Database::sqlite(), Database::sqlite());
    let mut server = Process::on(&crashed.url(), &[]).await;
    let club = Club::found(&server).await;
    server.kill().await;

    back_up(&crashed, &copy).await;

    let restored = Process::on(&copy.url(), &[]).await;
    club.plays_on_at(&restored).await;
}

#[tokio::test]
async fn a_backup_never_replaces_a_file_or_invents_a_database() {
    let (live, copy) = (Database::sqlite(), Database::sqlite());
    let (url, file) = (live.url(), copy.file());
    let command = ["backup", file.to_str().unwrap(), "--database-url", &url];

    Process::refuses(&command, "no such file").await;
    assert!(live.contents().await.is_empty() && copy.contents().await.is_empty());

    let _server = Process::on(&url, &[]).await;
    fs::write(&file, "last week's").unwrap();
    Process::refuses(&command, "already exists").await;
    assert_eq!(fs::read_to_string(&file).unwrap(), "last week's");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn postgres_is_backed_up_with_pg_dump_instead() {
    let (live, copy) = (Database::postgres().await, Database::postgres().await);
    let server = Process::on(&live.url(), &[]).await;
    let club = Club::found(&server).await;
    let folder = tempfile::TempDir::new().unwrap();
    let dump = folder.path().join("club.dump").display().to_string();
    let programs = env::var("BOARDHALL_TEST_POSTGRES_BIN").unwrap();
    let run = async |program: &str, arguments: &[&str]| {
        let output = Command::new(Path::new(&programs).join(program)).args(arguments).output().await.unwrap();
        assert!(output.status.success(), "{output:?}");
    };

    Process::refuses(&["backup", &dump, "--database-url", &live.url()], "use pg_dump").await;
    run("pg_dump", &["--format=custom", "--file", &dump, &live.url()]).await;
    run("pg_restore", &["--dbname", &copy.url(), &dump]).await;

    let restored = Process::on(&copy.url(), &[]).await;
    club.plays_on_at(&restored).await;
}
