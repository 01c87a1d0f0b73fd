//! Databases that earlier releases wrote, in `crates/server/fixtures/`, must open whole.
//! `scripts/make-fixture.py` adds a release's.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::harness::{Database, Process, array, assert_has, repository_file, text};

fn releases() -> Vec<PathBuf> {
    let folders = fs::read_dir(repository_file("crates/server/fixtures")).unwrap().map(|entry| entry.unwrap().path());
    let releases: Vec<_> = folders.filter(|folder| folder.is_dir()).collect();
    assert!(!releases.is_empty());
    releases
}

async fn check(database: &Database, record: &Path) {
    let record: Value = serde_json::from_slice(&fs::read(record).unwrap()).unwrap();
    assert!(database.count("journal").await > 0, "the fixture has no moves to recover");
    // With no grace, clocks run at once, as they did when the replies were recorded.
    let server = Process::on(&database.url(), &["--grace-seconds", "0"]).await;

    for read in array(&record["reads"]) {
        assert_has(&server.with_token(text(&read["token"])).get(text(&read["path"])).await.ok(), read["reply"].clone());
    }
    for next in array(&record["moves"]) {
        server.with_token(text(&next["token"])).post(text(&next["path"]), next["body"].clone()).await.ok();
    }
    check_ladders(&server).await;
    let password = &record["password"];
    server.post("/sessions", json!({"name": "alice", "password": password})).await.created();
    server.post("/sessions", json!({"name": "mallory", "password": password})).await.refused("forbidden");
}

#[tokio::test]
async fn every_releases_sqlite_file_opens_whole() {
    for release in releases() {
        let database = Database::sqlite();
        fs::copy(release.join("sqlite.bin"), database.file()).unwrap();

        check(&database, &release.join("sqlite.json")).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn every_releases_postgres_dump_opens_whole() {
    for release in releases() {
        let database = Database::postgres().await;
        database.query(&fs::read_to_string(release.join("postgres.sql")).unwrap()).await;

        check(&database, &release.join("postgres.json")).await;
    }
}

/// A release that had no ladders still has its results on them.
async fn check_ladders(server: &Process) {
    let (mut expected, mut listed) = (BTreeMap::<_, f64>::new(), BTreeMap::new());
    for item in server.admin().pages("/matches?status=completed").await.concat() {
        let players: Vec<_> = array(&item["seats"]).iter().map(|seat| &seat["player"]).collect();
        for (player, score) in players.iter().zip(array(&item["result"]["scores"])) {
            let account = server.admin().get(&format!("/admin/players?search={}", text(&player["name"]))).await.ok();
            if account["items"][0]["banned"] == false
                && player["bot"] == false
                && players.iter().all(|it| it["bot_level"].is_null())
            {
                let key = (text(&item["game"]).to_owned(), text(&player["name"]).to_owned());
                *expected.entry(key).or_default() += (score.as_f64().unwrap() + 1.0) / 2.0;
            }
        }
    }
    for game in ["chess", "connect_four", "tic_tac_toe"] {
        for line in server.admin().pages(&format!("/ladders/{game}")).await.concat() {
            listed
                .insert((game.to_owned(), text(&line["player"]["name"]).to_owned()), line["points"].as_f64().unwrap());
        }
    }
    assert!(!expected.is_empty());
    assert_eq!(listed, expected);
}
