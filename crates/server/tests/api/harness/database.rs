//! The only part of the tests that knows which engine they run on: SQLite, or the PostgreSQL
//! server whose URL is in `BOARDHALL_TEST_POSTGRES`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs, thread};

use reqwest::Url;
use rusqlite::fallible_iterator::FallibleIterator;
use sqlx::{AssertSqlSafe, Connection, PgConnection, Row};
use tempfile::TempDir;
use tokio::task::spawn_blocking;
use uuid::Uuid;

const POSTGRES_SERVER: &str = "BOARDHALL_TEST_POSTGRES";

/// An empty database, removed when dropped.
pub struct Database(Place);

enum Place {
    Sqlite { folder: TempDir },
    Postgres { server: Url, name: String },
}

impl Database {
    /// On the engine that this run tests.
    pub async fn create() -> Self {
        match env::var(POSTGRES_SERVER) {
            Ok(server) if !server.is_empty() => Self::postgres().await,
            _ => Self::sqlite(),
        }
    }

    pub fn sqlite() -> Self {
        Self(Place::Sqlite { folder: TempDir::new().unwrap() })
    }

    pub async fn postgres() -> Self {
        let server = env::var(POSTGRES_SERVER).expect("this test needs PostgreSQL; run scripts/test-all.sh");
        let name = format!("boardhall_test_{}", Uuid::new_v4().simple());
        on_postgres(&server, &format!("CREATE DATABASE {name}")).await.unwrap();
        Self(Place::Postgres { server: server.parse().unwrap(), name })
    }

    /// The value for `--database-url`.
    pub fn url(&self) -> String {
        match &self.0 {
            Place::Sqlite { .. } => format!("sqlite://{}", self.file().display()),
            Place::Postgres { server, name } => {
                let mut url = server.clone();
                url.set_path(name);
                url.into()
            }
        }
    }

    /// Where a SQLite database is, or will be.
    pub fn file(&self) -> PathBuf {
        let Place::Sqlite { folder } = &self.0 else { panic!("only SQLite has a file") };
        folder.path().join("boardhall.db")
    }

    /// Runs SQL behind the server's back, and returns the first column, which must be text.
    pub async fn query(&self, sql: &str) -> Vec<String> {
        let rows = match &self.0 {
            Place::Sqlite { .. } => {
                let (file, sql) = (self.file(), sql.to_owned());
                spawn_blocking(move || on_sqlite(file, &sql)).await.unwrap().map_err(|error| error.to_string())
            }
            Place::Postgres { .. } => on_postgres(&self.url(), sql).await.map_err(|error| error.to_string()),
        };
        rows.unwrap_or_else(|error| panic!("{sql}: {error}"))
    }

    /// Takes SQLite's write lock, as another program might, until the connection is closed.
    pub async fn lock_sqlite(&self) -> rusqlite::Connection {
        let other = rusqlite::Connection::open(self.file()).unwrap();
        spawn_blocking(|| other.execute_batch("BEGIN IMMEDIATE").map(|()| other)).await.unwrap().unwrap()
    }

    /// Counts the rows in a table, which a `WHERE` clause may follow.
    pub async fn count(&self, table: &str) -> usize {
        self.query(&format!("SELECT CAST(count(*) AS TEXT) FROM {table}")).await[0].parse().unwrap()
    }

    /// Every table, with its columns in order.
    pub async fn schema(&self) -> BTreeMap<String, Vec<String>> {
        let sql = match self.0 {
            Place::Sqlite { .. } => {
                "SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c
                 WHERE t.type = 'table' ORDER BY c.cid"
            }
            Place::Postgres { .. } => {
                "SELECT table_name || '.' || column_name FROM information_schema.columns
                 WHERE table_schema = current_schema() ORDER BY ordinal_position"
            }
        };
        let mut tables = BTreeMap::<_, Vec<_>>::new();
        for name in self.query(sql).await {
            let (table, column) = name.split_once('.').unwrap();
            tables.entry(table.to_owned()).or_default().push(column.to_owned());
        }
        tables
    }

    /// All that is stored, by SQLite's file or PostgreSQL's table. Stop a [`super::TestServer`] first:
    /// closing a file releases the locks that SQLite holds on it in the same process.
    pub async fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        let mut contents = BTreeMap::new();
        if let Place::Sqlite { folder } = &self.0 {
            for file in fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()) {
                contents.insert(file.display().to_string(), fs::read(file).unwrap());
            }
        } else {
            for table in self.schema().await.into_keys() {
                let rows = self.query(&format!("SELECT t::text FROM {table} t ORDER BY 1")).await;
                contents.insert(table, rows.join("\n").into_bytes());
            }
        }
        contents
    }

    /// Whether these bytes are anywhere in [`Self::contents`], where PostgreSQL shows binary as hex.
    pub async fn holds(&self, bytes: &[u8]) -> bool {
        let contents = self.contents().await;
        [bytes, hex::encode(bytes).as_bytes()]
            .iter()
            .any(|form| contents.values().any(|stored| stored.windows(form.len()).any(|window| window == *form)))
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        let Place::Postgres { server, name } = &self.0 else { return };
        let sql = format!("DROP DATABASE IF EXISTS {name} WITH (FORCE)");
        let server = server.to_string();
        // Never waited for: the drop waits for every half-open connection, and this test's runtime may hold one.
        thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            runtime.block_on(on_postgres(&server, &sql))
        });
    }
}

fn on_sqlite(file: PathBuf, sql: &str) -> rusqlite::Result<Vec<String>> {
    let connection = rusqlite::Connection::open(file)?;
    let (mut statements, mut rows) = (rusqlite::Batch::new(&connection, sql), Vec::new());
    while let Some(mut statement) = statements.next()? {
        rows.extend(statement.query([])?.map(|row| row.get(0)).collect::<Vec<String>>()?);
    }
    Ok(rows)
}

async fn on_postgres(url: &str, sql: &str) -> sqlx::Result<Vec<String>> {
    let mut connection = PgConnection::connect(url).await?;
    let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(&mut connection).await?;
    connection.close().await?;
    rows.iter().map(|row| row.try_get(0)).collect()
}
