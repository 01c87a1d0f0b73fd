//! The two engines' migrations stay in step.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;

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

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn both_engines_end_with_the_same_tables_and_columns() {
    let sqlite = migrated(Database::sqlite()).await;

    assert!(sqlite.contains_key("matches"), "{sqlite:?}");
    assert_eq!(migrated(Database::postgres().await).await, sqlite);
}
