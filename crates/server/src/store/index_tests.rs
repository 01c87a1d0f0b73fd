//! A page of a list must cost the same however much is stored. These run the real reads on SQLite,
//! and count the steps of its virtual machine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use boardhall_core::Catalogue;
use serde_json::Value;
use tokio::sync::{Semaphore, mpsc};
use uuid::Uuid;

use super::handle::Store;
use super::leaderboards::LeaderboardFilter;
use super::listing::MatchFilter;
use super::priority_readers::PriorityReaders;
use super::ratings::SELECT_HISTORY;
use super::sql::{Param, Readers, SqliteReaders, params};
use crate::domain::{MatchSetup, Now, Result, Status, Timestamp};

const PAGE: u32 = 10;
/// The rows in each table. Walking or sorting even a third of them takes more steps than this.
const ROWS: u32 = 3_000;

/// Row `n` has the id `id(n)`. The first hundred are the special ones, and the last that a walk would find.
const FILL: &str = "
    INSERT INTO players (id, name, bot, created_at) SELECT id, n, n BETWEEN 101 AND 200, 0 FROM numbers;
    INSERT INTO ratings (player, pool, rating, deviation, volatility, wins, losses, draws, rated_at, bot, settled_until)
        SELECT id, 'chess', n, 100, 0.06, 1, 0, 0, 0, n BETWEEN 101 AND 200, 9 * (n <= 100) FROM numbers;
    INSERT INTO rating_history SELECT (SELECT min(id) FROM numbers), 'chess', n, id, 1000, 0, NULL FROM numbers;
    INSERT INTO matches (id, game, status, listed, seq, summary, moves, reserved, tag)
        SELECT id, 'chess', 'completed', TRUE, 1, $1, '[]', FALSE, iif(n <= 100, 'cup', 'league') FROM numbers;
    INSERT INTO seats SELECT unhex(printf('%032x', 1 + (n > 100))), id FROM numbers;";

fn id(n: u32) -> Uuid {
    Uuid::from_u128(n.into())
}

struct Metered {
    store: Store,
    steps: Arc<AtomicU32>,
}

impl Metered {
    async fn fill() -> Self {
        let steps = Arc::new(AtomicU32::new(0));
        let counter = steps.clone();
        let mut connection = rusqlite::Connection::open_in_memory().unwrap();
        for step in boardhall_migrations::SQLITE {
            connection.execute_batch(step.sql).unwrap();
        }
        connection.progress_handler(1, Some(move || counter.fetch_add(1, Ordering::Relaxed) == u32::MAX)).unwrap();
        let only = parking_lot::Mutex::new(Some(connection));
        let readers = Readers::Sqlite(SqliteReaders::new(1, move || Ok(only.lock().take().unwrap())));
        let numbers = "CREATE TABLE numbers AS
            WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < $1)
            SELECT n, unhex(printf('%032x', n)) AS id FROM counted";
        readers.fetch(numbers, &params![ROWS]).await.unwrap();
        let setup = MatchSetup::new(&Catalogue::standard(), "chess", &Value::Null, 0).unwrap();
        let summary = serde_json::to_string(&setup.build(id(0), &[], Now::default()).record.summary).unwrap();
        for statement in FILL.split_terminator(';') {
            let values = if statement.contains("$1") { &params![&*summary][..] } else { &[] };
            readers.fetch(statement, values).await.unwrap();
        }
        let (writer, queue_permits) = (mpsc::unbounded_channel().0, Arc::new(Semaphore::new(0)));
        let up = Arc::new(AtomicBool::new(true));
        let priority_readers = PriorityReaders::new(readers.clone());
        Self {
            store: Store {
                readers,
                priority_readers,
                writer,
                queue_permits,
                up,
                instance: id(0),
                lease: None,
                background: None,
                events_written: tokio::sync::watch::Sender::new(()),
            },
            steps,
        }
    }

    async fn steps_for_a_page<T, E: std::fmt::Debug>(&self, read: impl Future<Output = Result<Vec<T>, E>>) -> u32 {
        self.steps.store(0, Ordering::Relaxed);
        assert_eq!(read.await.unwrap().len(), PAGE as usize);
        self.steps.load(Ordering::Relaxed)
    }

    async fn assert_plan(&self, sql: &str, values: &[Param<'_>], first_step: &str) {
        let rows = self.store.readers.fetch(&format!("EXPLAIN QUERY PLAN {sql}"), values).await.unwrap();
        let plan: Vec<&str> = rows.iter().map(|row| row.get("detail").unwrap()).collect();
        let is_indexed = |step: &&str| step.starts_with("SEARCH") || step.contains("SUBQUERY");
        assert!(plan[0].contains(first_step) && plan.iter().all(is_indexed), "{plan:?}");
    }
}

#[tokio::test]
async fn a_read_with_no_index_is_over_the_budget() {
    let metered = Metered::fill().await;
    let values = params![PAGE];

    let read = metered.store.readers.fetch("SELECT id FROM matches ORDER BY seq LIMIT $1", &values);

    assert!(metered.steps_for_a_page(read).await > ROWS);
}

#[tokio::test]
async fn every_leaderboard_is_a_range_of_an_index() {
    let metered = Metered::fill().await;
    for (bots, settled_at, below, index) in [
        (false, None, None, "INDEX ratings_by_rank"),
        (false, None, Some((50.0, id(50))), "INDEX ratings_by_rank"),
        (true, None, None, "INDEX ratings_by_rank"),
        (false, Some(Timestamp(1)), None, "INDEX settled_ratings_by_rank"),
        (false, Some(Timestamp(1)), Some((50.0, id(50))), "INDEX settled_ratings_by_rank"),
    ] {
        let board = LeaderboardFilter { group_key: None, pool: "chess", bots, settled_at, below };
        let (sql, values) = board.query();
        let sql = format!("{sql} LIMIT {PAGE}");

        metered.assert_plan(&sql, &values, index).await;
        let steps = metered.steps_for_a_page(metered.store.leaders(&board, PAGE)).await;
        assert!(steps < ROWS, "{steps} steps for {sql}");
    }
}

#[tokio::test]
async fn a_rating_history_is_a_range_of_its_key() {
    let metered = Metered::fill().await;

    let values = params![id(1), "chess", ROWS, PAGE];
    metered.assert_plan(SELECT_HISTORY, &values, "PRIMARY KEY (player=? AND pool=? AND n<?)").await;
    for before in [None, Some(50)] {
        let steps = metered.steps_for_a_page(metered.store.rating_history(id(1), "chess", before, PAGE)).await;
        assert!(steps < ROWS, "{steps} steps before {before:?}");
    }
}

#[tokio::test]
async fn matches_by_player_or_by_tag_cost_only_their_page() {
    let metered = Metered::fill().await;
    let (rare, frequent) = (Some(id(1)), Some(id(2)));
    for (player, tag) in
        [(rare, None), (frequent, None), (None, Some("cup")), (None, Some("league")), (rare, Some("cup"))]
    {
        for (game, status) in [(None, None), (Some("chess"), Some(Status::Completed))] {
            for before in [None, Some(id(ROWS / 2))] {
                let filter = MatchFilter { player, tag, game, status, before, viewer: rare, ..MatchFilter::default() };

                let steps = metered.steps_for_a_page(metered.store.list_matches(&filter, PAGE)).await;

                assert!(steps < ROWS, "{steps} steps for {filter:?}");
            }
        }
    }
}
