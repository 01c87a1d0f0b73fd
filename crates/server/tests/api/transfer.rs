//! `boardhall transfer`: everything or nothing, between any two engines.

use serde_json::json;

use crate::harness::{Club, Database, PRIVATE_HOOKS, Process, Receiver, eventually};

/// These describe one database and the server on it, rather than the club.
const BOOKKEEPING: [&str; 7] =
    ["boardhall_migrations", "journal", "new_events", "owners", "salvage", "setup_codes", "writers"];

/// A club whose server crashed, leaving moves in the journal.
async fn crashed_club(database: &Database) -> Club {
    let mut server = Process::on(&database.url(), &[PRIVATE_HOOKS]).await;
    let receiver = Receiver::start().await;
    receiver.subscribe(&server, json!(["match.ended"])).await;
    let club = Club::found(&server).await;
    // With the delivery done, no copy sends anything.
    eventually("the delivery", async || database.count("deliveries WHERE due_at IS NULL").await == 3).await;
    // More rows than a transfer reads at once, under a key of several columns.
    let talker = server.player("talker").await;
    let (id, mut socket) = (talker.create_match(json!({"game": "chess"})).await, talker.socket().await);
    for n in 0..300 {
        socket.say(&id, &format!("message {n}")).await.ok();
    }
    server.kill().await;
    // Only an ACME authority could have given it.
    database.query("INSERT INTO certificates (name, body) SELECT 'account', hash FROM tokens LIMIT 1").await;
    club
}

async fn transfer(from: &Database, to: &Database) -> String {
    Process::succeeds(&["transfer", "--from", &from.url(), "--to", &to.url()]).await
}

async fn refuses_transfer(from: &Database, to: &Database, cause: &str) {
    Process::refuses(&["transfer", "--from", &from.url(), "--to", &to.url()], cause).await;
}

/// Compares two SQLite databases, in every table and column that the first one's schema has.
async fn assert_same_data(original: &Database, copy: &Database) {
    for (table, columns) in original.schema().await {
        if BOOKKEEPING.contains(&table.as_str()) {
            continue;
        }
        let values: Vec<_> = columns.iter().map(|column| format!("quote({column})")).collect();
        let sql = format!("SELECT {} FROM {table} ORDER BY 1", values.join(" || ',' || "));
        let rows = original.query(&sql).await;
        assert!(!rows.is_empty(), "`Club` must put a row in {table}, to show that it is copied");
        assert_eq!(copy.query(&sql).await, rows, "{table} was not copied whole");
    }
}

#[tokio::test]
async fn every_table_is_copied_with_progress_and_the_club_plays_on() {
    let (old, new) = (Database::sqlite(), Database::sqlite());
    let club = crashed_club(&old).await;

    let progress = transfer(&old, &new).await;

    assert!(progress.contains("chat: 301 of 301 rows"), "{progress}");
    assert_same_data(&old, &new).await;
    let server = Process::on(&new.url(), &[]).await;
    club.plays_on_at(&server).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_club_moves_up_to_postgres_and_could_move_back_unchanged() {
    let (old, new, back) = (Database::sqlite(), Database::postgres().await, Database::sqlite());
    let club = crashed_club(&old).await;

    transfer(&old, &new).await;
    transfer(&new, &back).await;

    // Each transfer begins an epoch on its source.
    back.query("UPDATE hall SET epoch = epoch - 1").await;
    assert_same_data(&old, &back).await;
    let server = Process::on(&new.url(), &[]).await;
    club.plays_on_at(&server).await;
}

#[tokio::test]
async fn a_target_with_data_is_refused_and_keeps_it() {
    let (old, taken) = (Database::sqlite(), Database::create().await);
    for (database, name) in [(&old, "alice"), (&taken, "resident")] {
        let mut server = Process::on(&database.url(), &[]).await;
        server.player(name).await;
        server.kill().await;
    }

    refuses_transfer(&old, &taken, "not empty").await;

    assert_eq!(taken.query("SELECT name FROM players").await, ["resident"]);
}

#[tokio::test]
async fn a_source_that_is_missing_in_use_or_the_target_itself_is_refused() {
    let (old, new) = (Database::create().await, Database::create().await);

    refuses_transfer(&Database::sqlite(), &new, "no such file").await;
    refuses_transfer(&old, &old, "the same database").await;
    let _server = Process::on(&old.url(), &[]).await;
    refuses_transfer(&old, &new, "in use").await;

    assert!(new.contents().await.is_empty());
}

#[tokio::test]
async fn a_transfer_that_fails_halfway_copies_nothing() {
    let (old, new) = (Database::sqlite(), Database::create().await);
    crashed_club(&old).await;
    Process::on(&new.url(), &[]).await.kill().await;
    new.query("CREATE UNIQUE INDEX one_message_each ON chat (player)").await;

    let arguments = ["transfer", "--from", &old.url(), "--to", &new.url()];
    let output = Process::command().args(arguments).output().await.unwrap();

    let log = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && log.contains("players: 8 of 8") && log.contains("nothing was copied"), "{log}");
    assert_eq!(new.count("players").await, 0);
}
