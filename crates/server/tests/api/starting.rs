//! A server that must not start says why in one line, and touches nothing.

use std::fs;
use std::net::TcpListener;

use crate::harness::{Database, Process};

async fn refuses_to_start(url: &str, cause: &str) -> String {
    Process::refuses(&["--listen", "127.0.0.1:0", "--database-url", url], cause).await
}

async fn refuses_and_leaves_alone(database: &Database, cause: &str) {
    let before = database.contents().await;
    refuses_to_start(&database.url(), cause).await;
    // SQLite's shared memory is an index that any reader rebuilds, and holds no data.
    let data = |(name, _): &(String, Vec<u8>)| !name.ends_with("-shm");
    let after = database.contents().await;
    assert!(after.into_iter().filter(data).eq(before.into_iter().filter(data)), "the database was changed");
}

#[tokio::test]
async fn a_second_server_is_refused_and_the_first_plays_on() {
    let database = Database::create().await;
    let first = Process::on(&database.url(), &[]).await;
    let table = first.table("chess").await;
    table.play(&["e4"]).await;

    refuses_and_leaves_alone(&database, "in use by another Boardhall server").await;

    assert_eq!(table.play(&["e5"]).await["ply"], 2);
}

#[cfg(unix)]
#[tokio::test]
async fn a_second_server_is_refused_under_another_name_for_the_file() {
    let (database, alias) = (Database::sqlite(), Database::sqlite());
    let _first = Process::on(&database.url(), &[]).await;
    std::os::unix::fs::symlink(database.file(), alias.file()).unwrap();

    refuses_to_start(&alias.url(), "in use by another Boardhall server").await;
}

#[tokio::test]
async fn a_database_from_a_newer_version_is_refused() {
    let database = Database::create().await;
    Process::on(&database.url(), &[]).await.kill().await;
    let migrate = "INSERT INTO boardhall_migrations (version, description, success, checksum, execution_time)
                   SELECT 9999, 'from the future', success, checksum, 0 FROM boardhall_migrations LIMIT 1";
    database.query(migrate).await;

    refuses_and_leaves_alone(&database, "newer version").await;
}

#[tokio::test]
async fn the_database_of_another_program_is_refused() {
    let database = Database::create().await;
    database.query("CREATE TABLE players (name TEXT); INSERT INTO players VALUES ('a goalkeeper')").await;

    refuses_and_leaves_alone(&database, "not a Boardhall database").await;
}

#[tokio::test]
async fn a_file_that_is_no_database_is_refused_however_short() {
    for contents in ["Minutes of the club's meeting\n".repeat(200).as_str(), "notes", "\n"] {
        let database = Database::sqlite();
        fs::write(database.file(), contents).unwrap();

        refuses_and_leaves_alone(&database, "not a Boardhall database").await;
    }
}

#[tokio::test]
async fn a_taken_port_is_refused_before_the_database_is_made() {
    let database = Database::create().await;
    let neighbour = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = neighbour.local_addr().unwrap().to_string();

    let cause = format!("cannot listen on {address}");
    Process::refuses(&["--listen", &address, "--database-url", &database.url()], &cause).await;

    assert!(database.contents().await.is_empty());
}

#[tokio::test]
async fn a_bad_flag_is_named_before_the_database_is_made() {
    let database = Database::create().await;
    let url = database.url();

    for bad in [
        ["--colour", "red"],
        ["--fold-seconds", "soon"],
        ["--rate-limits", "maybe"],
        ["--log", "a=b=c"],
        ["--log", "warning"],
    ] {
        Process::refuses(&[["--listen", "127.0.0.1:0"], ["--database-url", &url], bad].concat(), bad[0]).await;
    }
    Process::refuses(&["--database-url", &url, "--listen", "8080"], "a host and a port").await;

    assert!(database.contents().await.is_empty());
}

#[tokio::test]
async fn a_url_that_names_no_lasting_database_is_refused() {
    refuses_to_start("boardhall.db", "sqlite:// or postgres://").await;
    refuses_to_start("sqlite::memory:", "would lose games").await;
    refuses_to_start("sqlite://", "names no file").await;
}

#[tokio::test]
async fn a_url_parameter_that_would_be_ignored_is_refused() {
    refuses_to_start(&format!("{}?mode=ro", Database::sqlite().url()), "\"mode\" is not supported").await;
    refuses_to_start("postgres://club@%2Fno%2Fsuch%2Ffolder/games?sslmod=require", "\"sslmod\" is not supported").await;
}

#[tokio::test]
async fn a_database_that_hangs_up_is_named_without_its_password() {
    let rude = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = rude.local_addr().unwrap().to_string();
    tokio::spawn(async move { while rude.accept().await.is_ok() {} });

    let line = refuses_to_start(&format!("postgres://club:opensesame@{address}/games"), &address).await;

    assert!(!line.contains("opensesame"), "{line}");
}

#[tokio::test]
async fn a_restart_straight_after_a_kill_is_not_taken_for_a_second_server() {
    let mut server = Process::start().await;
    let table = server.table("connect_four").await;

    for ply in 1..=5 {
        server.kill().await;
        server.restart().await;

        server.fetch("/readyz").await.expect_status(200);
        assert_eq!(table.play(&["3"]).await["ply"], ply);
    }
}

#[tokio::test]
async fn settings_that_protect_less_than_they_seem_to_are_warned_of() {
    let database = Database::create().await;

    let server = Process::on(&database.url(), &["--metrics-token=1234", "--trusted-proxies=0.0.0.0/0"]).await;

    let log = server.log();
    assert!(log.contains("--metrics-token is short") && log.contains("covers every address"), "{log}");
    assert!(!log.contains("--admin-token"), "{log}");
}

#[cfg(unix)]
#[tokio::test]
async fn a_new_sqlite_file_is_its_owners_alone() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();

    let _server = Process::on(&format!("sqlite://{}/club.db", folder.path().display()), &[]).await;

    for name in ["club.db", "club.db-wal"] {
        assert_eq!(folder.path().join(name).metadata().unwrap().permissions().mode() & 0o777, 0o600, "{name}");
    }
}
