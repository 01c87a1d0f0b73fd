//! The two engines' migrations stay in step.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;

use boardhall_migrations::Migration;

use crate::harness::{Database, Process, repository_file};

fn steps(engine: &str) -> BTreeSet<OsString> {
    let folder = fs::read_dir(repository_file("migrations").join(engine)).unwrap();
    folder.map(|file| file.unwrap().file_name()).collect()
}

async fn migrated(database: Database) -> BTreeMap<String, Vec<String>> {
    let _server = Process::on(&database.url(), &[]).await;
    database.schema().await
}

#[test]
fn both_engines_have_the_same_steps() {
    assert!(!steps("sqlite").is_empty());
    assert_eq!(steps("sqlite"), steps("postgres"));
}

#[test]
fn every_step_in_the_folders_is_embedded_under_its_own_number_and_name() {
    for (engine, embedded) in [("sqlite", boardhall_migrations::SQLITE), ("postgres", boardhall_migrations::POSTGRES)] {
        let file_of = |step: &Migration| format!("{:04}_{}.sql", step.version, step.description.replace(' ', "_"));

        assert_eq!(embedded.iter().map(|step| file_of(step).into()).collect::<BTreeSet<_>>(), steps(engine));
        for step in embedded {
            let file = repository_file("migrations").join(engine).join(file_of(step));
            assert_eq!(step.sql, fs::read_to_string(file).unwrap());
        }
    }
}

#[tokio::test]
async fn a_database_whose_migration_has_since_been_edited_is_refused() {
    let database = Database::create().await;
    Process::on(&database.url(), &[]).await.kill().await;
    database
        .query(
            "UPDATE boardhall_migrations SET checksum = (SELECT checksum FROM boardhall_migrations WHERE version = 1)",
        )
        .await;

    let refusal =
        Process::command().args(["--listen", "127.0.0.1:0", "--database-url", &database.url()]).output().await.unwrap();

    assert_eq!(refusal.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&refusal.stderr).contains("migration 2 was previously applied but has been modified")
    );
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn both_engines_end_with_the_same_tables_and_columns() {
    let sqlite = migrated(Database::sqlite()).await;

    assert!(sqlite.contains_key("matches"), "{sqlite:?}");
    assert_eq!(migrated(Database::postgres().await).await, sqlite);
}
